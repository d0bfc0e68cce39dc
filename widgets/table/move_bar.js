// The browser's half of table.move_bar.MoveBar. Every control is made once, and keeps one place and one meaning.
// It follows drafts.js.
const BAR = `
  <button class="jupyter-button mod-primary" data-does="roll"></button>
  <span class="sl-or">Or use the list:</span>
  <select aria-label="Your move"></select>
  <span class="sl-percent">
    <input type="range" min="0" max="100" aria-label="Your guess, on a slider">
    <label><input type="number" min="0" max="100" inputmode="numeric" placeholder="?" aria-label="Your guess, in percent">%</label>
  </span>
  <button class="jupyter-button mod-primary" data-does="step"></button>
  <button class="jupyter-button mod-primary" data-does="again"></button>
  <button class="jupyter-button mod-primary sl-confirm">OK</button>
  <button class="jupyter-button" data-does="done"></button>
  <span class="sl-aloud" aria-live="polite"></span>`;

function render({ model, el }) {
  el.classList.add("sl-move-bar");
  el.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take the arrow keys.
  el.tabIndex = -1;
  el.innerHTML = BAR;
  const [menu, guess, confirm, aloud] = ["select", ".sl-percent", ".sl-confirm", ".sl-aloud"].map((s) => el.querySelector(s));
  const [slider, number] = guess.querySelectorAll("input");
  const buttons = [...el.querySelectorAll("[data-does]")];
  const draft = draftOf(model);
  let [offer, byKeyboard] = [null, false];

  const send = (message) => model.send({ ...message, serial: offer.serial });
  const chosen = () => (offer.guess ? number.value && `guess ${number.value}` : menu.value);
  const ready = () => (confirm.disabled = !chosen());

  function fillMenu() {
    menu.replaceChildren(new Option(offer.menu.length ? "Choose a move" : "Moves", ""));
    for (const [label, moves] of offer.menu) {
      const group = menu.appendChild(Object.assign(document.createElement("optgroup"), { label }));
      group.append(...moves.map(([action, words]) => new Option(words, action)));
    }
    menu.disabled = !offer.menu.length;
  }

  function show() {
    const hadFocus = el.contains(document.activeElement);
    if (hadFocus) el.focus({ preventScroll: true }); // It waits here while the bots play.
    offer = model.get("offer");
    fillMenu();
    const { percent = "" } = draft.recall();
    [slider.value, number.value] = [percent || 50, percent];
    for (const button of buttons) {
      const { label, action } = offer.buttons[button.dataset.does] ?? {};
      Object.assign(button, { textContent: label ?? "", value: action ?? "", hidden: !label, disabled: !action });
    }
    guess.hidden = !offer.guess;
    menu.hidden = Boolean(offer.guess || offer.buttons.step || offer.buttons.again);
    confirm.hidden = menu.hidden && guess.hidden;
    ready();
    el.dataset.serial = offer.serial;
    const first = offer.guess ? number : [menu, ...buttons].find((each) => !each.hidden && !each.disabled);
    if (hadFocus && byKeyboard) first?.focus({ preventScroll: true });
  }

  for (const button of buttons) button.onclick = () => send({ action: button.value });
  confirm.onclick = () => send({ action: chosen() });
  menu.onchange = () => (ready(), send({ preview: menu.value }));
  slider.oninput = () => (number.value = slider.value);
  number.oninput = () => (slider.value = number.value);
  guess.oninput = () => (ready(), draft.keep(number.value ? { percent: number.value } : {}));
  el.onpointerdown = () => (byKeyboard = false);
  el.onkeydown = (event) => {
    byKeyboard = true;
    if (event.key !== "Enter" || !event.target.matches("select, input") || !chosen()) return;
    event.preventDefault();
    if (!event.repeat) send({ action: chosen() });
  };
  model.on("change:offer", show);
  model.on("change:aloud", () => (aloud.textContent = model.get("aloud")));
  show();
}

export default { render };

// The browser's half of FillForm in views/fill_in.py.
const PAUSE_MS = 500; // Typing is sent after this long, even if the box is never left.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FRAME = `
  <p class="sl-prompt" tabindex="-1" aria-live="polite"><small></small> <span></span></p>
  <div class="sl-sheet"></div>
  <div class="sl-actions">
    <button type="button" class="jupyter-button" value="try">Try it myself</button>
    <button type="submit" class="jupyter-button mod-primary" value="check">Check</button>
    <button type="button" class="jupyter-button" value="show">Show me</button>
  </div>
  <div class="sl-feedback" role="status"></div>`;

const isTick = (box) => box.type === "checkbox";
const entry = (box) => (isTick(box) ? (box.checked ? "x" : "") : box.value.trim());
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function runningCount(boxes) {
  const ticked = boxes.filter((box) => box.checked);
  const ways = (some) => some.reduce((sum, box) => sum + Number(box.dataset.ways), 0).toLocaleString("en");
  const weighted = boxes.some((box) => box.dataset.ways !== "1");
  return [element("b", `${ways(ticked)} of ${ways(boxes)}`), ` ${weighted ? "ways" : "squares"} ticked`];
}

// The next box in a table, past any cell that has none.
function neighbour(box, [down, across]) {
  const cell = box.closest("td");
  if (!cell) return null;
  const { rows } = cell.closest("table");
  for (let far = 1; ; far++) {
    const next = rows[cell.parentElement.rowIndex + far * down]?.cells[cell.cellIndex + far * across];
    if (!next || next.querySelector("input")) return next?.querySelector("input");
  }
}

function render({ model, el }) {
  const form = Object.assign(document.createElement("form"), { className: "sl-fill", autocomplete: "off", innerHTML: FRAME });
  const [prompt, sheet, actions, feedback] = form.children;
  const [again, check, showMe] = actions.children;
  const boxes = () => [...sheet.querySelectorAll("input")];
  let [page, timer, lastTicked] = [{}, null, null];

  function send(action) {
    clearTimeout(timer);
    timer = null;
    model.send({ action, edition: page.edition, entries: Object.fromEntries(boxes().map((box) => [box.name, entry(box)])) });
  }

  // A mark lasts only while its box holds what was checked.
  function mark() {
    for (const box of boxes()) {
      const [checked, right] = page.marks[box.name] ?? [];
      const verdict = checked === entry(box) ? (right ? "right" : "wrong") : "";
      box.dataset.mark = verdict;
      box.title = verdict;
      box.setAttribute("aria-invalid", verdict === "wrong");
    }
    sheet.querySelector("output")?.replaceChildren(...runningCount(boxes()));
  }

  function rebuild(entries) {
    sheet.innerHTML = page.html;
    for (const box of boxes()) box[isTick(box) ? "checked" : "value"] = entries[box.name] ?? "";
    boxes().filter(isTick).forEach((box, index) => (box.tabIndex = index ? -1 : 0)); // The arrows reach the rest.
  }

  function show() {
    const [before, focused] = [page, document.activeElement];
    const byKeyboard = focused === check && check.matches(":focus-visible");
    const losesFocus = sheet.contains(focused) || focused === again;
    page = model.get("page");
    if (page.edition === undefined) return;
    form.dataset.state = page.shown ? "shown" : page.done ? "solved" : "open";
    for (const button of [check, showMe]) button.setAttribute("aria-disabled", page.done);
    if (page.edition !== before.edition || page.html !== before.html || page.prompt !== before.prompt) {
      const typed = page.edition === before.edition && Object.fromEntries(boxes().map((box) => [box.name, entry(box)]));
      prompt.firstChild.textContent = page.step ?? "";
      prompt.lastChild.textContent = page.prompt;
      rebuild(typed || page.entries);
      if (losesFocus || (byKeyboard && !page.done)) (boxes()[0] ?? prompt).focus({ preventScroll: page.done });
    }
    const said = [page.summary, ...(page.notes ?? [])].filter(Boolean);
    if (said.join("") !== feedback.textContent) {
      feedback.replaceChildren(...said.map((text) => element("p", text)));
      if (page.checked && form.contains(document.activeElement)) feedback.scrollIntoView({ block: "nearest" });
    }
    feedback.dataset.checked = Boolean(page.checked);
    mark();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    if (!page.done) send("check");
  };
  showMe.onclick = () => page.done || send("show");
  again.onclick = () => send("try");
  sheet.onchange = () => send("enter");
  sheet.oninput = () => {
    mark();
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE_MS, "enter");
  };
  sheet.onclick = ({ target, detail }) => {
    const double = detail > 1 && target === lastTicked && isTick(target);
    lastTicked = target;
    return !double; // A double click ticks once.
  };
  sheet.addEventListener("focusin", ({ target }) => {
    if (isTick(target)) for (const box of boxes()) box.tabIndex = box === target ? 0 : -1;
  });
  sheet.onkeydown = (event) => {
    const { target, key } = event;
    if (key === "Enter") {
      event.preventDefault();
      if (!event.repeat) send("check");
    } else if (ARROWS[key] && (isTick(target) || ARROWS[key][0])) {
      event.preventDefault();
      // Among ticks, go on in reading order if the line ends, so that no square is out of reach.
      const [all, [down, across]] = [boxes(), ARROWS[key]];
      const onward = isTick(target) && down ? null : all[all.indexOf(target) + down + across];
      (neighbour(target, ARROWS[key]) ?? onward)?.focus();
    }
  };
  form.dataset.lmSuppressShortcuts = true; // Typing here is not a JupyterLab command.
  model.on("change:page", show);
  el.append(form);
  show();
  return () => timer && send("enter");
}

export default { render };

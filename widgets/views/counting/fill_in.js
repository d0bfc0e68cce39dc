// The browser's half of FillForm in views/fill_in.py. It follows drafts.js.
const PAUSE_MS = 500; // Typing is sent after this long, even if the box is never left.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FRAME = `
  <p class="sl-task" tabindex="-1" aria-live="polite"><small></small> <span></span></p>
  <div class="sl-sheet"></div>
  <div class="sl-actions">
    <button type="button" class="jupyter-button" value="try">Try it myself</button>
    <button type="button" class="jupyter-button mod-primary" value="check">Check</button>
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

// The next box in a table, past any cell that has none. Outside a table, the next in order.
function neighbour(box, [down, across]) {
  const cell = box.closest("td");
  if (!cell) return [...box.form.elements].filter((each) => each.name).find((_, at, all) => all[at - down] === box);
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
  const entries = () => Object.fromEntries(boxes().map((box) => [box.name, entry(box)]));
  const drafts = openDrafts(model.get("prefix"));
  let draft = ""; // The name of the one for the boxes that show.
  let heard = false; // Did a button take all that is in them to the kernel?
  let [page, timer, lastTicked, rebuilding, checking] = [{}, null, null, false, false];

  function send(action) {
    clearTimeout(timer);
    [timer, checking, heard] = [null, action === "check", action !== "enter"];
    try {
      model.send({ action, edition: page.edition, entries: entries() });
    } catch {
      heard = false; // The kernel has gone, and the page's banner says so. The draft has the entries.
    }
  }

  function keepDraft() {
    const unheard = Object.entries(entries()).filter(([name, text]) => text !== (page.entries?.[name] ?? ""));
    drafts.keep(draft, Object.fromEntries(unheard));
  }

  // A mark lasts only while its box holds what was checked.
  function mark() {
    for (const box of boxes()) {
      const [checked, given] = page.marks[box.name] ?? [];
      const verdict = checked === entry(box) ? given : "";
      box.dataset.mark = verdict;
      box.title = verdict;
      box.setAttribute("aria-invalid", !["", "right"].includes(verdict));
    }
    sheet.querySelector("output")?.replaceChildren(...runningCount(boxes()));
  }

  function rebuild(values) {
    rebuilding = true; // A box that is taken away in mid-word reports a change, which must not reach the new picture.
    sheet.innerHTML = page.html;
    rebuilding = false;
    clearTimeout(timer);
    for (const box of boxes()) box[isTick(box) ? "checked" : "value"] = values[box.name] ?? "";
  }

  function show() {
    const [before, focused] = [page, document.activeElement];
    const byKeyboard = focused === check && check.matches(":focus-visible");
    const losesFocus = sheet.contains(focused) || focused === again;
    page = model.get("page");
    if (page.edition === undefined) return;
    if (heard && page.edition !== before.edition) drafts.keep(draft, {});
    draft = page.done ? "" : model.get("draft");
    form.dataset.state = page.shown ? "shown" : page.done ? "solved" : "open";
    for (const button of [check, showMe]) button.setAttribute("aria-disabled", page.done);
    if (page.prompt !== before.prompt) [prompt.firstChild.textContent, prompt.lastChild.textContent] = [page.step, page.prompt];
    if (page.edition !== before.edition || page.html !== before.html) {
      const typed = page.edition === before.edition && entries();
      const unheard = drafts.recall(draft);
      rebuild(typed || { ...page.entries, ...unheard });
      if (Object.keys(unheard).length) timer = setTimeout(send, 0, "enter");
      if (checking && page.step !== before.step) boxes()[0]?.scrollIntoView({ block: "nearest" });
      if (losesFocus || (byKeyboard && !page.done)) (boxes()[0] ?? prompt).focus({ preventScroll: page.done });
    }
    const said = [page.summary, ...(page.notes ?? [])].filter(Boolean);
    if (said.join("") !== feedback.textContent) feedback.replaceChildren(...said.map((text) => element("p", text)));
    const isShort = form.offsetHeight < innerHeight * 0.7; // So its boxes stay in view with the hints.
    if (checking && page.notes?.length && isShort) feedback.scrollIntoView({ block: "nearest" });
    actions.dataset.summary = (page.summary ?? "") + (page.notes?.length ? " Hints below." : "");
    feedback.dataset.checked = Boolean(page.checked);
    keepDraft();
    mark();
  }

  form.onsubmit = (event) => event.preventDefault();
  check.onclick = () => void (page.done || send("check")); // A sandboxed frame may submit no form.
  showMe.onclick = () => page.done || send("show");
  again.onclick = () => send("try");
  sheet.onchange = () => rebuilding || send("enter");
  sheet.oninput = () => {
    heard = false;
    keepDraft();
    mark();
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE_MS, "enter");
  };
  sheet.onclick = ({ target, detail }) => {
    const double = detail > 1 && target === lastTicked && isTick(target);
    lastTicked = target;
    return !double; // A double click ticks once.
  };
  sheet.onkeydown = (event) => {
    const { target, key } = event;
    if (!target.name || event.isComposing) return;
    if (key === "Enter") {
      event.preventDefault();
      if (!event.repeat) send("check");
    } else if (ARROWS[key] && (isTick(target) || ARROWS[key][0])) {
      event.preventDefault();
      neighbour(target, ARROWS[key])?.focus();
    }
  };
  form.dataset.lmSuppressShortcuts = true; // Typing here is not a JupyterLab command.
  model.on("change:page", show);
  el.classList.add("sl-fill-form");
  el.append(form);
  show();
  return () => timer && send("enter");
}

export default { render };

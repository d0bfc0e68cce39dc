// The browser's half of clickable.py.
function render({ model, el }) {
  let pressed = false;
  let drawn;
  function show() {
    if (pressed) return; // Replacing a button between press and release would lose the click.
    if (drawn === model.get("html")) return; // A needless redraw would lose a selection, or a table's scrolling.
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.action;
    el.innerHTML = drawn = model.get("html");
    if (focused) el.querySelector(`[data-action="${focused}"]`)?.focus({ preventScroll: true });
  }
  el.onpointerdown = () => (pressed = true);
  el.onpointerup = el.onpointercancel = el.onpointerleave = () => {
    if (pressed) setTimeout(show, 50);
    pressed = false;
  };
  el.onclick = (event) => {
    const action = event.target.closest("[data-action]")?.dataset.action;
    if (action) model.send({ action });
  };
  model.on("change:html", show);
  show();
}

export default { render };

// The browser's half of rail.StepTitle.
function render({ model, el }) {
  const heading = Object.assign(document.createElement("h2"), { tabIndex: -1, textContent: model.get("text") });
  model.on("change:text", () => (heading.textContent = model.get("text")));
  model.on("change:turns", () => {
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  });
  el.append(heading);
}

export default { render };

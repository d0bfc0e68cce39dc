// The browser's half of ask.page.QuestionLink.
function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  const box = Object.assign(document.createElement("input"), { type: "text", readOnly: true, ariaLabel: "Link" });
  const page = location.pathname;

  function draw() {
    Object.assign(button, { textContent: "Copy the link", disabled: !model.get("link") });
    Object.assign(box, { value: model.get("link"), hidden: true });
  }

  function keepInAddress() {
    const address = new URL(location);
    for (const [name, value] of Object.entries(model.get("parameters"))) {
      value === null ? address.searchParams.delete(name) : address.searchParams.set(name, value);
    }
    if (address.pathname === page) history.replaceState(history.state, "", address);
  }

  // A school's own address is not a secure one, and there the browser has no navigator.clipboard.
  button.onclick = () => {
    box.hidden = false;
    box.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  };
  model.on("change:link", draw);
  model.on("change:parameters", keepInAddress);
  el.classList.add("sl-question-link");
  el.append(button, box);
  draw();
}

export default { render };

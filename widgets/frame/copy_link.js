// The browser's half of copy_link.CopyLink.
function initialize({ model }) {
  const page = location.pathname;
  model.on("change:parameters", () => {
    const address = new URL(location);
    for (const [name, value] of Object.entries(model.get("parameters"))) {
      value === null ? address.searchParams.delete(name) : address.searchParams.set(name, value);
    }
    if (address.pathname === page) history.replaceState(history.state, "", address);
  });
}

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  const box = Object.assign(document.createElement("input"), { type: "text", readOnly: true, ariaLabel: "Link" });

  function draw() {
    Object.assign(button, { textContent: model.get("label"), disabled: !model.get("link") });
    Object.assign(box, { value: model.get("link"), hidden: true });
  }

  // A school's own address is not a secure one, and there the browser has no navigator.clipboard.
  button.onclick = () => {
    box.hidden = false;
    box.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  };
  model.on("change:link", draw);
  el.classList.add("sl-link-copier");
  el.append(button, box);
  draw();
}

export default { initialize, render };

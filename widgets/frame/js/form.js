// The browser's half of forms.Form.
function render({ model, el }) {
  const form = Object.assign(document.createElement("form"), { id: model.get("name"), autocomplete: "off", noValidate: true });
  form.innerHTML = model.get("html");
  form.onsubmit = (event) => {
    event.preventDefault();
    model.send({ ...Object.fromEntries(new FormData(form)), pressed: event.submitter?.value ?? "" });
  };
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input") || event.isComposing) return;
    event.preventDefault(); // In JupyterLab the browser's own submitting never happens.
    if (!event.repeat) form.requestSubmit(form.querySelector("button"));
  };
  form.dataset.lmSuppressShortcuts = true; // Typing here is not a JupyterLab command.
  el.classList.add("sl-form");
  el.append(form);
}

export default { render };

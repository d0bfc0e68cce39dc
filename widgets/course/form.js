// The browser's half of forms.Form.
function render({ model, el }) {
  const form = Object.assign(document.createElement("form"), { autocomplete: "off", noValidate: true });
  const draw = () => (form.innerHTML = model.get("html"));
  form.onsubmit = (event) => {
    event.preventDefault();
    model.send({ ...Object.fromEntries(new FormData(form)), pressed: event.submitter?.value ?? "" });
  };
  form.dataset.lmSuppressShortcuts = true; // Typing here is not a JupyterLab command.
  model.on("change:html", draw);
  draw();
  el.classList.add("sl-form");
  el.append(form);
  return () => model.off("change:html", draw);
}

export default { render };

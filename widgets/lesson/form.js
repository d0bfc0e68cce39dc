// The browser's half of forms.Form. It follows drafts.js. The site's early_form.js uses `fill` and `listenTo` too.
function fill(form, texts) {
  for (const box of form.querySelectorAll("input, textarea")) {
    if (!Object.hasOwn(texts, box.name)) continue;
    if (box.type === "radio") box.checked = box.value === texts[box.name];
    else box.value = texts[box.name];
    box.closest("details")?.setAttribute("open", "");
  }
}

// Calls `keep(texts)` at each change, and `send(button)` when the form is submitted.
function listenTo(form, keep, send) {
  function submit(event, button) {
    event.preventDefault();
    send(button);
  }

  // The browser's own submitting never happens in a sandboxed frame, nor for Enter in JupyterLab.
  form.onclick = (event) => void (event.target.closest("button") && submit(event, event.target.closest("button")));
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input") || event.isComposing) return;
    event.repeat ? event.preventDefault() : submit(event, form.querySelector("button"));
  };
  form.onsubmit = (event) => submit(event, event.submitter);
  form.oninput = () => keep(Object.fromEntries([...new FormData(form)].filter(([, text]) => text)));
}

function render({ model, el }) {
  const form = Object.assign(document.createElement("form"), { autocomplete: "off", noValidate: true });
  const draft = draftOf(model);
  form.innerHTML = model.get("html");
  fill(form, draft.recall());
  listenTo(form, draft.keep, (button) => {
    draft.submit();
    model.send({ ...Object.fromEntries(new FormData(form)), pressed: button?.value ?? "" });
  });
  form.dataset.draft = model.get("draft");
  form.dataset.lmSuppressShortcuts = true; // Typing here is not a JupyterLab command.
  el.classList.add("sl-form");
  el.append(form);
}

export default { render };

// The browser's half of drafts.BoxDraft. It follows drafts.js.
function render({ model }) {
  const draft = draftOf(model);
  function offer() {
    const { text } = draft.recall();
    if (text) model.send({ draft: model.get("draft"), text });
  }
  function typed({ target }) {
    if (target.closest?.(`.${model.get("box_class")}`)) draft.keep(target.value ? { text: target.value } : {});
  }
  model.on("change:draft", offer);
  document.addEventListener("input", typed, true);
  offer();
  return () => document.removeEventListener("input", typed, true);
}

export default { render };

// The browser's half of files.Upload. It follows send_files.js.
function render({ model, el }) {
  const { label, accept, limit, multiple } = model.get("settings");
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button", textContent: label });

  async function send(files) {
    await sendFiles(model, [...files].slice(0, multiple ? undefined : 1), limit);
    input.value = ""; // So that the same file can be chosen again.
  }

  button.onclick = () => input.click();
  input.onchange = () => send(input.files);
  el.ondragover = (event) => event.preventDefault();
  el.ondrop = (event) => {
    event.preventDefault();
    send(event.dataTransfer.files);
  };
  el.style.margin = "2px";
  el.append(button, input);
}

export default { render };

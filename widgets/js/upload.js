// The browser's half of files.Upload.
function render({ model, el }) {
  const { label, accept, limit, multiple } = model.get("settings");
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button", textContent: label });

  async function send(files) {
    for (const [index, file] of [...files].slice(0, multiple ? undefined : 1).entries()) {
      const buffers = file.size > limit || !file.size ? [] : [await file.arrayBuffer()];
      model.send({ name: file.name, size: file.size, first: index === 0 }, undefined, buffers);
    }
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

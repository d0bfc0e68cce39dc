// The browser's half of files.Upload.
function render({ model, el }) {
  const { label, accept, limit, multiple } = model.get("settings");
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button", textContent: label });

  async function send(files) {
    const chosen = [...files].slice(0, multiple ? undefined : 1);
    for (const [index, file] of chosen.entries()) {
      const about = { name: file.name, size: file.size, first: index === 0, last: index === chosen.length - 1 };
      // A folder, or a file that has been moved, cannot be read. It arrives empty, and is named as left out.
      const data = file.size && file.size <= limit ? await file.arrayBuffer().catch(() => null) : null;
      model.send(about, undefined, data ? [data] : []);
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

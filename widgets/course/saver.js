// The browser's half of forms.Saver. It holds the whole work, so it still works when the server has gone.
function render({ model, el }) {
  el.classList.add("sl-saver");
  el.innerHTML = `<details><summary>Save my work so far</summary><div>
    <a class="sl-button">Download my work</a>
    <button class="jupyter-button" type="button"></button>
    <textarea readonly rows="1" aria-label="Resume code"></textarea></div>
    <p class="sl-muted">To carry on somewhere else, open this lesson there and press Resume.</p></details>`;
  const [details, link, copy, box] = ["details", "a", "button", "textarea"].map((tag) => el.querySelector(tag));
  details.open = model.get("unfolded");
  copy.onclick = () => {
    box.select(); // The newer clipboard API needs https, which a classroom server does not have.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
  function draw() {
    const { code, file, filename } = model.get("saved");
    box.value = code;
    copy.textContent = "Copy my resume code";
    link.download = filename;
    link.href = `data:application/json,${encodeURIComponent(file)}`;
  }
  model.on("change:saved", draw);
  draw();
  return () => model.off("change:saved", draw);
}

export default { render };

// Adds "Download SVG" and "Download PNG" to `parent`, and returns the element that holds the two buttons.
// `picture()` gives a chart's `{ svg, name, size }` at the click. The PNG has twice as many pixels each way.
function addDownloads(parent, picture) {
  const address = (svg) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

  async function png({ svg, size: [width, height] }) {
    const image = Object.assign(new Image(), { src: address(svg) });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done, "image/png"));
  }

  const holder = Object.assign(document.createElement("div"), { className: "sl-save" });
  const fault = Object.assign(document.createElement("span"), { role: "status" });
  holder.append(fault);
  for (const [ending, file] of Object.entries({ svg: ({ svg }) => new Blob([svg], { type: "image/svg+xml" }), png })) {
    const button = holder.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", textContent: `Download ${ending.toUpperCase()}` });
    button.addEventListener("click", async () => {
      try {
        const href = URL.createObjectURL(await file(picture()));
        const download = `${picture().name}.${ending}`;
        Object.assign(document.createElement("a"), { href, download }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        fault.textContent = "";
      } catch {
        fault.textContent = `This browser could not make the ${ending.toUpperCase()}.`;
      }
    });
  }
  return parent.appendChild(holder);
}

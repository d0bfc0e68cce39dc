// Shows a Chart's SVG as an image, where no script can run, and tells the kernel how much room there is.
function fillTable(table, rows) {
  table.hidden = !rows.length;
  table.replaceChildren();
  rows.forEach((texts, down) => {
    const row = table.insertRow();
    texts.forEach((textContent, across) => {
      const scope = down ? "row" : "col";
      const isHeading = textContent && !(down && across);
      row.append(Object.assign(document.createElement(isHeading ? "th" : "td"), { textContent, scope }));
    });
  });
}

export default {
  render({ model, el }) {
    el.classList.add("sl-chart");
    el.innerHTML = '<figure><img><div class="sl-unseen"><table></table></div><div role="alert"></div></figure>';
    const [figure, image, numbers, fault] = ["figure", "img", "table", "[role=alert]"].map((tag) => el.querySelector(tag));
    const downloads = addDownloads(figure, () => model.get("picture").name, () => {
      const { svg, size } = model.get("picture");
      return { svg, width: size[0], height: size[1] };
    });

    function show() {
      const { svg, alt, name, size, table = [], unseen, fault: problem } = model.get("picture");
      fault.textContent = problem ?? "";
      image.hidden = !svg || unseen;
      fillTable(numbers, table);
      downloads.hidden = !svg || !name;
      figure.style.maxWidth = size && !unseen ? `${size[0]}px` : "";
      figure.style.minHeight = size && !svg ? `${size[1]}px` : "";
      if (!svg) return;
      image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
      [image.width, image.height] = size;
      image.alt = alt;
    }

    let timer, told;
    function measure([{ contentRect }]) {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const room = Math.floor(contentRect.width);
        if (!room || room === told) return;
        model.set("room", (told = room));
        model.save_changes();
      }, told ? 200 : 0);
    }
    const sizes = new ResizeObserver(measure);
    sizes.observe(el);
    model.on("change:picture", show);
    show();
    return () => {
      clearTimeout(timer);
      sizes.disconnect();
    };
  },
};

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

// A spot stays on the page from one picture to the next, so that a press or the focus is never lost.
function laySpots(holder, spots) {
  while (holder.children.length > spots.length) holder.lastChild.remove();
  spots.forEach(({ action, about, place }, index) => {
    const spot = holder.children[index] ?? holder.appendChild(document.createElement(action ? "button" : "span"));
    Object.assign(spot, { title: about, style: place });
    if (action) spot.dataset.action = action;
  });
}

export default {
  render({ model, el }) {
    el.classList.add("sl-chart");
    el.innerHTML = `<figure><div class="sl-spotted"><img><div></div></div><div class="sl-unseen"><table></table></div><div role="alert"></div></figure>`;
    const [figure, image, holder, numbers, fault] = ["figure", "img", "img + div", "table", "[role=alert]"].map((part) => el.querySelector(part));
    holder.onclick = ({ target }) => target.dataset.action && model.send({ action: target.dataset.action });
    const downloads = addDownloads(figure, () => model.get("picture"));

    function show() {
      const { svg, alt, name, size, table = [], spots = [], unseen, fault: problem } = model.get("picture");
      fault.textContent = problem ?? "";
      image.hidden = !svg || unseen;
      fillTable(numbers, table);
      laySpots(holder, spots);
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

// Shows a Chart's SVG as an image, where no script can run, with its words over it as text. It tells the kernel how much room there is.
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

// Words that have not changed stay on the page, and so does their translation.
function layWords(holder, html) {
  const fresh = [...Object.assign(document.createElement("div"), { innerHTML: html }).children];
  while (holder.children.length > fresh.length) holder.lastChild.remove();
  fresh.forEach((block, index) => {
    const old = holder.children[index];
    block.written = block.innerHTML;
    if (old?.written === block.written) old.style.cssText = block.style.cssText;
    else if (old) old.replaceWith(block);
    else holder.append(block);
  });
}

export default {
  render({ model, el }) {
    el.classList.add("sl-chart");
    el.innerHTML = `<figure><div class="sl-spotted"><img><div class="sl-lettering mathjax_ignore" aria-hidden="true"></div><div class="sl-spots"></div></div><div class="sl-unseen"><table></table></div><div role="alert"></div></figure>`;
    const [figure, image, lettering, holder, numbers, fault] = ["figure", "img", ".sl-lettering", ".sl-spots", "table", "[role=alert]"].map((part) => el.querySelector(part));
    holder.onclick = ({ target }) => target.dataset.action && model.send({ action: target.dataset.action });
    const downloads = addDownloads(figure, () => model.get("picture"));
    downloads.classList.add("sl-detail");

    function show() {
      const { svg, alt, name, size, table = [], spots = [], words = "", unseen, fault: problem } = model.get("picture");
      fault.textContent = problem ?? "";
      image.hidden = !svg || unseen;
      fillTable(numbers, table);
      laySpots(holder, spots);
      layWords(lettering, unseen ? "" : words);
      downloads.hidden = !svg || !name;
      figure.style.maxWidth = size && !unseen ? `${size[0]}px` : "";
      figure.style.minHeight = size && !svg ? `${size[1]}px` : "";
      if (!svg) return;
      const bare = svg.replaceAll('<g class="words">', '<g display="none">');
      image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(bare)}`;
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

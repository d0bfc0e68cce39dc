// Shows a Chart's SVG as an image, where no script can run, and tells the kernel how much room there is.
export default {
  render({ model, el }) {
    el.classList.add("sl-chart");
    el.innerHTML = '<figure><img><div role="alert"></div></figure>';
    const [figure, image, fault] = ["figure", "img", "div"].map((tag) => el.querySelector(tag));
    const downloads = addDownloads(figure, () => model.get("picture").name, () => {
      const { svg, size } = model.get("picture");
      return { svg, width: size[0], height: size[1] };
    });

    function show() {
      const { svg, alt, name, size, fault: problem } = model.get("picture");
      fault.textContent = problem ?? "";
      image.hidden = !svg;
      downloads.hidden = !svg || !name;
      figure.style.maxWidth = size ? `${size[0]}px` : "";
      figure.style.minHeight = size && !svg ? `${size[1]}px` : "";
      if (!svg) return;
      image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
      [image.width, image.height] = size;
      image.alt = alt;
    }

    let timer, told;
    function measure() {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const room = Math.floor(el.clientWidth);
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

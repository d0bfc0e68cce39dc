// <sl-save-chart> holds a link to a chart as a page. This lays that page out unseen, at one width whatever the screen,
// and traces it into plain SVG shapes and text, which drawing programs and word processors can open.
const [PAGE_WIDTH, MARGIN] = [900, 18];

function trace(root) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const styleOf = (element) => root.ownerDocument.defaultView.getComputedStyle(element);
  const ruler = document.createElement("canvas").getContext("2d");
  let [width, height] = [0, 0];

  function add(parent, tag, attributes, box) {
    const shape = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value.toFixed ? +value.toFixed(2) : value);
    if (box) [width, height] = [Math.max(width, Math.ceil(box.right) + MARGIN), Math.max(height, Math.ceil(box.bottom) + MARGIN)];
    return shape;
  }

  // Not every program knows rgba().
  function paint(part, colour) {
    const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g);
    return { fill: "none", [part]: `rgb(${red},${green},${blue})`, [`${part}-opacity`]: alpha };
  }

  function traceBox(group, box, style, around) {
    const { x, y, width: w, height: h } = box;
    const corner = (around.overflow === "hidden" ? around : style).borderTopLeftRadius; // In place of clipping.
    const rx = Math.min(parseFloat(corner) * (corner.endsWith("%") ? w / 100 : 1), w / 2, h / 2);
    const rect = (look, inset = (look["stroke-width"] ?? 0) / 2) =>
      add(group, "rect", { x: x + inset, y: y + inset, width: w - 2 * inset, height: h - 2 * inset, rx, ...look }, box);
    const pen = (colour, thick) => ({ ...paint("stroke", colour), "stroke-width": parseFloat(thick) });
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)") rect(paint("fill", style.backgroundColor));
    const stripes = style.backgroundImage.match(/^repeating.*?(rgb.*?\))/);
    for (let far = 5; stripes && far < w + h; far += 10) {
      const [across, down] = [Math.min(far, w), Math.min(far, h)];
      add(group, "line", { x1: x + across, y1: y + far - across, x2: x + far - down, y2: y + down, ...pen(stripes[1], 1.5) }, box);
    }
    const ring = style.boxShadow.match(/(rgba?\([^)]*\)) 0px 0px 0px ([\d.]+)px/);
    if (ring) rect(pen(ring[1], ring[2]));
    const border = { ...pen(style.borderBottomColor, style.borderBottomWidth), "stroke-dasharray": style.borderBottomStyle === "dashed" ? 3 : "none" };
    if (parseFloat(style.borderLeftWidth)) rect(border);
    else if (border["stroke-width"]) add(group, "line", { x1: x, y1: y + h, x2: x + w, y2: y + h, ...border }, box);
  }

  // SVG does not wrap text, so each line is placed where the browser put its letters.
  function traceText(group, node, style) {
    const [range, lines] = [node.ownerDocument.createRange(), []];
    for (const { 0: letter, index } of node.data.matchAll(/[^\0-\x20]/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      const top = [...range.getClientRects()].at(-1)?.top;
      if (!(top < lines.at(-1)?.top + 4)) lines.push({ top, start: index });
      lines.at(-1).end = index + letter.length;
    }
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    for (const { start, end } of lines) {
      range.setStart(node, start);
      range.setEnd(node, end);
      const [box, centred] = [range.getBoundingClientRect(), style.textAlign === "center"];
      const place = { x: box.x + (centred * box.width) / 2, y: box.y + ruler.measureText("x").fontBoundingBoxAscent };
      const font = { "font-size": parseFloat(style.fontSize), "font-weight": style.fontWeight < 600 ? "normal" : "bold" };
      const fit = { "text-anchor": centred ? "middle" : "start", textLength: box.width, lengthAdjust: "spacingAndGlyphs" };
      add(group, "text", { ...place, ...font, ...fit, ...paint("fill", style.color) }, box).textContent = `${range}`.replace(/[\0-\x20]+/g, " ");
    }
  }

  function walk(parent, element) {
    const [box, style] = [element.getBoundingClientRect(), styleOf(element)];
    if (element.localName === "svg") {
      const { a, d, e, f } = element.getScreenCTM();
      return add(parent, "g", { transform: `matrix(${a} 0 0 ${d} ${e} ${f})` }, box).append(...element.cloneNode(true).childNodes);
    }
    const group = style.opacity < 1 ? add(parent, "g", { opacity: style.opacity }) : parent;
    if (box.width) traceBox(group, box, style, styleOf(element.parentElement));
    for (const node of element.childNodes) node.nodeType === Node.TEXT_NODE ? traceText(group, node, style) : walk(group, node);
  }

  add(svg, "rect", { width: "100%", height: "100%", fill: "#ffffff" });
  for (const child of root.children) walk(add(svg, "g", { "font-family": styleOf(root).fontFamily }), child);
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) svg.setAttribute(name, value);
  return { svg: new XMLSerializer().serializeToString(svg), width, height };
}

async function pictureOf(link) {
  const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (letter) => letter.charCodeAt(0));
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-same-origin", srcdoc: new TextDecoder().decode(bytes) });
  frame.style.cssText = `position:fixed;top:0;right:100%;width:${PAGE_WIDTH}px;max-width:none;height:9000px;visibility:hidden`;
  await new Promise((done) => document.body.appendChild(frame).addEventListener("load", done));
  try {
    for (const animation of frame.contentDocument.getAnimations()) animation.finish();
    return trace(frame.contentDocument.querySelector(".sl"));
  } finally {
    frame.remove();
  }
}

class SaveChart extends HTMLElement {
  connectedCallback() {
    this.buttons ??= addDownloads(this, this.dataset.name, () => pictureOf(this.querySelector("a")));
  }
}

export default { initialize: () => void (customElements.get("sl-save-chart") ?? customElements.define("sl-save-chart", SaveChart)) };

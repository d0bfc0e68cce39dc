// The browser's half of film.py. Each frame is HTML, in which these things move:
//   draw  each .sl-chip leaves the .sl-pouch in turn, and then each .sl-run-result shows;
//   drop  whatever a [data-pile] has gained since the frame before flies there from its verdict;
//   rain  it falls from above.
const MOST_GHOSTS = 8;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

// Bring an element to where it is from a point on the screen, over an arc so many pixels high.
function fly(element, from, arc, timing) {
  const [to, scale] = [centre(element), element.getScreenCTM?.().a ?? 1];
  const [x, y] = [(from.x - to.x) / scale, (from.y - to.y) / scale];
  const steps = [0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1].map((part) => {
    const height = y * (1 - part * part) - (4 * arc * part * (1 - part)) / scale;
    return { offset: part, opacity: part ? 1 : 0, transform: `translate(${x * (1 - part)}px, ${height}px)` };
  });
  return element.animate(steps, { fill: "backwards", ...timing });
}

function draw(screen, time) {
  const [bag, candies] = [screen.querySelector(".sl-pouch"), [...screen.querySelectorAll(".sl-chip")]];
  if (bag && candies.length) {
    const mouth = { x: centre(bag).x, y: bag.getBoundingClientRect().top + 8 };
    const gap = (0.45 * time) / Math.max(candies.length - 1, 1);
    candies.forEach((candy, n) => fly(candy, mouth, 22, { duration: 0.3 * time, delay: n * gap }));
    bag.animate({ rotate: ["0deg", "-6deg", "5deg", "-3deg", "0deg"] }, 0.5 * time);
  }
  const timing = { duration: 0.12 * time, delay: candies.length ? 0.75 * time : 0, fill: "backwards" };
  for (const verdict of screen.querySelectorAll(".sl-run-result")) verdict.animate({ opacity: [0, 1], scale: [0.6, 1] }, timing);
}

// A bar has no token to show for what it gains, so tokens fall on to it and vanish.
function ghosts(screen, pile, count) {
  const [bar, corner] = [(pile.querySelector("polygon") ?? pile).getBoundingClientRect(), screen.getBoundingClientRect()];
  return Array.from({ length: Math.min(count, MOST_GHOSTS) }, () => {
    const ghost = screen.appendChild(Object.assign(document.createElement("i"), { className: "sl-ghost" }));
    const across = count > 1 ? Math.random() : 0.5;
    Object.assign(ghost.style, { left: `${bar.x - corner.x + across * bar.width}px`, top: `${bar.y - corner.y}px` });
    return ghost;
  });
}

function land(screen, act, time, before) {
  for (const pile of screen.querySelectorAll("[data-pile]")) {
    const gained = pile.dataset.count - (before.get(pile.dataset.pile) ?? 0);
    if (gained <= 0) continue;
    const tokens = [...pile.querySelectorAll("circle")];
    const verdict = (pile.closest(".sl-rate") ?? screen).querySelector(".sl-run-result");
    for (const token of tokens.length ? tokens.slice(-gained) : ghosts(screen, pile, gained)) {
      const { x, y } = centre(token);
      if (act === "drop" && verdict) fly(token, centre(verdict), 26, { duration: 0.85 * time });
      else fly(token, { x, y: y - 55 }, 0, { duration: 0.55 * time, delay: 0.45 * time * Math.random() });
    }
  }
}

function render({ model, el }) {
  el.innerHTML = '<div class="sl-film-frame" aria-hidden="true"></div><div class="sl-spoken" role="status"></div>';
  const [screen, status] = el.children;
  let [frames, timer, counts] = [[], null, new Map()];

  function next() {
    const frame = frames.shift();
    clearTimeout(timer);
    timer = frame && setTimeout(next, 1000 * frame.seconds);
    screen.classList.toggle("sl-playing", Boolean(frame));
    screen.innerHTML = frame?.html ?? "";
    if (!frame) return;
    if (frame.act === "draw") draw(screen, 1000 * frame.seconds);
    else land(screen, frame.act, 1000 * frame.seconds, counts);
    counts = new Map([...screen.querySelectorAll("[data-pile]")].map(({ dataset }) => [dataset.pile, dataset.count]));
  }

  function hear(message) {
    if (message.act === "announce") return void (status.textContent = message.text);
    if (message.act === "cut") frames = [];
    else if (el.offsetWidth && !matchMedia("(prefers-reduced-motion: reduce)").matches) frames.push(message);
    if (message.act === "cut" || !timer) next();
  }

  model.on("msg:custom", hear);
  model.send({});
  return () => {
    clearTimeout(timer);
    model.off("msg:custom", hear);
  };
}

export default { render };

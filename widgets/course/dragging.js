// Dragging a [data-drag] button onto a [data-drop] button, by mouse, pen or finger. It presses both, in turn.
function startDragging(down) {
  const card = down.isPrimary && !down.button && down.target.closest?.("[data-drag]");
  if (!card) return;
  const ended = new AbortController();
  const on = (type, action) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && action(event), { signal: ended.signal });
  let over = null;

  function hover(place) {
    over?.classList.remove("sl-over");
    (over = place)?.classList.add("sl-over");
  }

  function end() {
    ended.abort();
    hover(null);
    card.classList.remove("sl-dragged");
    card.removeAttribute("style");
  }

  on("pointermove", (event) => {
    const [across, along] = [event.pageX - down.pageX, event.pageY - down.pageY];
    if (Math.hypot(across, along) > 6) card.classList.add("sl-dragged");
    if (!card.matches(".sl-dragged")) return;
    card.style.translate = `${across}px ${along}px`;
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    hover(under.find((each) => each.matches("[data-drop]") && card.closest(".sl").contains(each)));
  });
  on("pointerup", () => {
    const place = over;
    end();
    if (place) [card, place].forEach((each) => each.click());
  });
  on("pointercancel", end);
  card.setPointerCapture(down.pointerId);
}

if (!window.stationDragging) addEventListener("pointerdown", (window.stationDragging = startDragging));

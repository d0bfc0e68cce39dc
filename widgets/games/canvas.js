// ipycanvas cancels scrolling, touch and Tab on its canvas, and sends every mouse move to the kernel.
// Stopping those events on their way down leaves it only clicks. A tap then arrives as a click too.
const UNWANTED = ["wheel", "keydown", "mousemove", "mouseup", "mouseout", "touchstart", "touchmove", "touchend"];
const onBoard = (event) => event.target.matches?.(".sl-canvas canvas");

// Private API. All canvases share one queue of drawings, and one failure would end it for good. A drawing fails if its
// canvas is closed while it waits behind an animation.
async function keepDrawing(model) {
  const queue = await model.widget_manager.get_model(model.get("queue"));
  if (queue.stationGuarded) return;
  queue.stationGuarded = true;
  const carryOn = () => (queue.currentProcessing = queue.currentProcessing.catch(console.warn));
  queue.on("msg:custom", carryOn);
  carryOn();
}

function initialize({ model }) {
  keepDrawing(model).catch(console.warn);
  if (window.stationCanvasReady) return;
  window.stationCanvasReady = true;
  for (const type of UNWANTED) {
    const stop = (event) => onBoard(event) && !event.buttons && event.stopPropagation();
    document.addEventListener(type, stop, { capture: true, passive: true });
  }
  // Taking the focus would scroll the page before the click's place is worked out.
  document.addEventListener("mousedown", (event) => onBoard(event) && event.target.removeAttribute("tabindex"), true);
}

function render({ model }) {
  const wish = matchMedia("(prefers-reduced-motion: reduce)");
  function tell() {
    model.set("still", wish.matches);
    model.save_changes();
  }
  wish.addEventListener("change", tell);
  tell();
  return () => wish.removeEventListener("change", tell);
}

export default { initialize, render };

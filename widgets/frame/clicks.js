// The browser's half of clicks.py.
const DOUBLE_MS = 500; // Between the halves of a double click.
const SLOW_MS = 3000; // How long a repeated click counts as impatience, while the page has yet to change.
const PATIENCE_MS = 10000; // For the kernel, before a click goes ahead with what the page has.
const CONTROLS = ".sl button, .sl a[href], .sl canvas, .sl [data-action], .sl-earlier button";
const FROM_THE_KERNEL = ".sl a[href], .sl-saver button, .sl-link-copier button";

const clicks = (window.stationClicks ??= { kernels: new Map(), last: null, typed: false });
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const isNear = (event, { x, y }) => Math.hypot(event.clientX - x, event.clientY - y) < 16;
const answered = () => clicks.last && (clicks.last.answered = true);

function refuse(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A second click would land on whatever the first one has put under the pointer.
function isRepeat(event, control) {
  const { last } = clicks;
  const label = control.textContent;
  const here = last && (event.detail ? isNear(event, last) : control === last.control);
  if (here && !(control.matches(".sl-repeatable") && control === last.control && label === last.label)) {
    const since = event.timeStamp - last.time;
    if (since < DOUBLE_MS && (event.detail > 1 || clicks.touch)) return true;
    if (since < SLOW_MS && !last.answered && control === last.control) return true;
  }
  clicks.last = { control, label, x: event.clientX, y: event.clientY, time: event.timeStamp, answered: false };
  return false;
}

// Twice, because a text box holds back its latest value until the kernel has dealt with the one before.
async function caughtUp() {
  const works = (kernel) => kernel.connectionStatus === "connected" && !window.stationLab?.kernels.get(kernel)?.gone;
  const working = [...clicks.kernels].filter(([kernel]) => works(kernel));
  clicks.typed = false;
  await Promise.race([Promise.all(working.map(([, ask]) => ask().then(ask))), pause(PATIENCE_MS)]);
  await pause(20); // For the views to follow their models.
}

// The kernel may replace a link. Its successor has the same words, and the same place among those that do.
function finder(control) {
  const panels = [];
  for (let panel = control.closest(".sl"); panel; panel = panel.parentElement?.closest(".sl")) panels.push(panel);
  const { tagName, textContent } = control;
  const alike = (panel) => [...panel.querySelectorAll(tagName)].filter((each) => each.textContent === textContent);
  const places = panels.map((panel) => alike(panel).indexOf(control));
  return () => {
    const nearest = panels.findIndex((panel) => panel.isConnected);
    return control.isConnected ? control : nearest < 0 ? null : alike(panels[nearest])[places[nearest]];
  };
}

async function clickLater(find) {
  document.body.style.cursor = "progress";
  await caughtUp();
  for (const giveUp = Date.now() + PATIENCE_MS; !find() && Date.now() < giveUp; ) await pause(50);
  document.body.style.cursor = "";
  find()?.click();
}

const isPlain = (event) => event.isTrusted && !(event.button || event.ctrlKey || event.metaKey || event.shiftKey);

function listen() {
  const on = (type, action) => document.addEventListener(type, action, true);
  let [pressed, focused] = [null, null];

  function changed() {
    answered();
    // The keyboard stays on a link that the kernel replaces, as when a name that was just typed reaches it.
    const lost = focused && !focused.link.isConnected && document.activeElement === document.body;
    if (lost) focused.find()?.focus({ preventScroll: true });
  }

  new MutationObserver(changed).observe(document.body, { subtree: true, childList: true, characterData: true });
  on("focusin", ({ target }) => (focused = target.matches?.(FROM_THE_KERNEL) && { link: target, find: finder(target) }));
  on("input", ({ target }) => {
    answered();
    clicks.typed ||= Boolean(target.closest?.(".sl .widget-text, .sl .widget-textarea"));
  });
  on("change", ({ target }) => {
    // A box for whole numbers would read 1e2 as 1 and 12.7 as 12, and go on showing what was typed.
    const whole = target.matches?.(".sl .widget-text input[type=number][step='1']");
    if (whole && target.value) target.value = Math.round(target.valueAsNumber);
  });
  on("keydown", (event) => event.repeat && event.key === "Enter" && event.target.closest?.(CONTROLS) && refuse(event));
  on("keydown", (event) => {
    // Enter in a box presses the button that goes with it, once the kernel has all that was typed.
    const typedIn = event.key === "Enter" && !event.isComposing && event.target.matches?.("input[type=text]");
    const button = typedIn && event.target.closest(".sl-submits")?.querySelector(".sl-submit");
    if (!button || event.repeat || clicks.entering) return;
    clicks.entering = true;
    clickLater(() => button).finally(() => (clicks.entering = false));
  });
  on("pointerdown", (event) => {
    const link = isPlain(event) && event.target.closest?.(FROM_THE_KERNEL);
    focused = null;
    clicks.touch = event.pointerType === "touch";
    pressed = link && { link, find: finder(link), x: event.clientX, y: event.clientY };
  });
  on("pointerup", (event) => {
    // Leaving a text box can replace or move the link between press and release, and then the link gets no click.
    if (pressed && isNear(event, pressed) && !pressed.link.contains(event.target)) {
      clicks.last = { x: event.clientX, y: event.clientY, time: event.timeStamp, done: true };
      clickLater(pressed.find);
    }
    pressed = null;
  });
  on("mousedown", (event) => {
    if (clicks.last?.done) clicks.last.done = false;
    if (event.isTrusted && event.target.matches?.(".sl canvas") && isRepeat(event, event.target)) refuse(event);
  });
  on("click", (event) => {
    const control = isPlain(event) && event.target.closest?.(CONTROLS);
    if (clicks.last?.done && event.isTrusted && event.detail) return refuse(event);
    if (!control) clicks.last = event.isTrusted ? null : clicks.last;
    if (!control || control.matches("canvas")) return;
    if (isRepeat(event, control)) return refuse(event);
    if (control.matches(FROM_THE_KERNEL) || (clicks.typed && control.matches(".widget-button"))) {
      refuse(event);
      clickLater(finder(control));
    }
  });
}

function initialize({ model }) {
  if (!clicks.listening) {
    listen();
    nameSliders();
  }
  clicks.listening = true;
  const waiting = new Map();
  model.on("msg:custom", ({ id }) => waiting.get(id)?.());
  function ask() {
    const id = Math.random();
    model.send({ id });
    return new Promise((done) => waiting.set(id, done)).then(() => waiting.delete(id));
  }
  const kernel = model.widget_manager?.kernel;
  if (!kernel) return;
  clicks.kernels.set(kernel, ask);
  kernel.statusChanged.connect((_, status) => status === "idle" && answered()); // A canvas changes no element.
  return () => clicks.kernels.get(kernel) === ask && clicks.kernels.delete(kernel);
}

export default { initialize };

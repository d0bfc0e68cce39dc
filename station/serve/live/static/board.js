// The teacher's view and the projector's. The server sends their HTML, and a control sends its `data-` attributes back.
// One from station/drawing/form.py has no `data-kind`, and sends its action and its value.
const main = document.querySelector("main");
const [banner, told] = ["lost", "told"].map((id) => document.getElementById(id));
const files = []; // Still to be sent. One goes when the last is answered.
const PLOT_PIXELS = 8.5; // In one rem of the projector.
let latest, pressed, used, sendingFile, room;

// What the server last said that a control holds.
const stated = (control) => [control.defaultValue, control.defaultChecked, control.querySelector("[selected]")?.value].join();

// Changes only what differs, so that the focus, an open menu and half-typed words stay.
function draw() {
  if (pressed || !latest) return; // A row that moved between press and release would take another's click.
  const before = [...main.querySelectorAll("input, select, textarea")].map((control) => [control, stated(control)]);
  const heading = () => main.querySelector(".sl-book h3[tabindex='-1']");
  const opened = heading();
  patchChildren(main, Object.assign(document.createElement("template"), { innerHTML: latest }).content);
  for (const [control, was] of before) if (stated(control) !== was) reset(control);
  if (heading() !== opened) heading()?.focus();
  measure();
}

// The server draws each chart to fill its place.
function measure() {
  const figure = main.querySelector("figure");
  if (!figure) return;
  const pixel = parseFloat(getComputedStyle(document.documentElement).fontSize) / PLOT_PIXELS;
  const before = String(room);
  room = [figure.clientWidth, figure.clientHeight].map((side) => Math.min(Math.max(Math.round(side / pixel), 100), 2000));
  if (String(room) !== before) send(beat());
}

function release() {
  pressed = null;
  draw();
}

function tell(lines, adding) {
  if (!adding) told.firstChild.replaceChildren();
  told.firstChild.append(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  told.hidden = !told.firstChild.hasChildNodes();
}

function hear(message) {
  if (message.kind === "html") latest = message.html;
  if (message.kind === "refused" && used) reset(used);
  if (message.kind === "refused" || message.kind === "done") {
    tell(message.told ?? [message.why], sendingFile);
    sendNextFile();
  }
  [banner.hidden, main.inert] = [true, false];
  if (message.kind === "html") draw();
}

function lost() {
  [banner.hidden, main.inert, sendingFile, files.length] = [false, true, false, 0];
}

const beat = () => ({ kind: "here", page: "", room });
const send = openSocket(`/class/${main.dataset.view}/line`, { hear, lost, beat });
addEventListener("resize", measure);

function ask(control, fields) {
  const { confirm: question, ...message } = control.dataset;
  if (!question || confirm(question)) send({ ...message, ...fields });
}

function act({ dataset: { confirm: question } }, action, value) {
  if (!question || confirm(question)) send({ kind: "act", action, value });
}

function sendNextFile() {
  const { file, ...about } = files.shift() ?? {};
  sendingFile = Boolean(file);
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => send({ ...about, source: file.name, data: reader.result.split("base64,")[1] ?? "" });
  reader.onerror = () => hear({ kind: "refused", why: `${file.name}: it could not be read.` });
  reader.readAsDataURL(file);
}

function handIn(chosen, kind = "hand-in") {
  const limit = Number(main.querySelector("[type=file]")?.dataset.limit);
  if (!limit) return;
  const large = chosen.filter(({ size }) => size > limit);
  tell(large.map(({ name }) => `${name}: it is larger than the limit of ${limit / 1e6} MB.`), sendingFile);
  files.push(...chosen.filter((file) => !large.includes(file)).map((file, n) => ({ file, kind, ...(kind === "assign" ? {} : { first: !n }) })));
  if (!sendingFile) sendNextFile();
}

// A plain link would not carry the proof of the sign-in.
async function download(address) {
  const reply = await fetch(address).catch(() => null);
  if (!reply?.ok) return tell(["That could not be downloaded. Reload this page, and try again."]);
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("UTF-8''")[1]);
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await reply.blob()), download: name }).click();
}

main.addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    handIn([...target.files], target.dataset.kind);
    target.value = "";
  } else if (target.dataset.kind) {
    used = target;
    ask(target, { [target.name]: target.type === "checkbox" ? target.checked : target.value });
  } else if (target.name && !target.form) {
    used = target;
    act(target, target.name, valueOf(target));
  }
});
main.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button[data-kind], [data-action]");
  used = null;
  if (!button || detail > 1) return; // The second half of a double click may land on another student.
  button.dataset.kind ? ask(button, {}) : act(button, button.dataset.action, null);
});
main.addEventListener("click", (event) => {
  const link = event.target.closest('a[download][href^="/class/"]');
  if (!link) return;
  event.preventDefault();
  if (event.detail < 2) download(link.href);
});
main.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  used = null;
  if (form.dataset.kind) return ask(form, Object.fromEntries(new FormData(form)));
  if (form.codes.value.trim()) handIn([new File([form.codes.value], "Pasted")]);
  form.reset();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  handIn([...event.dataTransfer.files], main.querySelector("[data-kind=class-list]")?.dataset.kind);
});
main.addEventListener("pointerdown", ({ target }) => (pressed = target.closest("button, a, summary, label:has([type=checkbox])")));
for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => setTimeout(release, 50));
told.lastChild.onclick = () => tell([]);

async function signOut({ currentTarget: { dataset }, detail }) {
  if (detail > 1 || (dataset.confirm && !confirm(dataset.confirm))) return;
  const reply = await fetch(dataset.signOut, { method: "POST" }).catch(() => null);
  if (!reply) tell(["Nobody was signed out, as the server is not answering. Try again when it is back."]);
  else if (reply.ok && dataset.done) tell([dataset.done]);
  else location.reload();
}
for (const button of document.querySelectorAll("[data-sign-out]")) button.onclick = signOut;

// A laptop that sleeps takes the class with it. A browser lets go of the lock whenever the tab is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

addEventListener("keydown", (event) => goToNextBox(main, event));
addEventListener("keydown", (event) => pressShortcut(main, event));
addEventListener("keydown", ({ key, target }) => {
  const button = key === "Enter" && target.matches("input") && target.closest(".sl-submits")?.querySelector(".sl-submit");
  if (!button) return;
  button.focus(); // The box then sends its words.
  button.click();
});

// On the projector, the arrow keys and a presenter's clicker turn the screens.
addEventListener("keydown", ({ key, target }) => {
  const way = { ArrowLeft: "before", PageUp: "before", ArrowRight: "after", PageDown: "after" }[key];
  if (way && !target.matches("select")) document.getElementById(way)?.click();
});

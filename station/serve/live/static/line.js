// A page's line to the live class, as `window.stationClass`. It follows `server`, which the server writes, socket.js
// and outbox.js.
const GATHER_MS = 200;
const LARGEST_WORK = 100000;
const LAPSE_MS = 10 * 60 * 1000; // With no line for so long, a hold or a pause ends. Else a dead server would strand them.

const studentInCookie = () => document.cookie.match(`(?:^|; )${server.cookie}=(\\w+)`)?.[1] ?? "";
const student = studentInCookie();
const [OUTBOX, STATUS] = [`${OUTBOXES}${student}:`, `station-lab-status-${student}`];
const listeners = new Set();
const refused = new Set(); // Senders whose work the class will not take as things stand.
const state = { status: recall(STATUS) ?? {}, online: false, heard: false, problem: "", triedLate: false };
let boot, lesson, gathering, lapsing;
let lastSent = 0;

const page = () => location.pathname.split("/").pop().replace(/\.\w+$/, "").replace(/^(index)?$/, "home");
const here = () => ({ kind: "here", page: page().slice(0, 100), astray: isAstray() });
const isAstray = () => state.status.page?.split("?")[0] === page() && state.status.page !== place();
const tell = (message) => listeners.forEach((listener) => listener(message));

// The page as the class names it: with the problem set or the changed lesson that its link carries.
function place() {
  const query = new URLSearchParams(location.search);
  const carried = ["set", "mine"].find((name) => query.get(name));
  return carried ? `${page()}?${carried}=${query.get(carried)}` : page();
}

const offlineFor = () => Math.abs(Date.now() - (state.status.lostAt ?? Date.now()));

// The teacher's last word stands while the line is down, and through a reload.
function statusNow() {
  const lapsed = state.heard && offlineFor() >= LAPSE_MS ? { paused: false, hold: "" } : {};
  return { ...state.status, ...lapsed, kind: "status", online: state.online, heard: state.heard };
}

// The open lesson's work goes even if it is stored, as the answer brings whatever another device has added.
function sendWork(evenIfStored) {
  for (const name of state.online && state.status.you ? outbox(OUTBOX) : []) {
    const { sender, number, text, stored, brought } = recall(name) ?? {};
    if (refused.has(sender) && name !== lesson && !evenIfStored) continue;
    if (stored < number || (evenIfStored && name === lesson)) send({ kind: "work", sender, number, text, brought });
  }
}

const newEntry = () => ({ sender: crypto.getRandomValues(new Uint32Array(3)).join(""), number: 0, stored: 0, lastInClass: 0 });

function keep(key, text) {
  const last = recall(OUTBOX + key) ?? newEntry();
  const opened = lesson !== OUTBOX + key;
  lesson = OUTBOX + key;
  if (text.length > LARGEST_WORK) {
    state.problem = "This work is too large to send. Download it, and hand in the file.";
    return drawChips();
  }
  if (last.text !== text) {
    const number = last.number + 1;
    remember(lesson, { ...last, number, text, lastInClass: state.status.you ? number : (last.lastInClass ?? last.number) });
  }
  if (opened) sendWork(true);
  else sendSoon();
}

// Work that the student has pasted, and that is not plainly theirs, goes to the teacher apart from their own.
function bring(text) {
  const entry = { ...newEntry(), number: 1, lastInClass: 1, text, brought: true };
  if (!outbox(OUTBOX).some((name) => recall(name)?.text === text && recall(name).brought)) remember(OUTBOX + entry.sender, entry);
  sendWork();
  return true;
}

// At once, unless some has only just gone, as it has while the student types.
function sendSoon() {
  gathering ??= setTimeout(
    () => {
      [gathering, lastSent] = [null, performance.now()];
      sendWork();
    },
    lastSent + GATHER_MS - performance.now(),
  );
}

function kept({ sender, number, whole }) {
  for (const name of outbox(OUTBOX)) {
    const waiting = recall(name);
    if (waiting?.sender !== sender) continue;
    noteStored(name, number);
    refused.delete(sender);
    if (name !== lesson || waiting.number !== number) continue;
    state.problem = "";
    if (whole) tell({ kind: "work", sent: waiting.text, whole });
  }
}

function notKept({ sender, why }) {
  refused.add(sender);
  if (sender === recall(lesson)?.sender) state.problem = why;
}

function takeStatus(status) {
  if (status.you && status.you.id !== studentInCookie()) {
    document.cookie = `${server.cookie}=${status.you.id}; path=/; max-age=17000000; samesite=lax`;
  }
  // This browser is now another student's. Or the server has started again, and so this page's kernel has gone.
  if (studentInCookie() !== student) return location.reload();
  if ((boot ??= status.boot) !== status.boot && document.body.dataset.voila) return location.reload();
  const returning = !state.online || status.edition !== state.status.edition || status.page !== state.status.page;
  clearTimeout(lapsing);
  Object.assign(state, { status, online: Boolean(status.you || status.teacher), heard: true });
  if (student) remember(STATUS, { ...status, teacher: false });
  tell(statusNow());
  if (!returning) return;
  sendWork(true);
  deliverLate(status.you?.id).then(() => {
    state.triedLate = !status.you;
    drawChips();
  });
}

function hear(message) {
  if (message.kind === "status") takeStatus(message);
  else if (message.kind === "kept") kept(message);
  else if (message.kind === "game") hearGame(message);
  else if (message.sender) notKept(message);
  else if (message.kind !== "here") tell(message);
  drawChips();
}

function lost() {
  if (state.heard && !state.online) return;
  Object.assign(state, { online: false, heard: true });
  if (state.status.you) {
    state.status.lostAt ??= Date.now();
    remember(STATUS, { ...state.status, teacher: false });
  }
  watchTheLapse();
}

function watchTheLapse() {
  tell(statusNow());
  drawChips();
  if (state.status.you && offlineFor() < LAPSE_MS) lapsing = setTimeout(watchTheLapse, LAPSE_MS - offlineFor());
}

const send = openSocket("/class/line", { hear, lost, beat: here });
addEventListener("focus", () => sendWork(true));
addEventListener("pagehide", () => sendWork());

window.stationClass = {
  student,
  keep,
  send: (message) => (message.kind === "bring" ? bring(message.text) : send(message)),
  // Returns a function that stops it. On the site, one line serves each page in turn.
  listen(listener) {
    listeners.add(listener);
    send(here());
    listener(statusNow());
    sendWork(true);
    return () => {
      listeners.delete(listener);
      if (!listeners.size) [lesson, state.problem] = [null, ""];
    };
  },
};

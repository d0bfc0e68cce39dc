// A page's line to the live class, as `window.stationClass`. It follows `server`, which the server writes, and socket.js.
//
// Work waits in the browser's storage until the server says that it is stored. A message holds all of a lesson's work
// and a rising number, so it can be sent any number of times.
const GATHER_MS = 200;
const LARGEST_WORK = 100000;

const studentInCookie = () => document.cookie.match(`(?:^|; )${server.cookie}=(\\w+)`)?.[1] ?? "";
const student = studentInCookie();
const [OUTBOX, STATUS] = [`station-lab-outbox-${student}:`, `station-lab-status-${student}`];
const listeners = new Set();
const unstored = new Map(); // In place of a storage that is blocked or full.
const state = { status: recall(STATUS) ?? {}, online: false, heard: false, problem: "" };
let boot, lesson, gathering;
let lastSent = 0;

function recall(name) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

function outbox() {
  let names = [];
  try {
    names = Object.keys(localStorage);
  } catch {}
  return [...new Set([...names, ...unstored.keys()])].filter((name) => name.startsWith(OUTBOX));
}

const page = () => location.pathname.split("/").pop().replace(/\.\w+$/, "").replace(/^(index)?$/, "home");
const here = () => ({ kind: "here", page: page().slice(0, 100) });
const tell = (message) => listeners.forEach((listener) => listener(message));

// Without the line, nobody could end a pause or a hold.
function statusNow() {
  const lifted = state.online ? {} : { paused: false, hold: "" };
  return { ...state.status, ...lifted, kind: "status", online: state.online, heard: state.heard };
}

// The open lesson's work goes even if it is stored, as the answer brings whatever another device has added.
function sendWork(evenIfStored) {
  for (const name of state.online && state.status.you ? outbox() : []) {
    const { sender, number, text, stored } = recall(name) ?? {};
    if (stored < number || (evenIfStored && name === lesson)) send({ kind: "work", sender, number, text });
  }
}

function keep(key, text) {
  const last = recall(OUTBOX + key) ?? { sender: crypto.getRandomValues(new Uint32Array(3)).join(""), number: 0, stored: 0 };
  const opened = lesson !== OUTBOX + key;
  lesson = OUTBOX + key;
  if (text.length > LARGEST_WORK) {
    state.problem = "This work is too large to send. Download it, and hand in the file.";
    return drawChips();
  }
  if (last.text !== text) remember(lesson, { ...last, number: last.number + 1, text });
  if (opened) sendWork(true);
  else sendSoon();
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
  for (const name of outbox()) {
    const waiting = recall(name);
    if (waiting?.sender !== sender || waiting.number !== number) continue;
    remember(name, { ...waiting, stored: number });
    if (name !== lesson) continue;
    state.problem = "";
    if (whole) tell({ kind: "work", sent: waiting.text, whole });
  }
}

function takeStatus(status) {
  if (status.you && status.you.id !== studentInCookie()) {
    document.cookie = `${server.cookie}=${status.you.id}; path=/; max-age=17000000; samesite=lax`;
  }
  // This browser is now another student's. Or the server has started again, and so this page's kernel has gone.
  if (studentInCookie() !== student) return location.reload();
  if ((boot ??= status.boot) !== status.boot && document.body.dataset.voila) return location.reload();
  const returning = !state.online;
  Object.assign(state, { status, online: Boolean(status.you || status.teacher), heard: true });
  if (student) remember(STATUS, { ...status, teacher: false });
  tell(statusNow());
  if (returning) sendWork(true);
}

function hear(message) {
  if (message.kind === "status") takeStatus(message);
  else if (message.kind === "kept") kept(message);
  else if (message.sender) state.problem = message.sender === recall(lesson)?.sender ? message.why : state.problem;
  else if (message.kind !== "here") tell(message);
  drawChips();
}

function lost() {
  if (state.online) {
    state.online = false;
    tell(statusNow());
  }
  state.heard = true;
  drawChips();
}

const send = openSocket("/class/line", { hear, lost, beat: here });
addEventListener("focus", () => sendWork(true));
addEventListener("pagehide", () => sendWork());

window.stationClass = {
  student,
  keep,
  send,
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

// Every page of the site: it starts Python once, brings the page to life, and turns to others without starting again.
import { formAtRest, handOver, wakeForm } from "./early_form.js";
import { keepForOffline, serveOffline } from "./keep.js";
import { Python } from "./python.js";

const factsOf = (source) => JSON.parse(source.getElementById("sl-site").textContent);
const site = factsOf(document);
const folder = new URL(".", location).href;
const prefix = new URL(folder).pathname.replace(/^\/$/, ""); // Of this site's names in the storage.
const main = document.getElementById("rendered_cells");
const stillStyles = document.getElementById("sl-still-styles");
const DOUBLE_MS = 500;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
let python;
let visit = 0; // Counts the pages that were asked for, so that a slow one cannot come after its successor.
let stage = "Starting Python…";
let slow;
let lastTurn; // The click that last turned the page.

function say(words, share) {
  const box = document.getElementById("sl-loading");
  if (!box || box.classList.contains("sl-stopped")) return;
  box.querySelector("span").textContent = words;
  const bar = box.querySelector("progress");
  share === undefined ? bar.removeAttribute("value") : (bar.value = share);
  clearTimeout(slow);
  slow = setTimeout(
    () => box.querySelector("span").append(" This is slow. If nothing changes, reload the page."),
    30000,
  );
}

function report(news) {
  if (news.kind === "failure") {
    if (!document.querySelector(".sl-banner:not(.sl-other-tab)") && !main.dataset.plain)
      stationStop(news.cause, news.detail);
  } else if (news.kind === "download" && python) {
    const [done, all] = python.downloads;
    if (done >= all) say(stage);
    else say(`Downloading Python: ${megabytes(done)} of ${megabytes(all)} MB`, done / all);
  } else if (news.visit === visit) {
    if (news.kind === "progress") say("Working out this page…", news.share);
    else bringToLife(news).catch((error) => python.fail("crash", error));
  }
}

async function bringToLife({ comm_id, visit: wanted }) {
  const live = Object.assign(document.createElement("div"), { id: "sl-next-page" });
  main.append(live);
  await python.manager.draw(comm_id, live);
  await formAtRest();
  if (wanted !== visit) return;
  handOver(live, (moveFocus) => {
    live.removeAttribute("id");
    moveFocus?.(); // While the old box is still there, or a phone would put its keyboard away.
    for (const passing of document.querySelectorAll(".sl-still-page, #sl-loading")) passing.remove();
    stillStyles.media = "not all";
  });
  stage = "Setting up this page…";
  keepForOffline(site);
}

function startPython() {
  python ??= new Python(site, report);
}

async function begin({ notebook, plain, packs }) {
  const mine = visit;
  main.dataset.plain = plain ? "true" : "";
  if (plain) return;
  wakeForm(prefix, notebook);
  startPython();
  const ready = python.prepare(packs);
  report({ kind: "download" });
  await ready;
  if (mine === visit) python.open(notebook, mine);
}

// Another page's words come from its own file. If that is of a newer build, the browser loads it afresh.
async function turnTo(address, isNew) {
  const mine = ++visit;
  document.body.style.cursor = "progress";
  const text = await fetch(address.split(/[?#]/)[0], { cache: "no-cache" }).then(
    (reply) => reply.text(),
    () => "",
  );
  if (mine !== visit) return;
  document.body.style.cursor = "";
  const next = new DOMParser().parseFromString(text, "text/html");
  if (!next.getElementById("sl-site") || factsOf(next).build !== site.build || (python && !python.works)) {
    return isNew && address !== location.href ? location.assign(address) : location.reload();
  }
  if (isNew && address !== location.href) history.pushState(null, "", address);
  python?.leave();
  stationMindOwnWords();
  for (const old of document.querySelectorAll("#sl-loading, .sl-banner, .sl-earlier")) old.remove();
  document.title = next.title;
  stillStyles.media = "all";
  main.inert = false;
  main.replaceChildren(...next.getElementById("rendered_cells").childNodes);
  main.after(...next.querySelectorAll("#sl-loading"));
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  begin(factsOf(next));
}

function pageLink({ target }) {
  const link = target.closest?.("a[href]:not([download], [target])");
  const name = link?.href.startsWith(folder) && decodeURIComponent(link.pathname.split("/").pop());
  return name && new URL(".", link.href).href === folder && site.pages.includes(name) ? link : null;
}

// Work that was kept at this origin before the site had a name of its own in the storage.
function adoptEarlierWork() {
  const names = Object.keys(localStorage);
  if (!prefix || names.some((name) => name.startsWith(`${prefix}station-lab`))) return;
  for (const name of names.filter((each) => /^station-lab(-earlier)?:/.test(each))) {
    localStorage.setItem(prefix + name, localStorage.getItem(name));
  }
}

addEventListener("click", (event) => {
  const link = pageLink(event);
  const withKey = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || event.defaultPrevented || event.button || withKey) return;
  event.preventDefault();
  if (event.detail > 1) return;
  lastTurn = event;
  turnTo(link.href, true);
});
// The second half of a double click, or a double tap, would land on the new page.
addEventListener(
  "click",
  (event) => {
    const isSoon = lastTurn?.detail && event.detail && event.timeStamp - lastTurn.timeStamp < DOUBLE_MS;
    if (!isSoon || Math.hypot(event.clientX - lastTurn.clientX, event.clientY - lastTurn.clientY) > 16) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
addEventListener("popstate", () => turnTo(location.href, false));
// A plain page needs no Python, but whoever points at a link is about to.
for (const kind of ["pointerover", "focusin"]) addEventListener(kind, (event) => pageLink(event) && startPython());

try {
  adoptEarlierWork();
} catch {} // Storage may be blocked, which the page will say.
serveOffline();
if (!window.WebAssembly || !window.Worker) {
  if (!site.plain) stationStop("browser");
} else {
  begin(site);
  if (site.plain) keepForOffline(site).then((kept) => kept && startPython());
}

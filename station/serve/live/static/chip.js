// What the class shows on a page: a chip in its top line, the student's card, and the pause. It follows line.js.
const pageUrl = (name) => name.replace(/[^?]*/, (page) => server.pageUrl.replace("{}", page));
let pauseDialog, sentTo, toldOfUnsent;

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const link = (href, words, className = "") => make("a", { href, className }, words);

function showDialog(label, ...children) {
  const dialog = make("dialog", { className: "sl-class-card", ariaLabel: label }, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// The lessons whose latest work the class has not got, as files to hand in.
function unsentLinks() {
  const unsent = outbox(OUTBOX).filter((name) => isOwed(name) && !recall(name).brought);
  return unsent.map((name) => {
    const lesson = name.slice(OUTBOX.length).split(/[._]/)[0];
    const href = `data:application/json;charset=utf-8,${encodeURIComponent(recall(name).text)}`;
    return make("a", { href, download: `${lesson}-work.json` }, `Download ${lesson.replace("-", " ")}`);
  });
}

const hasUnsent = () => state.triedLate && !state.status.you && unsentLinks().length > 0;

function showUnsent() {
  toldOfUnsent = true;
  const card = showDialog(
    "Work to hand in",
    make("h2", {}, "Your teacher does not have all your work"),
    make("p", {}, "You were offline, and now you are not in the class. Download your work, and hand in the file."),
    make("nav", {}, make("button", { onclick: () => card.close() }, "Close"), ...unsentLinks()),
  );
}

function showCard() {
  const { you, tables, page: wanted, title, class: name } = state.status;
  const close = make("button", { onclick: () => card.close() }, "Close");
  const offline =
    "You are offline. Carry on: your work is sent when the line is back, even if the class has ended. " +
    "If you must leave first, download it and hand in the file.";
  const card = showDialog(
    "Your class",
    make("h2", {}, `${you.name}, in ${name}`),
    make("p", {}, state.problem || (state.online ? "Your teacher sees your work as you do it." : offline)),
    make("details", {}, make("summary", {}, "My pass code, for another device"), make("code", {}, you.pass)),
    make(
      "nav",
      { onclick: ({ target }) => target.href && card.close() },
      close,
      ...(state.online ? [] : unsentLinks()),
      ![place(), "together"].includes(wanted) && link(pageUrl(wanted), `Go to ${title}`),
      tables && link(pageUrl("together"), "Play together"),
      link("/join", "This is not me"),
    ),
  );
}

function chipParts() {
  const { you, teacher, page: wanted, title, class: name } = state.status;
  if (you) {
    const trouble = state.problem ? "Not sent" : state.heard && !state.online ? "Offline" : "";
    const words = make("span", {}, trouble ? `${trouble}: ${you.name}` : you.name);
    const chip = make("button", { type: "button", onclick: showCard, className: trouble ? "sl-off" : "" }, words);
    return [wanted !== place() && link(pageUrl(wanted), `Go to ${title}`, "sl-go"), chip];
  }
  if (hasUnsent()) {
    return [make("button", { type: "button", onclick: showUnsent, className: "sl-off" }, make("span", {}, "Work not sent"))];
  }
  if (teacher) return [link("/class", name ? `Class ${name}` : "Start a class", "sl-go")];
  if (name) return [link("/join", "Join the class", "sl-go")];
  return [student && state.heard && link("/join", "Class ended", "sl-off")];
}

function drawPause() {
  if (!statusNow().paused) return pauseDialog?.close();
  if (!pauseDialog?.open && document.body) showPause();
  if (pauseDialog) pauseDialog.lastChild.hidden = state.online || !state.heard;
}

function showPause() {
  const offline = make("small", {}, "You are offline. If the line stays down, this ends within ten minutes.");
  pauseDialog = showDialog("Paused", make("h2", {}, "Paused"), make("p", {}, "Eyes up, please. Your work is safe."), offline);
  pauseDialog.classList.add("sl-paused");
  pauseDialog.addEventListener("cancel", (event) => event.preventDefault());
  pauseDialog.addEventListener("close", drawPause);
}

// When the teacher moves the class on, those who were with it go along. Anyone else gets a link.
function followTeacher() {
  const [before, now] = [sentTo, state.online && state.status.page];
  sentTo = now || before;
  if (!now || before === now || before !== place()) return;
  const going = document.body.appendChild(link(pageUrl(now), ""));
  going.click();
  going.remove();
}

function drawChips() {
  const parts = () => chipParts().filter(Boolean);
  const html = make("div", {}, ...parts()).innerHTML;
  for (const chip of document.querySelectorAll("sl-class-chip")) {
    if (chip.innerHTML !== html) chip.replaceChildren(...parts());
    chip.classList.toggle("sl-held", Boolean(statusNow().hold));
  }
  if (!toldOfUnsent && document.body && hasUnsent()) showUnsent();
  drawPause();
  drawGame();
  followTeacher();
}

customElements.define(
  "sl-class-chip",
  class extends HTMLElement {
    connectedCallback() {
      send(here());
      queueMicrotask(drawChips);
    }
  },
);

// A lesson's predictions can be made on its still page, while Python starts. The live form takes over from this one.
import { fill, listenTo, openDrafts } from "widgets:frame/keeping/drafts+lesson/chance_slider+lesson/form";

const EARLY = ".sl-still-page .sl-awake form";
const BOXES = "input, summary, button, [tabindex]";
let busy; // While a finger is on the form, or a word is being put together.

// Might the live page have no such form? Work may come from a link, from a live class or from this browser.
function mayHavePredicted(prefix, notebook) {
  if (window.stationClass?.student || location.hash.startsWith("#work=")) return true;
  const hasPredicted = (key) => {
    const { predictions, hands } = JSON.parse(localStorage.getItem(key));
    return Object.keys({ ...predictions, ...hands }).length > 0;
  };
  try {
    return Object.keys(localStorage).some((key) => key.startsWith(`${prefix}station-lab:${notebook}:`) && hasPredicted(key));
  } catch (error) {
    return error.name !== "SecurityError"; // With storage blocked, nothing was kept.
  }
}

const isAnswered = (question) => [...question.querySelectorAll("input:not([type=range])")].some(isFilled);
const isFilled = (box) => (box.type === "radio" ? box.checked : box.value.trim());

// The draft is the live form's own, so a reload loses nothing. It also notes a press of the button.
export function wakeForm(prefix, notebook) {
  const form = document.querySelector(".sl-still-page form[data-draft]");
  busy = null;
  if (!form || mayHavePredicted(prefix, notebook)) return;
  const [drafts, name] = [openDrafts(prefix), form.dataset.draft];
  const note = form.nextElementSibling;
  let boxes = drafts.recall(name);

  function keep(texts, news = "") {
    drafts.keep(name, (boxes = texts));
    form.toggleAttribute("data-pressed", "pressed" in boxes);
    note.textContent = "pressed" in boxes ? "Got it! These will lock in when the lesson is ready." : news;
  }

  function press() {
    const open = [...form.querySelectorAll("fieldset")].find((question) => !isAnswered(question));
    keep(open ? boxes : { ...boxes, pressed: "" }, "Make a guess for each one first.");
    if (open) open.querySelector("input").focus();
    else note.scrollIntoView({ block: "nearest" });
  }

  fill(form, boxes);
  keep(boxes);
  listenTo(form, keep, press); // A change takes the press back, so only what was pressed for is ever locked in.
  form.closest(".sl-bare-predict").classList.add("sl-awake");
  form.onpointerdown = () => waitFor("pointerup", "pointercancel", "blur");
  form.addEventListener("compositionstart", () => waitFor("compositionend"));
}

function waitFor(...kinds) {
  const over = new AbortController();
  busy = new Promise((done) => {
    const end = ({ target, type }) => (type !== "blur" || target === window) && (over.abort(), setTimeout(done, 50));
    for (const kind of kinds) addEventListener(kind, end, { capture: true, signal: over.signal }); // Its click follows.
  });
}

export async function formAtRest() {
  for (let waited; waited !== busy;) await (waited = busy);
}

// The live page may be too short to scroll as far, and is then lengthened.
function holdAt(form, top) {
  const drop = () => form.getBoundingClientRect().top - top;
  scrollBy(0, drop());
  if (drop() >= 1 && scrollY) form.style.paddingBottom = `${drop()}px`;
  scrollBy(0, drop());
}

// `swap(moveFocus)` shows the live page in place of the still one.
export function handOver(live, swap) {
  const early = document.querySelector(EARLY);
  const form = early && live.querySelector(`form[data-draft="${early.dataset.draft}"]`);
  if (!form) return swap();
  const [olds, news] = [early, form].map((each) => [...each.querySelectorAll(BOXES)]);
  const [focused, { top }] = [document.activeElement, early.getBoundingClientRect()];
  const { selectionStart, selectionEnd, selectionDirection } = focused;
  olds.forEach((old, index) => {
    if (old.matches("input")) Object.assign(news[index], { value: old.value, checked: old.checked });
    if (old.matches("summary")) news[index].parentNode.open = old.parentNode.open;
  });
  const [heir, wasScrolled] = [news[olds.indexOf(focused)], scrollY > 0];
  swap(() => heir?.focus({ preventScroll: true }));
  if (heir?.type === "text") heir.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  if (heir || wasScrolled) holdAt(form, top);
  form.dispatchEvent(new Event("input")); // The draft forgets the press, which is now spent.
  if (early.hasAttribute("data-pressed")) form.querySelector("button").click();
}

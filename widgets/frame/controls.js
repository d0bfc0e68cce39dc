// The browser's half of controls.py. It follows station/drawing/form.js and send_files.js.
const CONTROLS = "button:enabled, input, select, textarea";
const PAUSE_MS = 1000;

function render({ model, el }) {
  let [pressed, awaited, typing, current, pause] = [false, "", null, null, 0];

  function show() {
    // Moving a button between press and release would lose the click. HTML from before an answer would undo a choice.
    if (pressed || (awaited && model.get("heard") !== awaited)) return;
    const [focused, around] = [document.activeElement, []];
    for (let each = focused; el.contains(each); each = each.parentElement) around.push(each);
    patchChildren(el, Object.assign(document.createElement("div"), { innerHTML: model.get("html") }));
    const inUse = (control) => control === typing || (control === focused && !awaited);
    for (const control of el.querySelectorAll("input:not([type=file]), select, textarea")) if (!inUse(control)) reset(control);
    awaited = "";
    if (around.length && (!focused.isConnected || focused.disabled)) {
      const place = around.find((each) => each.isConnected && each.querySelector(CONTROLS));
      place?.querySelector(CONTROLS).focus({ preventScroll: true });
    }
    requestAnimationFrame(bringIntoView);
  }

  function bringIntoView() {
    if (!el.isConnected) return;
    const now = el.querySelector(":scope > [aria-current]");
    if (now && now !== current && el.scrollHeight > el.clientHeight) {
      const [inner, outer] = [now.getBoundingClientRect(), el.getBoundingClientRect()];
      el.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
    }
    current = now;
    if (model.get("wants_focus")) {
      el.querySelector("[tabindex='-1']")?.focus();
      model.set("wants_focus", false);
      model.save_changes();
    }
  }

  function send(action, value) {
    awaited = String(Math.random());
    model.send({ action, value, id: awaited });
  }

  function sendTyping() {
    pause = 0;
    if (typing?.isConnected && typing.value) send(typing.name, valueOf(typing));
  }

  function release() {
    if (pressed) setTimeout(() => ((pressed = false), show()), 50);
  }

  el.onpointerdown = ({ target }) => (pressed = !target.closest("select")); // A menu keeps its release to itself.
  el.onpointerup = el.onpointercancel = el.onpointerleave = release;
  el.onclick = ({ target }) => {
    const action = target.closest("[data-action]")?.dataset.action;
    if (action) send(action, null);
  };
  el.oninput = ({ target }) => {
    typing = target.matches("[type=text], [type=number], textarea") ? target : null;
    // A reload would lose what has been typed and not yet entered. A long text is sent even if there is no pause.
    if (pause && target.matches("textarea")) return;
    clearTimeout(pause);
    pause = setTimeout(sendTyping, PAUSE_MS);
  };
  async function upload(input, files) {
    await sendFiles(model, [...files].slice(0, input.multiple ? undefined : 1), model.get("limit"), { box: input.name });
    input.value = ""; // So that the same file can be chosen again.
  }

  const dropFor = (event) => event.dataTransfer.types.includes("Files") && [...el.querySelectorAll("[type=file]")].pop();
  el.ondragover = (event) => void (dropFor(event) && event.preventDefault());
  el.ondrop = (event) => {
    if (!dropFor(event)) return;
    event.preventDefault();
    upload(dropFor(event), event.dataTransfer.files);
  };
  el.onchange = ({ target }) => {
    if (target.type === "file") return void upload(target, target.files);
    typing = null;
    send(target.name, valueOf(target));
  };
  el.addEventListener("focusout", () => (typing = null));
  el.onkeydown = (event) => {
    goToNextBox(el, event);
    // Until the last action is answered, a key would press a button that is about to go.
    if (!awaited || isFromAClicker(event)) pressShortcut(el, event);
    // On a closed menu an arrow would choose each entry that it passed, and each choice is a change.
    if (!["ArrowDown", "ArrowUp"].includes(event.key) || event.altKey || !event.target.matches("select")) return;
    if (!event.target.showPicker || !CSS.supports("selector(:open)") || event.target.matches(":open")) return;
    try {
      event.target.showPicker();
      event.preventDefault();
    } catch {
      // A framed page may not open it.
    }
  };
  // A presenter's clicker must work even when the focus is on nothing in particular.
  const hearClicker = (event) => isFromAClicker(event) && event.target !== el && event.target.contains(el) && pressShortcut(el, event);
  addEventListener("keydown", hearClicker);
  model.on("change:html change:heard change:wants_focus", show);
  show();
  return () => removeEventListener("keydown", hearClicker);
}

function initialize({ model }) {
  model.on("msg:custom", ({ download, type }, [data]) => {
    const link = Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(new Blob([data], { type })) });
    document.body.append(link);
    link.click();
    link.remove();
  });
}

export default { initialize, render };

// The browser's half of controls.py.
const CONTROLS = "button:enabled, input, select, textarea";
const PAUSE_MS = 1000;
const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.dataset?.action ?? node.name ?? ""}`;

// Makes one element's children like another's. Those that stay are the same elements, with their focus and open menus.
function patchChildren(element, model) {
  const spare = [...element.childNodes];
  const wanted = [...model.childNodes].map((child) => {
    const place = spare.findIndex((each) => identity(each) === identity(child));
    return place < 0 ? child : patch(spare.splice(place, 1)[0], child);
  });
  spare.forEach((each) => each.remove());
  wanted.forEach((child, n) => element.childNodes[n] === child || element.insertBefore(child, element.childNodes[n]));
}

function patch(node, model) {
  if (node.isEqualNode(model)) return node;
  if (!node.attributes) return Object.assign(node, { nodeValue: model.nodeValue });
  for (const { name } of [...node.attributes]) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, model);
  return node;
}

// Once a control has been used, it no longer follows its HTML by itself.
function reset(control) {
  if (control.matches("select")) control.selectedIndex = [...control.options].findIndex((each) => each.defaultSelected);
  else if (control.matches("[type=checkbox], [type=radio]")) control.checked = control.defaultChecked;
  else if (control.value !== control.defaultValue) control.value = control.defaultValue;
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "number") return control.value && Math.round(control.valueAsNumber);
  return control.matches("[type=text], textarea") ? control.value : JSON.parse(control.value);
}

function render({ model, el }) {
  let [pressed, awaited, typing, current, pause] = [false, "", null, null, 0];

  function show() {
    // Moving a button between press and release would lose the click. HTML from before an answer would undo a choice.
    if (pressed || (awaited && model.get("heard") !== awaited)) return;
    const [focused, around] = [document.activeElement, []];
    for (let each = focused; el.contains(each); each = each.parentElement) around.push(each);
    patchChildren(el, Object.assign(document.createElement("div"), { innerHTML: model.get("html") }));
    const inUse = (control) => control === typing || (control === focused && !awaited);
    for (const control of el.querySelectorAll("input, select, textarea")) if (!inUse(control)) reset(control);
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
  el.onchange = ({ target }) => {
    typing = null;
    send(target.name, valueOf(target));
  };
  el.addEventListener("focusout", () => (typing = null));
  el.onkeydown = (event) => {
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
  model.on("change:html change:heard change:wants_focus", show);
  show();
}

export default { render };

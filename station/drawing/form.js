// Showing new HTML around the controls of form.py, and reading them. A page's `Controls` and the live class's views use it.
const identity = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.key ?? node.dataset?.action ?? node.name ?? ""}`;

// Makes one element's children like another's. Those that stay are the same elements, with their focus and open menus.
function patchChildren(element, model) {
  const spare = [...element.childNodes];
  const wanted = [...model.childNodes].map((child) => {
    const place = spare.findIndex((each) => identity(each) === identity(child));
    return place < 0 ? child : patch(spare.splice(place, 1)[0], child);
  });
  spare.forEach((each) => each.remove());
  wanted.forEach((child, n) => {
    // To move an element is to take its focus away, so the others go round it.
    if (child.contains(document.activeElement)) while (element.childNodes[n] !== child) child.after(element.childNodes[n]);
    else if (element.childNodes[n] !== child) element.insertBefore(child, element.childNodes[n]);
  });
}

function patch(node, model) {
  if (node.isEqualNode(model)) return node;
  if (!node.attributes) return Object.assign(node, { nodeValue: model.nodeValue });
  if (node.matches("details")) model.open = node.open; // The reader opens and closes it.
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

// Enter in a box that is one of a run goes on to the next, and from the last to the button that follows.
function goToNextBox(root, event) {
  if (event.key !== "Enter" || event.target.getAttribute("enterkeyhint") !== "next") return;
  event.preventDefault();
  const controls = [...root.querySelectorAll("input, button")];
  const next = event.repeat ? null : controls[controls.indexOf(event.target) + 1];
  next?.focus();
  next?.select?.();
}

const isFromAClicker = ({ key }) => key === "PageDown" || key === "PageUp";

// Presses the button whose `aria-keyshortcuts` is this key. A key that is held down presses once.
function pressShortcut(root, event) {
  const isInABox = event.target.matches("input, textarea");
  if (event.altKey || event.ctrlKey || event.metaKey || (isInABox && !isFromAClicker(event))) return;
  const button = [...root.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (!button) return;
  event.preventDefault();
  if (isInABox) button.focus(); // The box then sends what is in it.
  if (!event.repeat) button.click();
}

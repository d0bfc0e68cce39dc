// One autosave's place in the browser's storage. It touches no element, so the tests can run it without a browser.
// It goes with drafts.js.
//
// A tab writes only over what it last read or wrote. If anything else is there, another tab has been at work, and
// this one is stale: it writes nothing until it has taken up the newer work.
function openSlot(model, storage, changed) {
  // In a live class, each student who uses this browser has their own lessons, whatever code a link names.
  // What is written then goes to the class too.
  const line = globalThis.stationClass?.student && model.get("fields").name && globalThis.stationClass;
  const [ownKey, usual] = [model.get("key"), `${model.get("prefix") ?? ""}station-lab`];
  const start = line ? `${usual}-class-${line.student}` : usual;
  const key = line ? ownKey.split(":")[0] : (model.get("fields").name && keyWithThisCode()) || ownKey;
  const names = { earlier: `${start}-earlier:${key}`, stored: `${start}:${key}` };
  const typed = new Map(); // For each field, what the kernel has yet to hear of, and the box that it is in.
  const slot = { text: null, saved: true, stale: false, check, type, takeUp };
  let seen; // What was in storage when this tab last read or wrote.
  let wanted; // What this tab had then.
  let waiting = false; // For the kernel to answer `tell`.

  function get(name) {
    return attempt(() => storage().getItem(name), null) || null;
  }
  function storedKeys() {
    const all = attempt(() => Object.keys(storage()), []).filter((name) => name.startsWith(`${start}:`));
    return all.map((name) => name.slice(start.length + 1));
  }
  const put = (name, text) => attempt(() => (text ? storage().setItem(name, text) : storage().removeItem(name)));
  const read = () => ({ stored: get(names.stored), earlier: get(names.earlier) });
  const same = (a, b) => a.stored === b.stored && a.earlier === b.earlier;

  // A lesson stays under its first class code when the student types another, and links then carry the typed one.
  // JupyterLite's Python cannot read the code in its address, so that is looked at here.
  function keyWithThisCode() {
    const lesson = `${ownKey.split(":")[0]}:`;
    const keys = storedKeys().filter((each) => each.startsWith(lesson));
    const typedIn = (each) => lesson + attempt(() => JSON.parse(get(`${start}:${each}`)).code);
    const find = (wanted) => (keys.includes(wanted) ? wanted : keys.find((each) => typedIn(each) === wanted));
    return find(lesson + new URLSearchParams(globalThis.location?.search).get("code")) ?? find(ownKey);
  }

  function withTyped(work, [field, { value }]) {
    const [part, name] = field.split(/-(.*)/);
    return { ...work, [part]: name ? { ...work[part], [name]: value } : value };
  }

  // Work on the other versions of a lesson or a set.
  function beside() {
    const [family, version] = [(each) => each.split(/[.:]/)[0], (each) => each.split(":")[0]];
    const keys = storedKeys().filter((each) => family(each) === family(key) && version(each) !== version(key));
    return model.get("fields").name ? keys.map((each) => get(`${start}:${each}`)).filter(Boolean) : [];
  }

  function mine() {
    let text = model.get("text");
    if (typed.size) {
      text = attempt(() => JSON.stringify([...typed].reduce(withTyped, JSON.parse(text))), text);
    }
    return { stored: text === null ? seen.stored : text || null, earlier: model.get("earlier") || null };
  }

  function isStale() {
    const there = read();
    return !model.get("bookmark") && there.stored !== null && !same(there, seen) && !same(there, mine());
  }

  function check() {
    if (waiting) return;
    slot.stale = isStale();
    changed();
  }

  function write() {
    if (waiting) return;
    slot.text = mine().stored;
    slot.stale = isStale();
    if (!slot.stale) {
      wanted = mine();
      for (const [part, name] of Object.entries(names)) put(name, wanted[part]);
      seen = read();
      slot.saved = same(seen, wanted);
      if (line && slot.text) line.keep(key, slot.text);
    }
    changed();
  }

  function tell(more) {
    waiting = true;
    seen = read();
    const outside = line && !seen.stored ? get(`${usual}:${ownKey}`) : null;
    model.send({ ...seen, outside, keys: storedKeys(), beside: beside(), ...more });
  }

  // Carry on from the other tab's work. What this tab could not write goes to the kernel, to be set aside.
  function takeUp() {
    if (waiting) return;
    const unsaved = !slot.saved || !same(mine(), wanted ?? seen) ? mine().stored : null;
    typed.clear();
    tell({ take_up: true, unsaved });
  }

  // Words go straight into the stored text, so they are kept even if the kernel never hears of them.
  function type(field, box) {
    typed.set(field, { box, raw: box.value, value: [...box.value].slice(0, model.get("fields")[field]).join("") });
    write();
  }

  model.on("change:text", () => {
    const heard = typed.size ? attempt(() => JSON.parse(model.get("text")), {}) : {};
    for (const [field, { box, raw, value }] of typed) {
      const [part, name] = field.split(/-(.*)/);
      if (((name ? heard[part]?.[name] : heard[part]) ?? "").trim() === value.trim() || !box.isConnected || box.value !== raw) typed.delete(field);
    }
    write();
  });
  model.on("change:earlier", write);
  model.on("change:answers", () => {
    waiting = false;
    write();
  });
  tell({});
  return slot;
}

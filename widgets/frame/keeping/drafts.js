// What is typed and not yet submitted, in the browser's storage. It touches no element, so the tests can run it without
// a browser. A draft is an object with a text for each box. It belongs to one page and, in a live class, to one student.
const DRAFTS = { days: 30, most: 100, longest: 50000, together: 200000 }; // The last two are in characters.
const ANY_DRAFT = /station-lab(-class-\w+)?-draft:/;

// Storage may be blocked or full, and an item damaged.
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

function openDrafts(prefix, storage = () => localStorage) {
  function start() {
    const student = globalThis.stationClass?.student;
    const path = new URLSearchParams(location.search).get("path") ?? location.pathname; // JupyterLite has a `path`.
    const page = path.split("/").pop().replace(/\.\w+$/, "");
    return `${prefix}station-lab${student ? `-class-${student}` : ""}-draft:${page}:`;
  }

  function read(key) {
    const text = storage().getItem(key);
    const { time, boxes } = attempt(() => JSON.parse(text)) ?? {};
    const isFresh = Date.now() - time < DRAFTS.days * 864e5;
    return isFresh && boxes && text.length <= DRAFTS.longest ? { key, time, boxes, size: text.length } : null;
  }

  // Everyone's, since a student who has left will never come to clear theirs.
  function clearOut() {
    const keys = Object.keys(storage()).filter((key) => ANY_DRAFT.test(key));
    const newest = keys.map(read).filter(Boolean).sort((a, b) => b.time - a.time).slice(0, DRAFTS.most);
    let size = 0;
    const staying = new Set(newest.filter((each) => (size += each.size) <= DRAFTS.together).map(({ key }) => key));
    for (const key of keys) if (!staying.has(key)) storage().removeItem(key);
  }

  function recall(name) {
    const boxes = (name && attempt(() => read(start() + name)?.boxes)) || {};
    return Object.fromEntries(Object.entries(boxes).filter(([, text]) => typeof text === "string"));
  }

  // With no boxes, the draft goes.
  function keep(name, boxes) {
    if (!name) return;
    attempt(() => {
      storage().removeItem(start() + name);
      if (Object.keys(boxes).length) storage().setItem(start() + name, JSON.stringify({ time: Date.now(), boxes }));
      clearOut();
    });
  }

  function forgetThisPage() {
    attempt(() => Object.keys(storage()).forEach((key) => key.startsWith(start()) && storage().removeItem(key)));
  }

  return { recall, keep, forgetThisPage };
}

// The browser's half of drafts.Drafting. The widget calls `keep` as it is typed in, and `submit` as it sends that off.
function draftOf(model) {
  const drafts = openDrafts(model.get("prefix"));
  let [submitted, typedSince] = [false, false];
  model.on("msg:custom", ({ accepted }) => {
    if (accepted && !typedSince) drafts.keep(accepted, {});
    if (accepted) submitted = typedSince = false;
  });
  return {
    recall: () => drafts.recall(model.get("draft")),
    keep(boxes) {
      typedSince = submitted;
      drafts.keep(model.get("draft"), boxes);
    },
    submit: () => ([submitted, typedSince] = [true, false]),
  };
}

// The browser's half of kept.KeptSets. An addition's name ends with its place in the queue, and its key.
function initialize({ model }) {
  const names = model.get("names");
  const queue = () => Object.keys(localStorage).filter((name) => name.startsWith(names.waiting)).sort();
  let last = "";

  function taken(shelf) {
    try {
      return JSON.parse(shelf).shelf.taken ?? [];
    } catch {
      return [];
    }
  }

  function read() {
    const found = { shelf: "", waiting: [], last };
    try {
      found.shelf = localStorage.getItem(names.shelf) ?? "";
      const done = taken(found.shelf);
      for (const name of queue()) if (done.includes(name.split(":").pop())) localStorage.removeItem(name);
      found.waiting = queue().map((name) => localStorage.getItem(name)).filter(Boolean);
    } catch {} // Storage may be blocked.
    model.set("found", found);
    model.save_changes();
  }

  model.on("msg:custom", ({ key, text }) => {
    try {
      const place = Number(queue().pop()?.split(":").at(-2) ?? 0) + 1;
      localStorage.setItem(`${names.waiting}${String(place).padStart(9, "0")}:${key}`, text);
    } catch {} // Python will see that it is not there.
    last = key;
    read();
  });
  const stored = ({ key }) => (!key || key === names.shelf || key.startsWith(names.waiting)) && read();
  addEventListener("storage", stored);
  read();
  return () => removeEventListener("storage", stored);
}

export default { initialize };

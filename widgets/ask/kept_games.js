// The browser's half of kept_games.py.
function render({ model }) {
  function read() {
    try {
      model.set("records", model.get("names").flatMap((name) => localStorage.getItem(name) || []));
      model.save_changes();
    } catch {} // Storage may be blocked.
  }
  read();
  addEventListener("focus", read);
  return () => removeEventListener("focus", read);
}

export default { render };

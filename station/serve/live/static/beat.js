// Beat the odds on a student's device. It covers their page, which stays as it was. It follows form.js and line.js.
// A guess waits in the browser's storage until the server answers, so it outlasts a lost line and a reload.
const GUESS = `station-lab-guess-${student}`;
const game = { html: "", dialog: null, sending: false, refusal: "", putAside: false };
const slider = () => game.dialog?.querySelector("[type=range]");

function sendGuess() {
  const guess = recall(GUESS);
  if (guess && !game.sending && state.online) game.sending = send({ kind: "play", ...guess });
}

function hearGame({ html, action, value, why }) {
  if (html) game.html = html;
  if (!action) return;
  const latest = recall(GUESS);
  if (latest?.action === action && latest.value === value) remember(GUESS, null);
  Object.assign(game, { sending: false, refusal: why ? `Your ${value}% did not count. ${why}` : "" });
}

function openGame() {
  const leave = make("button", { onclick: () => (game.putAside = true) && drawGame() }, "Back to my work");
  const note = make("aside", {}, make("p", { role: "alert" }), leave);
  const dialog = (game.dialog = showDialog("Beat the odds", note, make("div", { tabIndex: -1 })));
  dialog.className = "sl-game";
  dialog.lastChild.focus();
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.addEventListener("close", drawGame);
  dialog.addEventListener("change", ({ target }) => {
    remember(GUESS, { action: target.name, value: target.valueAsNumber });
    game.refusal = "";
    drawGame();
  });
}

function gameNote(guess) {
  if (state.online) return game.refusal;
  if (!guess) return "You are offline. Your points are safe, and the game comes back by itself.";
  return `You are offline, so your ${guess.value}% is not in yet. It is sent as soon as the line is back.`;
}

function drawGame() {
  if (state.online) game.putAside = false;
  else game.sending = false;
  sendGuess();
  if (!state.status.playing) Object.assign(game, { html: "", refusal: "" });
  if (!game.html || game.putAside || statusNow().paused) return game.dialog?.close();
  if (!document.body) return;
  if (!game.dialog?.open) openGame();
  const [note, board] = game.dialog.children;
  const [guess, before] = [recall(GUESS), slider()?.name];
  patchChildren(board, make("template", { innerHTML: game.html }).content);
  if (slider() && !slider().matches(":active")) slider().value = guess?.action === slider().name ? guess.value : slider().defaultValue;
  slider()?.dispatchEvent(new Event("input", { bubbles: true }));
  if (slider() && slider().name !== before) slider().focus({ preventScroll: true });
  if (note.dataset.said !== gameNote(guess)) note.firstChild.textContent = note.dataset.said = gameNote(guess);
  [note.hidden, note.lastChild.hidden] = [!gameNote(guess), state.online];
  game.dialog.classList.toggle("sl-unsent", Boolean(guess));
}

// The slider of player.html. It shows what a guess would win while it moves. Its host sends the guess on `change`.
document.addEventListener("input", ({ target }) => {
  const slider = target.closest(".bo-slider");
  if (!slider) return;
  const [guess, prizes] = [target.valueAsNumber, slider.dataset.prizes.split(" ")];
  const figures = { guess, yes: prizes[guess], no: prizes[100 - guess] };
  for (const each of slider.querySelectorAll("[data-shows]")) each.textContent = figures[each.dataset.shows];
});

{
  const setGuess = (range, guess) => {
    range.valueAsNumber = guess;
    for (const kind of ["input", "change"]) range.dispatchEvent(new Event(kind, { bubbles: true }));
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".bo-slider [data-step]");
    const range = button?.closest(".bo-slider").querySelector("[type=range]");
    if (range) setGuess(range, range.valueAsNumber + Number(button.dataset.step));
  });

  // Digits make one number until there is a pause or another key. Enter sends what the slider shows.
  const PAUSE = 2000;
  let [typed, typedAt] = ["", 0];
  document.addEventListener("keydown", ({ key, target, timeStamp, ctrlKey, altKey, metaKey }) => {
    const range = document.querySelector(".bo-slider [type=range]");
    if (!range?.offsetParent || ctrlKey || altKey || metaKey || key === "Shift") return;
    const before = timeStamp - typedAt < PAUSE ? typed : "";
    [typed, typedAt] = ["", timeStamp];
    if (/^[\d.,]$/.test(key)) typed = before + key.replace(",", ".");
    if (key === "Backspace") typed = before.slice(0, -1);
    if (Number(typed) > 100) typed = key;
    const guess = parseFloat(typed);
    if (guess >= 0) setGuess(range, Math.round(guess < 1 ? 100 * guess : guess));
    if (key === "Enter" && !target.matches("button")) setGuess(range, range.valueAsNumber);
  }, true);
}

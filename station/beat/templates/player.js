// The slider of player.html. It shows what a guess would win while it moves. Its host sends the guess on `change`.
document.addEventListener("input", ({ target }) => {
  const slider = target.closest(".bo-slider");
  if (!slider) return;
  const [guess, prizes] = [target.valueAsNumber, slider.dataset.prizes.split(" ")];
  const figures = { guess, yes: prizes[guess], no: prizes[100 - guess] };
  for (const each of slider.querySelectorAll("[data-shows]")) each.textContent = figures[each.dataset.shows];
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".bo-slider [data-step]");
  if (!button) return;
  const range = button.closest(".bo-slider").querySelector("[type=range]");
  range.valueAsNumber += Number(button.dataset.step);
  for (const kind of ["input", "change"]) range.dispatchEvent(new Event(kind, { bubbles: true }));
});

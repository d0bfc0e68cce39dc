// Keeps a prediction's slider and its box alike. Python reads only the box. It needs no widget, so a loading page has it too.
(() => {
  if (window.stationSliders) return;
  window.stationSliders = true;

  // Only to place the slider, which stays put for anything that this cannot read.
  function percentIn(text) {
    const figure = String.raw`\s*(\d*[.,]?\d+)\s*`;
    const [, top, bottom, percent] = text.match(`^${figure}(?:(?:/|in|out of)${figure}|(%))?\\s*$`) ?? [];
    const number = (digits) => Number(digits?.replace(",", "."));
    return top === "50" && bottom === "50" ? 50 : (100 * number(top)) / (bottom ? number(bottom) : percent ? 100 : 1);
  }

  function follow({ target }) {
    const line = target.closest?.(".sl-slide");
    if (!line) return;
    const [slider, box] = line.querySelectorAll("input");
    if (target === slider) box.value = `${slider.value}%`;
    else if (percentIn(box.value) <= 100) slider.value = percentIn(box.value);
  }

  // A tap on the middle, where the slider starts, changes nothing and so would say nothing.
  function tapped({ target }) {
    if (target.matches?.(".sl-slide [type=range]")) target.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", follow, true);
  document.addEventListener("pointerup", tapped, true);
})();

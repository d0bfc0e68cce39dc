// The browser's half of table.scrubber.Scrubber.
function render({ model, el }) {
  el.classList.add("sl-scrubber");
  el.innerHTML = '<label>Step <input type="range" min="0"></label><span aria-hidden="true"></span>';
  const [input, readout] = [el.querySelector("input"), el.querySelector("span")];
  let timer, held;

  function show() {
    const [step, last] = model.get("place");
    input.max = last;
    if (!held) input.value = readout.textContent = step;
  }
  input.oninput = () => {
    readout.textContent = input.value;
    const step = input.valueAsNumber;
    clearTimeout(timer);
    timer = setTimeout(() => model.send({ step }), 15);
  };
  input.onpointerdown = () => (held = true);
  input.onpointerup = input.onpointercancel = () => (held = false);
  model.on("change:place", show);
  show();
}

export default { render };

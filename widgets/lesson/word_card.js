// The browser's half of word_card.py.
const CARD = `<ul tabindex="0"></ul><div><button class="jupyter-button mod-primary" autofocus>Got it</button>
  <button class="jupyter-button">All the words</button></div>`;

function render({ model, el }) {
  const card = Object.assign(document.createElement("dialog"), { className: "sl-word-card", innerHTML: CARD });
  const [list, [done, all]] = [card.querySelector("ul"), card.querySelectorAll("button")];
  card.setAttribute("aria-label", "What it means");
  done.onclick = () => card.close();
  all.onclick = () => model.send({ word: "" });
  card.onclick = (event) => event.target === card && event.detail < 2 && card.close(); // A click beside the card.

  function ask(event) {
    const word = event.target.closest?.("[data-word]");
    if (!word || (event.key && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    model.send({ word: word.dataset.word });
  }

  model.on("msg:custom", ({ html }) => {
    list.innerHTML = html;
    all.hidden = list.children.length > 1;
    if (card.isConnected && !card.open) card.showModal();
    done.focus();
  });
  const listening = new AbortController();
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, ask, { signal: listening.signal });
  el.append(card);
  return () => listening.abort();
}

export default { render };

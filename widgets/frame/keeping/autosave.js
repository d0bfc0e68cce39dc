// The browser's half of autosave.Autosave: what it shows. It follows the other scripts that are named there.
const NOTEBOOK = "#rendered_cells, .jp-NotebookPanel-notebook";

function versionRow(version, filename, bringBack) {
  const when = new Date(version.time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li",
    {},
    element("div", {}, element("strong", {}, version.about), element("small", {}, `${version.why}, ${when}`)),
    button("Bring back", bringBack),
    downloadLink(version.text, filename, "Download"),
  );
}

function showVersions(model, versions) {
  const dialog = element("dialog", { className: "sl-earlier", onclose: () => dialog.remove() });
  function ask(message) {
    model.send(message);
    dialog.close();
  }
  const forget = () => confirm("Delete all the earlier work in this list, for good?") && ask({ forget: true });
  const rows = versions.map((each) => versionRow(each, model.get("filename"), () => ask({ bring_back: each })));
  dialog.append(
    element("h2", {}, "Earlier work"),
    element("p", {}, "These are the last few things that were replaced. Bringing one back loses nothing."),
    element("ul", {}, ...rows),
    element("div", {}, button("Close", () => dialog.close()), button("Delete them all", forget)),
  );
  dialog.setAttribute("aria-label", "Earlier work");
  document.body.append(dialog);
  dialog.showModal();
}

function staleBanner(takeUp) {
  const why = "This tab has stopped, so that it cannot erase the newer work.";
  const buttons = element("div", {}, button("Carry on here, with the newest work", takeUp));
  return alertBanner("sl-other-tab", "This work has been changed in another tab.", why, buttons);
}

// A browser may erase a site's storage unless it is asked not to. Firefox would put that question to the student.
function askToPersist() {
  if (page.askedToPersist || navigator.userAgent.includes("Firefox/")) return;
  page.askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

export default () => {
  const views = new Set();
  let slot, portable; // `portable` is the work as the page's own upload box would take it.

  function initialize({ model }) {
    const offer = lookOut(model);
    const fields = Object.keys(model.get("fields"));
    async function changed() {
      views.forEach(({ draw }) => draw());
      const { text, saved, stale } = slot;
      const coded = fields.length && text?.startsWith("{") ? await resumeCode(text) : text;
      if (text !== slot.text || model.get("bookmark")) return;
      portable = coded;
      if (text && model.get("begun")) askToPersist();
      offer(model.get("key"), { text: coded, filename: model.get("filename"), stored: saved && !stale, fields });
      if (coded !== text && text !== model.get("text")) views.forEach(({ place }) => fillSavers(place(), text, coded));
    }
    function typed({ target }) {
      const field = fields.find((name) => target.closest?.(`.sl-keeps-${name}`));
      if (field && [...views].some(({ place }) => place().contains(target))) slot.type(field, target);
    }
    slot = openSlot(model, () => localStorage, changed);
    const carried = !fields.length && takeCarried(model.get("key"));
    if (carried) model.send({ carried });
    model.on("msg:custom", ({ fresh_start }) => fresh_start && openDrafts(model.get("prefix")).forgetThisPage());
    addEventListener("storage", slot.check);
    document.addEventListener("input", typed, true);
    return () => {
      if (!model.get("has_server")) offer(model.get("key"), {}); // The site has gone on to another page.
      removeEventListener("storage", slot.check);
      document.removeEventListener("input", typed, true);
    };
  }

  function render({ model, el }) {
    const [warnings, opener] = [element("div", {}), button("", () => showVersions(model, versions))];
    let versions, stopped, warned;
    const place = () => el.closest(NOTEBOOK) ?? el;

    function stop(stale) {
      if (stale && !stopped && el.isConnected) {
        stopped = { notebook: place(), banner: staleBanner(slot.takeUp) };
        stopped.notebook.inert = true;
        stopped.notebook.after(stopped.banner);
      } else if (!stale && stopped) {
        stopped.notebook.inert = false;
        stopped.banner.remove();
        stopped = null;
      }
    }

    function warn() {
      const problem = model.get("problem");
      if (warned === `${problem} ${slot.saved}`) return; // Replacing a link under the pointer would lose its click.
      warned = `${problem} ${slot.saved}`;
      warnings.replaceChildren();
      if (problem) {
        const link = downloadLink(model.get("unread"), model.get("filename"));
        warnings.append(element("p", {}, `Your saved work could not be brought back. ${problem} `, link));
      }
      if (!slot.saved && !model.get("bookmark")) {
        warnings.append(element("p", {}, "This browser is not saving your work. Download it before you leave."));
      }
    }

    function draw() {
      versions = JSON.parse(model.get("earlier") || "{}").versions ?? [];
      const label = `Earlier work (${versions.length})`;
      if (opener.dataset.label !== label) opener.textContent = opener.dataset.label = label;
      opener.hidden = !versions.length;
      warn();
      stop(slot.stale);
      el.dataset.settled = model.get("settled");
    }

    // Only a page of this server can frame a lesson on Voila, and so its own tab has the same storage.
    function address() {
      const isLesson = Object.keys(model.get("fields")).length > 0;
      const carries = model.get("begun") && !(isLesson && model.get("has_server"));
      return addressWith(model.get("key"), carries && portable, isLesson);
    }

    const view = { draw, place };
    const [ownTab, stopWatching] = isFramed() && !model.get("bookmark") ? wayOut(address) : [];
    opener.className = "jupyter-button";
    el.classList.add("sl-keeper");
    el.append(opener, ownTab ?? "", warnings);
    views.add(view);
    model.on("change:problem", draw);
    draw();
    return () => {
      stop(false);
      stopWatching?.();
      views.delete(view);
    };
  }

  return { initialize, render };
};

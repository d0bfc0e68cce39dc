// The browser's half of keeper.py. Every keeper on a page loads its own copy, so what they share is on `window`.
const page = (window.stationLab ??= { kernels: new Map(), banner: null });

const CHECK_EVERY_MS = 4000;
const PATIENCE_MS = 30000; // Twice over, before a server is said not to answer.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);

function downloadLink(text, filename) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  return element("a", { href, download: filename }, `Download ${filename}`);
}

// Storage may be blocked or full.
const slot = (model) => `station-lab:${model.get("key")}`;

function read(model) {
  try {
    return localStorage.getItem(slot(model));
  } catch {
    return null;
  }
}

function write(model, text) {
  try {
    if (text) localStorage.setItem(slot(model), text);
    else localStorage.removeItem(slot(model));
    return read(model) === (text || null);
  } catch {
    return false;
  }
}

// The banner.
function advice(gone, watch) {
  const inVoila = Boolean(document.body.dataset.voila);
  if (gone === "kernel") {
    const cure = inVoila ? "Press Reload to carry on." : "Choose Run, then Run All Cells, to carry on.";
    return ["This page has stopped working.", cure];
  }
  if (gone === "answer") {
    return ["The server is not answering.", "It may only be busy, so wait a minute before you press Reload."];
  }
  const cure = watch.onBinder
    ? "Binder stops after ten idle minutes. Open your Binder link again to get a new server."
    : "Check your connection, and that Station Lab is still running. Then press Reload.";
  return ["The server has gone.", cure];
}

function offer({ text, filename }) {
  const box = element("textarea", { value: text, readOnly: true, rows: 1, ariaLabel: `Text of ${filename}` });
  const copy = button("Copy", () => {
    box.select(); // The newer clipboard API needs https, which a classroom server does not have.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  return element("div", {}, box, copy, downloadLink(text, filename));
}

function showBanner(gone, watch) {
  if (watch.gone === gone) return;
  watch.gone = gone;
  hideBanner();
  const [what, cure] = advice(gone, watch);
  const work = [...watch.work.values()].filter(({ text }) => text);
  const safe = work.every(({ stored }) => stored) && !(gone !== "kernel" && watch.onBinder);
  const note = safe
    ? "Your work is saved in this browser and comes back at this address. To continue elsewhere, take it with you:"
    : "First copy or download your work, so that you can load it again:";
  page.banner = element(
    "div",
    { className: "sl-banner", role: "alert" },
    element("p", {}, element("strong", {}, what), ` ${cure}`),
    ...(work.length ? [element("p", {}, note), ...work.map(offer)] : []),
    element("div", {}, button("Reload", () => location.reload()), button("Hide this", hideBanner)),
  );
  document.body.append(page.banner);
}

function hideBanner() {
  page.banner?.remove();
  page.banner = null;
}

// Ask the server, not the kernel: a busy kernel cannot answer, and asking it would keep a Binder alive for ever.
async function whatHasGone(kernel) {
  const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}?no_track_activity=1`;
  const { token } = kernel.serverSettings;
  const headers = token ? { Authorization: `token ${token}` } : {};
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(address, { headers, signal, cache: "no-store", redirect: "error" });
    if (reply.ok) return (await reply.json()).execution_state === "dead" ? "kernel" : null;
    return reply.status === 404 && (await reply.text()).includes(kernel.id) ? "kernel" : "server";
  } catch (error) {
    return error.name === "TimeoutError" ? "answer" : "server";
  }
}

function watchKernel(kernel) {
  const watch = { work: new Map(), gone: null, died: false };
  kernel.statusChanged.connect((_, status) => {
    // Jupyter starts a new, empty kernel in place of one that died, and the widgets do not work on that.
    if (status !== "autorestarting") return;
    watch.died = true;
    showBanner("kernel", watch);
  });
  let last = null;
  async function check() {
    if (kernel.isDisposed && !document.body.dataset.voila) return; // The notebook was closed in JupyterLab.
    const gone = (await whatHasGone(kernel)) ?? (watch.died || kernel.isDisposed ? "kernel" : null);
    if (gone && gone === last) showBanner(gone, watch); // Once may be a hiccup.
    if (!gone && kernel.connectionStatus === "disconnected") kernel.reconnect().catch(() => {});
    if (!gone && kernel.connectionStatus === "connected") recover(watch);
    last = gone;
    setTimeout(check, gone && !watch.gone ? 1000 : CHECK_EVERY_MS);
  }
  setTimeout(check, CHECK_EVERY_MS);
  return watch;
}

function recover(watch) {
  if (watch.gone) hideBanner();
  Object.assign(watch, { gone: null, died: false });
}

export default () => {
  const work = { text: null, filename: "", stored: true };
  let found = null; // What was in storage when the page opened.
  const views = new Set();

  function initialize({ model }) {
    const kernel = model.widget_manager?.kernel;
    if (kernel && !page.kernels.has(kernel)) page.kernels.set(kernel, watchKernel(kernel));
    const watch = page.kernels.get(kernel);
    if (watch) {
      watch.onBinder = model.get("on_binder");
      recover(watch); // A new widget is proof of a working kernel.
    }
    if (model.get("key") === undefined) return; // Only a lookout.

    work.text = found = read(model);
    work.filename = model.get("filename");
    watch?.work.set(model.get("key"), work);
    function store() {
      if (model.get("settled") && model.get("text") !== null) {
        work.text = model.get("text");
        work.stored = write(model, work.text);
      }
      views.forEach((draw) => draw());
    }
    for (const name of ["text", "settled", "problem"]) model.on(`change:${name}`, store);
    if (model.get("settled")) store();
    else model.send({ stored: found });
  }

  function render({ model, el }) {
    function draw() {
      const warnings = [];
      if (model.get("problem") && found) {
        const why = `Your saved work could not be brought back. ${model.get("problem")} `;
        warnings.push(element("p", {}, why, downloadLink(found, work.filename)));
      }
      if (!work.stored) {
        warnings.push(element("p", {}, "This browser is not saving your work. Download it before you leave."));
      }
      el.replaceChildren(...warnings);
      el.dataset.settled = model.get("settled") ?? true;
    }
    el.classList.add("sl-keeper");
    views.add(draw);
    draw();
    return () => views.delete(draw);
  }

  return { initialize, render };
};

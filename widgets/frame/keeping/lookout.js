// The browser's half of autosave.Lookout. Every widget loads its own copy, so what they share is on `window`.
const page = (window.stationLab ??= { kernels: new Map(), banner: null });

const CHECK_EVERY_MS = 4000;
const PATIENCE_MS = 30000; // Twice over, before a server is said not to answer.
const IDLE_AFTER_MS = 60000;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);

function downloadLink(text, filename, label = `Download ${filename}`) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  return element("a", { href, download: filename }, label);
}

function alertBanner(kind, news, cure, ...parts) {
  const words = element("p", {}, element("strong", {}, news), ` ${cure}`);
  const banner = element("div", { className: `sl-banner ${kind}` }, words, ...parts);
  banner.setAttribute("role", "alert");
  return banner;
}

function advice({ gone, hasServer, onBinder }) {
  const inApp = document.body.classList.contains("sl-page");
  if (gone === "kernel") {
    const cure = inApp ? "Press Reload to carry on." : "Choose Run, then Run All Cells, to carry on.";
    return ["This page has stopped working.", cure];
  }
  if (gone === "answer") {
    const what = hasServer ? "The server" : "This page";
    return [`${what} is not answering.`, "It may only be busy, so wait a minute before you press Reload."];
  }
  if (window.stationClass?.student) return ["The server has gone.", "This page comes back by itself when it is back."];
  const cure = onBinder
    ? "Binder stops after ten idle minutes. Open your Binder link again to get a new server."
    : "Check your connection, and that Station Lab is still running. Then press Reload.";
  return ["The server has gone.", cure];
}

function copier(text, ariaLabel) {
  const box = element("textarea", { value: text, readOnly: true, rows: 1, ariaLabel });
  const copy = button("Copy", () => {
    box.select(); // The newer clipboard API needs https, which a classroom server does not have.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  return [box, copy];
}

const offer = ({ text, filename }) => element("div", {}, ...copier(text, `Text of ${filename}`), downloadLink(text, filename));

function showBanner(gone, watch) {
  if (watch.gone === gone) return;
  watch.gone = gone;
  drawBanner(watch);
}

function drawBanner(watch) {
  hideBanner();
  const work = [...watch.work.values()].filter(({ text }) => text);
  const safe = work.every(({ stored }) => stored) && !(watch.gone !== "kernel" && watch.onBinder);
  const fields = [...new Set(work.flatMap(({ fields }) => fields.map((each) => each.replace(/-.*/, " answer"))))].join(" and ");
  const note = [
    safe && "Your work is saved in this browser for now, at this address.",
    fields ? `From now on, only what you type as your ${fields} is added.` : "Nothing that you do now is added.",
    safe ? "To be sure of it, or to continue elsewhere, take it with you:" : "Copy or download your work, so that you can load it again:",
  ].filter(Boolean).join(" ");
  const offers = work.length ? [element("p", {}, note), ...work.map(offer)] : [];
  const buttons = element("div", {}, button("Reload", () => location.reload()), button("Hide this", hideBanner));
  page.banner = alertBanner("", ...advice(watch), ...offers, buttons);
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

// Python runs in the browser, so there is nobody to ask. The site's own kernel says when it is "stalled".
function watchWorker(kernel) {
  const watch = { work: new Map(), gone: null };
  kernel.statusChanged.connect((_, status) => {
    if (status === "dead" && !kernel.isDisposed) showBanner("kernel", watch);
    else if (status === "stalled") showBanner("answer", watch);
    else if (watch.gone === "answer") recover(watch);
  });
  return watch;
}

function watchKernel(kernel) {
  const watch = { work: new Map(), gone: null, died: false, hasServer: true };
  kernel.statusChanged.connect((_, status) => {
    // Jupyter starts a new, empty kernel in place of one that died, and the widgets do not work on that.
    if (status !== "autorestarting") return;
    watch.died = true;
    showBanner("kernel", watch);
  });
  let used = Date.now();
  for (const kind of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(kind, () => (used = Date.now()), { capture: true, passive: true });
  }
  let last = null;
  async function check() {
    if (kernel.isDisposed && !document.body.dataset.voila) return; // The notebook was closed in JupyterLab.
    // JupyterHub's proxy counts every answer as activity, so a page that nobody is using asks only if in doubt.
    const noDoubt = watch.gone === "kernel" || (!last && kernel.connectionStatus === "connected");
    if (noDoubt && Date.now() - used > IDLE_AFTER_MS) return setTimeout(check, 1000);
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

// Starts watching a widget's kernel. Returns a function that tells the banner what work to offer.
function lookOut(model) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel) return () => {};
  if (!page.kernels.has(kernel)) page.kernels.set(kernel, (model.get("has_server") ? watchKernel : watchWorker)(kernel));
  const watch = page.kernels.get(kernel);
  watch.onBinder = model.get("on_binder");
  recover(watch); // A new widget is proof of a working kernel.
  return (key, work) => {
    watch.work.set(key, work);
    if (watch.gone && page.banner) drawBanner(watch);
  };
}

let parsed = false;
const pageConfig = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

// A room gives away the place of a page that is silent for a minute, and on slow Wi-Fi loading may take longer.
const stillLoading = setInterval(() => {
  const { baseUrl, kernelId } = pageConfig();
  if (kernelId) fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).catch(() => {});
}, 10000);
setTimeout(() => clearInterval(stillLoading), 300000);

// Keep the loading message up until the widgets are drawn, so that the page does not arrive in pieces.
addEventListener("DOMContentLoaded", () => {
  parsed = true;
  const wanted = [...document.querySelectorAll('script[type="application/vnd.voila.cell-output+json"]')].filter(
    (output) => output.textContent.includes("application/vnd.jupyter.widget-view+json"),
  ).length;
  const giveUp = Date.now() + 60000;
  const timer = setInterval(() => {
    const drawn = document.querySelectorAll(".jp-OutputArea-output:not(.jp-OutputArea-output *) > .lm-Widget").length;
    const ready = window.themeLoaded && drawn >= wanted;
    if (ready) clearInterval(stillLoading);
    if (ready || Date.now() > giveUp) {
      clearInterval(timer);
      document.getElementById("sl-loading").remove();
    }
  }, 50);
});

// Voila shuts down a page's kernel on "beforeunload", which phones do not send.
addEventListener("pagehide", () => {
  if (!parsed) return; // The server is still running the cells, and tidies up after them.
  const config = pageConfig();
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  if (config.kernelId) navigator.sendBeacon(`${config.baseUrl}voila/api/shutdown/${config.kernelId}`, form);
});

// The Back button may bring a page out of the browser's memory, with its kernel gone.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Voila does not start if the browser's storage is blocked or full, so it gets one that fails in silence.
try {
  localStorage.setItem("station-lab-probe", "x".repeat(2000));
  localStorage.removeItem("station-lab-probe");
} catch {
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };
  const real = attempt(() => localStorage);
  const quiet = (method) => [method, (...words) => attempt(() => real[method](...words))];
  const value = Object.fromEntries(["getItem", "setItem", "removeItem"].map(quiet));
  Object.defineProperty(window, "localStorage", { value });
}

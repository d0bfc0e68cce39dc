// Runs first on every page, in Voila and in JupyterLab. This part must run in any browser, hence its old style.
(function () {
  var recent = false;
  try {
    new RegExp("(?<=a)b"); // Safari 16.4
    recent = CSS.supports("grid-template-columns", "subgrid"); // Chrome 117
    recent = recent && CSS.supports("selector(:has(a))"); // Firefox 121
  } catch (error) {}
  if (recent) return;
  var note = document.createElement("div");
  note.setAttribute("role", "alert");
  note.style.cssText =
    "position:fixed;top:0;left:0;right:0;z-index:100000;padding:14px 16px;border-bottom:3px solid #b26a00;" +
    "background:#fff4dc;color:#1b2340;font:17px/1.4 sans-serif";
  note.innerHTML =
    "<b>This browser is too old for Station Lab,</b> so the page may not work. Update it, or use another device. " +
    "You need at least Safari 16.4 (iOS 16.4 on an iPad or iPhone), Chrome or Edge 117, or Firefox 121. " +
    '<button type="button" style="min-height:44px;padding:0 14px;font:inherit">Try anyway</button>';
  note.lastChild.onclick = function () {
    note.parentNode.removeChild(note);
  };
  document.documentElement.appendChild(note);
})();

// What anywidget and JupyterLab use that those browsers lack.
if (window.AbortSignal && !AbortSignal.any) {
  AbortSignal.any = function (signals) {
    var joined = new AbortController();
    Array.from(signals).forEach(function (signal) {
      function follow() {
        joined.abort(signal.reason);
      }
      if (signal.aborted) follow();
      else signal.addEventListener("abort", follow, { signal: joined.signal });
    });
    return joined.signal;
  };
}
if (!Element.prototype.checkVisibility) {
  Element.prototype.checkVisibility = function () {
    return this.getClientRects().length > 0;
  };
}

// anywidget gives each widget exactly two seconds to load, and then fails. A slow or busy device needs longer.
if (window.AbortSignal && AbortSignal.timeout) {
  AbortSignal.timeout = (function (timeout) {
    return function (milliseconds) {
      return timeout.call(AbortSignal, milliseconds === 2000 ? 300000 : milliseconds);
    };
  })(AbortSignal.timeout);
}

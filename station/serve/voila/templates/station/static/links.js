// What a teacher's link says stays with the student from page to page, in Voila and on the site alike.
// A link gets it just before use, since links come from Python, from Markdown, and from pages with no Python at all.
(function () {
  var CARRIED = ["code", "mystery"];
  var PAGE = /[^/]+\.(html|ipynb)$/;

  function carry(event) {
    var link = event.target.closest && event.target.closest("a[href]:not([download])");
    if (!link || link.origin !== location.origin || !PAGE.test(link.pathname)) return;
    if (link.pathname.replace(PAGE, "") !== location.pathname.replace(PAGE, "") || link.hash) return;
    var here = new URLSearchParams(location.search);
    var there = new URLSearchParams(link.search);
    var missing = CARRIED.filter(function (name) {
      return here.get(name) && !there.has(name);
    });
    missing.forEach(function (name) {
      there.set(name, here.get(name));
    });
    if (missing.length) link.search = there.toString();
  }

  ["pointerdown", "focusin", "click"].forEach(function (kind) {
    addEventListener(kind, carry, true);
  });
})();

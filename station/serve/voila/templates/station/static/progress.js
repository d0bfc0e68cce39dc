// <sl-course>, around the home page's lessons: it marks those that this browser has finished or begun, and the next one.
// It is a script of the page's own, since the home page has no Python on the site.
(function () {
  // The work on each lesson, by number: the furthest, if there is some under several class codes or versions.
  function keptWork(prefix) {
    var student = window.stationClass && stationClass.student;
    var start = prefix + "station-lab" + (student ? "-class-" + student : "") + ":lesson-";
    var code = new URLSearchParams(location.search).get("code");
    var found = {};
    Object.keys(localStorage).forEach(function (key) {
      if (key.indexOf(start)) return;
      try {
        var work = JSON.parse(localStorage.getItem(key));
      } catch (error) {}
      if (!work || (code && !student && String(work.code).toUpperCase() !== code.trim().toUpperCase())) return;
      var number = parseInt(key.slice(start.length));
      var reach = reachOf(work);
      if (reach > (found[number] ? found[number].reach : 0)) found[number] = { reach: reach, work: work };
    });
    return found;
  }

  // 2 is finished: the student has done some practice or writing, and come to the step where work is handed in.
  function reachOf(work) {
    var opened = Array.isArray(work.opened) ? work.opened : [];
    if (opened.indexOf("finish") >= 0 && (work.answers || work.explanation || work.written)) return 2;
    return work.predictions || work.hands || opened.length ? 1 : 0;
  }

  // A link leads back to the very work that was found, and on to the next lesson with its class code.
  function carry(link, name, value) {
    var there = new URLSearchParams(link.search);
    if (value && !there.has(name)) there.set(name, value);
    link.search = there.toString();
  }

  function show(course) {
    var kept = keptWork(course.dataset.keptBy === "site" ? location.pathname.replace(/^\/[^/]*$|[^/]*$/, "") : "");
    var next, code;
    course.querySelectorAll(".sl-unit").forEach(function (unit) {
      var tiles = Array.from(unit.querySelectorAll("[data-lesson]"));
      var last = -1;
      tiles.forEach(function (tile, place) {
        var found = kept[tile.dataset.lesson];
        tile.dataset.state = !found ? "" : found.reach > 1 ? "finished" : "begun";
        if (!found) return;
        last = place;
        code = found.work.code === course.dataset.usualCode ? "" : found.work.code;
        carry(tile, "code", code);
        carry(tile, "mine", found.work.definition);
      });
      // The furthest one begun, or the one after it, or one that was skipped. After a whole unit, the next unit's first.
      var order = tiles.slice(Math.max(last, 0)).concat(tiles);
      var open = order.find(function (tile) {
        return tile.dataset.state !== "finished";
      });
      if (last >= 0 || !next) next = open;
    });
    if (!next) return;
    if (!next.dataset.state) carry(next, "code", code);
    next.dataset.state = next.dataset.state ? "carry-on" : Object.keys(kept).length ? "next" : "start";
  }

  function showAll() {
    try {
      document.querySelectorAll("sl-course").forEach(show);
    } catch (error) {} // Storage may be blocked. The lessons are then simply listed.
  }

  customElements.define(
    "sl-course",
    class extends HTMLElement {
      connectedCallback() {
        showAll();
      }
    },
  );
  ["DOMContentLoaded", "pageshow", "storage"].forEach(function (kind) {
    addEventListener(kind, showAll);
  });
})();

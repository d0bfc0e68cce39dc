// A lesson's still page has its usual words. It must not show if the link, or the work in it, has a teacher's own.
// This runs before the page is first drawn, in any browser. Work of formats 1 to 3 holds no changes.
function stationMindOwnWords() {
  var hasChanges = /[?&]mine=[^&]/.test(location.search) || /^#work=SL(?![1-3]-)\d/i.test(location.hash);
  if (hasChanges && /lesson-\d+(\.html)?$/.test(location.pathname)) document.documentElement.setAttribute("data-own-words", "");
  else document.documentElement.removeAttribute("data-own-words");
}
stationMindOwnWords();

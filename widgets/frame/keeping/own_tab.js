// The way out of another site's frame, which has a storage of its own and may block downloads and pop-ups without a
// word. It follows lookout.js.
const LONGEST_ADDRESS = 1000000; // What Firefox opens.
const isFramed = () => window.top !== window.self && document.body.classList.contains("sl-page");

// This page's address, with the work in its fragment, which browsers send to no server. A lesson's is a hand-in link.
function addressWith(key, text, isLesson) {
  const address = new URL(location);
  address.hash = !text ? "" : isLesson ? `work=${text}` : new URLSearchParams({ carry: key, text });
  return address.href;
}

// The work that such an address has brought for this key. It leaves the address, so that a reload does not bring it again.
function takeCarried(key) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (fragment.get("carry") !== key) return null;
  history.replaceState(history.state, "", location.href.split("#")[0]);
  return fragment.get("text");
}

function showWayOut(news, advice, ...more) {
  document.querySelector(".sl-own-tab")?.remove();
  const buttons = element("div", {}, ...more, button("Close", () => banner.remove()));
  const banner = alertBanner("sl-own-tab", news, advice, buttons);
  document.body.append(banner);
}

// A tab that a sandboxed frame opens may be sandboxed too, so the link is always offered as well.
function openOwnTab(address) {
  if (address.length > LONGEST_ADDRESS) {
    return showWayOut("This work is too large for a link.", "Download it, and open the file in another tab.");
  }
  const tab = window.open(address);
  if (tab) tab.opener = null;
  const paste = "copy this link and paste it into a new tab.";
  const words = tab
    ? ["Carry on in the new tab.", `What you do there will not show here. If downloads fail there too, ${paste}`]
    : ["A new tab was blocked.", `To take your work with you, ${paste}`];
  showWayOut(...words, ...copier(address, "Link to this work"));
}

// The button, and a function that stops it from watching for downloads.
function wayOut(address) {
  const opener = () => button("Open in its own tab", () => openOwnTab(address()));
  function downloading({ target }) {
    if (!target.closest?.("a[download]")) return;
    showWayOut("No file?", "This page is inside another site, which may block downloads.", opener());
  }
  addEventListener("click", downloading);
  return [Object.assign(opener(), { className: "jupyter-button sl-way-out" }), () => removeEventListener("click", downloading)];
}

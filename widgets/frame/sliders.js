// An ipywidgets slider has no name for a screen reader, and one over a list of values tells only its place in the list.
function nameSliders() {
  const handles = document.getElementsByClassName("noUi-handle");
  const set = (handle, name, text) => text && handle.getAttribute(name) !== text && handle.setAttribute(name, text);

  function name() {
    for (const handle of handles) {
      const slider = handle.closest(".sl .widget-slider");
      if (!slider) continue;
      const words = (part) => slider.querySelector(part)?.textContent.trim() ?? "";
      const isRange = slider.querySelector(".noUi-handle-upper");
      const end = !isRange ? "" : handle.matches(".noUi-handle-upper") ? " to" : " from";
      set(handle, "aria-label", words(".widget-label") + end);
      if (!isRange && slider.querySelector(".widget-readout")?.style.display !== "none") {
        set(handle, "aria-valuetext", words(".widget-readout"));
      }
    }
  }

  name();
  new MutationObserver(name).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-valuetext"] });
}

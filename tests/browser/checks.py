"""What a page must be to those who look at it, or listen to it."""

from axe_playwright_python.base import AXE_SCRIPT


def serious_faults(page, within=None):
    """What axe-core finds serious or critical, in the page or `within` a selector; and whatever is `unseen`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN_AXE, within) + unseen(page)


# A fault has the impact of its rule, so the lesser rules need not run. Only `_audit` tells a rule's impact.
_RUN_AXE = """async (within) => {
  const lesser = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run(within ?? document, { rules, resultTypes: ["violations"], selectors: false });
  return violations.map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def unseen(page):
    """What takes up room on the page and yet cannot be seen, once each animation that has an end has ended."""
    return page.evaluate(
        """async () => {
          const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 1e4);
          await Promise.allSettled(ending.map((each) => each.finished));
          const shows = (each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true });
          const hasWords = (each) => !each.children.length && each.textContent.trim();
          const all = [...document.querySelectorAll("#rendered_cells *")];
          const hidden = all.filter((each) => each.checkVisibility() && !shows(each));
          const waits = (each) => each.matches(".sl-table :disabled, .sl-table :disabled *"); // It keeps its place.
          const matters = (each) => each.matches("svg, canvas, .sl-chip") || (hasWords(each) && !waits(each));
          return hidden.filter(matters).map((each) => each.outerHTML.slice(0, 120));
        }"""
    )

"""Where a student is in a lesson: the step's title, and the bar with Back, the steps and Next."""

from collections.abc import Collection, Sequence
from html import escape

import anywidget
import traitlets

from station.formats.notebook import Part
from widgets.frame.assets import script


class StepTitle(anywidget.AnyWidget):
    """A heading. When `turns` goes up, the page goes to its top and the keyboard and screen readers start here."""

    _esm = script("lesson/step_title")
    text = traitlets.Unicode().tag(sync=True)
    turns = traitlets.Int().tag(sync=True)


def rail_html(
    steps: Sequence[Part], at: int, reach: int, opened: Collection[str], core: int, why_not: str, held: bool
) -> str:
    """Steps up to `reach` can be opened. The first `core` are the lesson, and the rest go further.

    A button's action ends in the step that it leads to, so a repeated click leads nowhere new.
    """

    def button(kind: str, index: int, words: str, classes: str = "", about: str = "") -> str:
        off = "" if 0 <= index <= reach else " disabled"
        return f'<button class="{classes}" data-action="{kind} {index}" {about}{off}>{words}</button>'

    def dot(index: int, step: Part) -> str:
        label = escape(f"Step {index + 1}: {step.title}")
        about = f'title="{label}" aria-label="{label}"'
        if index == at:
            about += ' aria-current="step"'
        classes = "sl-seen" if step.name in opened else ""
        if index >= core:
            classes += " sl-extra"
        return f"<li>{button('step', index, str(index + 1) if index < core else '+', classes, about)}</li>"

    place = f"Step {at + 1} of {core}" if at < core else f"Extra {at - core + 1} of {len(steps) - core}"
    if held:
        place, why_not = f"Held at step {at + 1}", why_not or "Your teacher is holding the class here."
    coming = f"Next: {steps[at + 1].title}" if at + 1 < len(steps) else "This is the last step."
    return (
        f'<nav aria-label="Steps">{button("back", at - 1, "◀ Back", "jupyter-button")}'
        f"<ol>{''.join(dot(*each) for each in enumerate(steps))}</ol>"
        f'<div class="sl-place">{place}<progress max="{core}" value="{at + 1}" aria-hidden="true"></progress></div>'
        f'<span class="sl-muted sl-coming">{escape(why_not or coming)}</span>'
        f"{button('next', at + 1, 'Next ▶', 'jupyter-button mod-primary')}</nav>"
    )

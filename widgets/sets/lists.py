"""The builder's two lists: the sets to choose from, and the problems of the one in hand."""

from functools import cache
from html import escape

from station.course.sets.drafts import ProblemDraft, SetDraft
from station.course.sets.problem_set import LONGEST_TITLE
from station.course.sets.problems import LONGEST_STORY
from station.course.sets.set_file import read_table
from station.course.sets.shelf import Shelf
from station.drawing import form
from station.formats.resources import SEEDS
from station.pages import ASK
from station.words import how_many
from widgets.frame.host import host
from widgets.sets.preview import preview, versions
from widgets.sets.problem_form import SORTS, ProblemForm, labelled

_HOW = "Build a question on Ask, and press <b>Add to a set</b>. Its answer, slips and working are found for you."


@cache
def ready_sets() -> dict[str, bytes]:
    """The shipped files, by title. To check their problems would hold up the page."""
    files = [path.read_bytes() for path in sorted((SEEDS / "sets").glob("*.toml"))]
    return {read_table(data)["title"]: data for data in files}


def sets_html(shelf: Shelf) -> str:
    kept = ""
    for each in shelf.sets:
        about = how_many(len(each.problems), "problem")
        if sum(other.id == each.id for other in shelf.sets) > 1:
            about += f", version {each.version or 'unfinished'}"
        remove = form.button(f"remove-set:{each.key}:", "Remove", f"Remove {each.title}")
        tile = _tile(f"open:{each.key}:", each.title or "No title", about)
        kept += f'<li data-key="{escape(each.key)}">{tile}{remove}</li>'
    ready = "".join(f"<li>{_tile(f'ready::{title}', title, '')}</li>" for title in ready_sets())
    return (
        f"<h2>Your sets</h2><p>{_HOW}</p>"
        f'<div class="sl-set-line">{_ask_link("Ask a question")}{form.button("new::", "Start an empty set")}</div>'
        f'<ul class="sl-set-tiles">{kept}</ul><h2>Or start from a ready set</h2><ul class="sl-set-tiles">{ready}</ul>'
    )


def writing_html(draft: SetDraft, place: int) -> str:
    """With the problem at this place open."""
    title = form.text_box(f"title:{draft.key}:", "Title", draft.title, LONGEST_TITLE)
    intro = form.text_area(
        f"intro:{draft.key}:", "Words at the top", draft.intro, LONGEST_STORY, 1, "Words at the top, if any"
    )
    entries = "".join(_entry(each, n + 1, n == place) for n, each in enumerate(draft.problems))
    adding = "".join(
        form.button(
            f"add::{sort}", f"+ {name.removesuffix(' question')}", f"Add a {name.lower()}", enabled=not draft.is_full
        )
        for sort, name in SORTS.items()
        if sort != "ask"
    )
    side = (
        f'<div class="sl-set-side">{labelled("Title", title)}{intro}<ol>{entries}</ol>'
        f'<div class="sl-set-adding">{_ask_link("+ From Ask")}{adding}</div></div>'
    )
    if not draft.problems:
        return f'{side}<section data-key="none"><h2>No problems yet</h2><p>{_HOW}</p></section>'
    problem = draft.problems[place]
    tools = (
        form.button(f"move:{problem.key}:-1", "↑ Up", "Move up", enabled=place > 0)
        + form.button(f"move:{problem.key}:1", "↓ Down", "Move down", enabled=place + 1 < len(draft.problems))
        + form.button(f"duplicate:{problem.key}:", "Duplicate", enabled=not draft.is_full)
        + form.button(f"remove:{problem.key}:", "Remove")
    )
    return (
        f'{side}<section class="sl-set-problem">'
        f'<header><h2 tabindex="-1">Problem {place + 1}</h2>{tools}</header>'
        f'<div class="sl-set-form" data-key="{escape(problem.key)}">{ProblemForm(problem).html()}</div>'
        f'<div class="sl-set-preview" data-key="preview">{preview(problem, place + 1)}</div>'
        f'<div class="sl-set-versions" data-key="versions">{versions(problem, place + 1)}</div></section>'
    )


def _entry(problem: ProblemDraft, number: int, is_open: bool) -> str:
    words = problem.story.text or (str(problem.question) if problem.code else SORTS[problem.sort])
    flag = "<em>to mend</em>" if problem.fault else "<small>varies</small>" if problem.vary else ""
    key, current = escape(problem.key), ' aria-current="true"' if is_open else ""
    inside = f"<i>{number}</i> <span>{escape(words[:100])}</span> {flag}"
    return f'<li data-key="{key}"><button data-action="show:{key}:"{current}>{inside}</button></li>'


def _tile(action: str, title: str, about: str) -> str:
    inside = f"<b>{escape(title)}</b> <span>{about}</span>"
    return f'<button class="sl-set-tile" data-action="{escape(action)}">{inside}</button>'


def _ask_link(words: str) -> str:
    return f'<a class="sl-button" href="{escape(host().href(ASK))}">{words}</a>' if host().offers(ASK) else ""

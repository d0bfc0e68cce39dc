"""The HTML of the lesson editor: the list of steps, and a form for whichever is chosen."""

from collections.abc import Iterator, Mapping
from html import escape

from station.course.mine import ChangedLesson
from station.course.mine.changed_lesson import MOST_COLOURS, MOST_OF_A_COLOUR, must_stay
from station.course.mine.wordings import LONGEST_TITLE, TITLE, Wording
from station.course.sets import ProblemSet
from station.course.sets.problems import LONGEST_STORY
from station.drawing import form
from station.formats.notebook import Part
from station.words import how_many
from widgets.frame import markup
from widgets.frame.maths import mathml

WHOLE, OPENING = "+whole", "+open"  # The entries of the list that are no steps. No step's name has a plus.
COLOURS = ("red", "orange", "yellow", "green", "blue", "brown", "purple", "pink", "white", "black")
_LINE = 90  # About how many characters fit across a box.


def step_list(change: ChangedLesson, steps: list[Part], at: str, has_bag: bool) -> str:
    def entry(name: str, words: str, is_changed: bool, tick: str = "<span></span>", is_hidden: bool = False) -> str:
        mark = " <small>changed</small>" if is_changed else ""
        text = f"<s>{escape(words)}</s>" if is_hidden else escape(words)
        here = ' aria-current="true"' if name == at else ""
        return f'<div data-key="{name}"{here}>{tick}<button data-action="go {name}">{text}{mark}</button></div>'

    entries = [entry(WHOLE, "Title and bag" if has_bag else "Title", bool(change.title or change.bag))]
    for step in steps:
        title = change.words.get(step.name, {}).get(TITLE, step.title)
        is_changed = step.name in change.words or (step.uses("lesson.practise") and change.practice is not None)
        if must_stay(step):
            entries.append(entry(step.name, title, is_changed))
        else:
            is_hidden = step.name in change.hidden
            tick = form.tick(f"show {step.name}", f"Show the step {title}", not is_hidden)
            entries.append(entry(step.name, title, is_changed, f"<label>{tick}</label>", is_hidden))
    return "".join([*entries, entry(OPENING, "Open a saved version…", False)])


def heading(text: str) -> str:
    return f'<h3 tabindex="-1">{escape(text)}</h3>'


def aside(text: str) -> str:
    return f'<p class="sl-muted">{escape(text)}</p>'


def title_form(change: ChangedLesson, own_title: str) -> Iterator[str]:
    yield heading("The whole lesson")
    yield aside("Choose a step to change its words. Untick one to hide it.")
    yield _field("title", "Title", form.text_box("title", "Lesson title", change.title or own_title, LONGEST_TITLE))


def bag_form(change: ChangedLesson, bag: Mapping[str, int]) -> Iterator[str]:
    boxes = "".join(
        f'<label data-key="{escape(colour)}">{markup.candy(colour)} '
        f"{form.number_box(f'count {colour}', f'{colour} candies', count, 0, MOST_OF_A_COLOUR)}</label>"
        for colour, count in bag.items()
    )
    if len(bag) < MOST_COLOURS:
        others = [(colour, colour) for colour in COLOURS if colour not in bag]
        boxes += form.menu("colour", "Add a colour", [("Add a colour…", ""), *others], "")
    back = form.button("own-bag", "Use the lesson's own bag") if change.bag else ""
    yield _field("bag", "The bag", f'<div class="sl-mine-bag">{boxes}</div>', back)
    yield aside("Every board, figure and answer follows the bag. The practice questions keep their own numbers.")


def step_form(step: Part, change: ChangedLesson, wordings: list[Wording]) -> Iterator[str]:
    if step.name in change.hidden and not must_stay(step):
        yield form.note("This step is hidden. Tick it in the list to show it.", "info")
    for each in wordings:
        action, mine = f"word {step.name} {each.key}", change.words.get(step.name, {}).get(each.key)
        text = each.text if mine is None else mine
        if each.key == TITLE:
            box = form.text_box(action, "Step title", text, LONGEST_TITLE)
        else:
            rows = max(2, sum(1 + len(line) // _LINE for line in text.split("\n")))
            box = form.text_area(action, each.label, text, LONGEST_STORY, rows, "Left out")
        back = "" if mine is None else form.button(f"own-words {step.name} {each.key}", "Use the lesson's words")
        yield _field(action, each.label, box + _legend(each), back)
    if must_stay(step):
        yield aside("Students hand in here, so this step cannot be hidden.")
    elif any(each.passage for each in wordings):
        yield aside("Words that you change show as plain text, with no bold. Empty a box to leave it out.")


def _legend(wording: Wording) -> str:
    if not (passage := wording.passage):
        return ""
    places = [f"{{{name}}} is {mathml(each.tex)}" for name, each in passage.formulas_in_outline().items()]
    if "{figure " in passage.text:
        places.append("The lesson fills in each {figure}, so it stays true.")
    return "".join(f'<span class="sl-muted sl-mine-place">{place}</span>' for place in places)


def practice_form(change: ChangedLesson, own: int, offered: Mapping[str, tuple[str, ProblemSet]]) -> Iterator[str]:
    """`own` is the number of the lesson's questions. Each set on offer has a key, and a note on where it is from."""
    chosen = change.practice
    options = [("None", ""), *((f"{each.title} ({source})", key) for key, (source, each) in offered.items())]
    in_use = next((key for key, (_, each) in offered.items() if chosen and each.number == chosen.number), "")
    if chosen and not in_use:
        options.insert(1, (f"{chosen.title} (version {chosen.version})", in_use := "in use"))
    menus = form.menu("set", "Problem set", options, in_use)
    if chosen:
        problems = how_many(len(chosen.problems), "problem")
        ways = [(f"Add its {problems} to the lesson's {own}", True), (f"Use only its {problems}", False)]
        menus += form.menu("own-practice", "Where its problems go", ways, change.own_practice)
    yield _field("set", "Problems from a set", f'<div class="sl-mine-bag">{menus}</div>')
    if chosen and in_use == "in use" and any(each.id == chosen.id for _, each in offered.values()):
        yield form.note("This set has been edited since you chose it. Choose it again to use the new problems.")


def unplaced_form(texts: list[str]) -> Iterator[str]:
    """The teacher's words for which the lesson has no place now, to be copied before they go."""
    yield from (f'<p class="sl-card sl-mine-lost">{escape(text)}</p>' for text in texts if text)
    yield f"<p>{form.button('drop', 'Remove what no longer fits')}</p>"


def _field(key: str, label: str, controls: str, button: str = "") -> str:
    return f'<div class="sl-mine-field" data-key="{escape(key)}"><p><b>{escape(label)}</b>{button}</p>{controls}</div>'

"""The boxes in which one problem is written, and what each does to it.

A control's action is `what:key:which`. It names its problem, so late typing never lands in another.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from station.ask.answers import LONGEST
from station.ask.varying import StoryNumber, numbers_of
from station.course.ideas import IDEAS, idea_ids
from station.course.sets.ask_problem import own_sentence
from station.course.sets.drafts import LETTERS, ProblemDraft, TextDraft, usual_range
from station.course.sets.found_ideas import ideas_in, ready_idea
from station.course.sets.problems import LONGEST_CHOICE, LONGEST_NOTE, LONGEST_STORY, MOST_SLIPS, TypedProblem
from station.drawing import form
from station.pages import ASK
from widgets.frame.host import host

SORTS = {"ask": "From Ask", "typed": "Typed answer", "choice": "Multiple choice", "written": "Written question"}
_KINDS = {"chance": "a chance", "number": "a number", "words": "words"}
_ENDS = {"low": "from", "high": "to", "step": "in steps of"}


def edited(problem: ProblemDraft, what: str, which: str, value: Any) -> ProblemDraft:
    if what in ("story", "hint"):
        return problem.worded(what, value)
    if what in ("story-number", "hint-number"):
        name = what.removesuffix("-number")
        wording: TextDraft = getattr(problem, name)
        chosen = wording.chosen | {int(which): value} if value else wording.chosen
        return problem.changed(**{name: wording.changed(chosen=chosen, as_opened="")})
    if what == "own-words":
        return problem.worded("story", own_sentence(problem.question))
    if what == "checked":
        return problem.changed(to_check=False)
    if what == "vary":
        ticked = {each.name: usual_range(each) for each in numbers_of(problem.question) if each.name == which}
        others = {name: span for name, span in problem.vary.items() if name != which}
        return problem.varying(ticked | problem.vary if value else others)
    if what in _ENDS:
        vary = {name: span | {what: value} if name == which else span for name, span in problem.vary.items()}
        return problem.changed(vary=vary)
    if what == "also":
        return problem.changed(also=[each.strip() for each in value.split(";")])
    if what == "choice":
        choices = problem.choices + [""] * (int(which) + 1 - len(problem.choices))
        choices[int(which)] = value
        return problem.changed(choices=choices)
    if what == "if-chosen":
        return problem.changed(slips=sorted((_if_chosen(problem) | {which: value}).items()))
    if what in ("slip", "why"):
        slips = problem.slips + [("", "")] * (int(which) + 1 - len(problem.slips))
        answer, why = slips[int(which)]
        slips[int(which)] = (value, why) if what == "slip" else (answer, value)
        return problem.changed(slips=slips)
    return problem.changed(**{what: value})


def _if_chosen(problem: ProblemDraft) -> dict[str, str]:
    return {letter.upper(): why for letter, why in problem.slips}


def labelled(label: str, control: str) -> str:
    return f'<label class="sl-set-field"><b>{escape(label)}</b>{control}</label>'


class ProblemForm:
    def __init__(self, problem: ProblemDraft) -> None:
        self._problem = problem

    def html(self) -> str:
        parts = {"ask": self._ask, "typed": self._typed, "choice": self._choice, "written": self._written}
        return "".join(parts[self._problem.sort]())

    def _action(self, what: str, which: object = "") -> str:
        return f"{what}:{self._problem.key}:{which}"

    def _story(self, label: str, hint: str, rows: int = 3) -> str:
        text = self._problem.story.text
        return labelled(label, form.text_area(self._action("story"), label, text, LONGEST_STORY, rows, hint))

    def _note(self, what: str, label: str, text: str, hint: str, rows: int = 1) -> str:
        return labelled(label, form.text_area(self._action(what), label, text, LONGEST_NOTE, rows, hint))

    def _ask(self) -> Iterator[str]:
        problem = self._problem
        link = escape(host().href(ASK, q=problem.code, problem=problem.key))
        yield (
            f'<div class="sl-set-asked"><p>{escape(own_sentence(problem.question))}</p>'
            f'<a class="sl-button" href="{link}">Change it in Ask</a>'
            f"{form.button(self._action('own-words'), 'Start from these words', enabled=not problem.story.text)}</div>"
        )
        yield self._story("Story", "Write it your own way, with its numbers. Or leave this empty, for the words above.")
        if problem.to_check:
            yield f'<div data-key="checked">{form.button(self._action("checked"), "The story fits")}</div>'
        if figures := numbers_of(problem.question):
            boxes = "".join(map(self._varying, figures))
            yield f"<fieldset><legend>Numbers that vary by class code</legend>{boxes}</fieldset>"
        yield self._meanings("story", problem.story)
        yield self._note("hint", "Hint", problem.hint.text, "Leave this empty for the usual hint.")
        yield self._meanings("hint", problem.hint)
        yield self._idea(ideas_in(problem.question))

    def _varying(self, figure: StoryNumber) -> str:
        span, label = self._problem.vary.get(figure.name), figure.label[0].upper() + figure.label[1:]
        box = form.tick(self._action("vary", figure.name), f"Vary {figure.label}", span is not None)
        ends = "".join(
            f"{words} {form.text_box(self._action(end, figure.name), f'{label}, {words}', span.get(end, ''), 20)}"
            for end, words in _ENDS.items()
            if span is not None
        )
        ticked = f"<label>{box}<span>{escape(label)}: <b>{escape(figure.text)}</b></span></label>"
        return f'<div class="sl-set-vary" data-key="{escape(figure.name)}">{ticked}<span>{ends}</span></div>'

    def _meanings(self, name: str, wording: TextDraft) -> str:
        """A menu for each number in the words that might follow one that varies."""
        linked, lines = wording.linked(self._problem.question, self._problem.vary), []
        for place, each in enumerate(linked.mentions):
            if each.forms:
                before, after = wording.text[: each.start].split(" ")[-3:], wording.text[each.end :].split(" ")[:3]
                words = f"…{escape(' '.join(before))}<mark>{escape(each.text)}</mark>{escape(' '.join(after))}…"
                options = [(label, option) for option, label in each.options.items()]
                options = options if each.name else [("Choose what it is…", ""), *options]
                action, label = self._action(f"{name}-number", place), f"What {each.text} is in the {name}"
                menu = form.menu(action, label, options, each.name or "")
                lines.append(f'<div class="sl-set-meaning"><span>{words}</span>{menu}</div>')
        lines += [form.note(note, "info") for note in linked.notes if name == "story"]
        return f'<div data-key="{name}">{"".join(lines)}</div>'

    def _typed(self) -> Iterator[str]:
        problem = self._problem
        yield self._story("Question", "")
        guessed = TypedProblem.model_construct(answer=problem.answer).marked_as
        kinds = [(f"Mark it as {_KINDS[guessed]}" if problem.answer else "Mark it as it is written", "")]
        kinds += [(f"Always as {words}", kind) for kind, words in _KINDS.items()]
        answer = form.text_box(self._action("answer"), "Answer", problem.answer, LONGEST, "3/8, £2.50 or a word")
        menu = form.menu(self._action("kind"), "How it is marked", kinds, problem.kind)
        yield f'<div class="sl-set-line">{labelled("Answer", answer)}{menu}</div>'
        if any(problem.also) or (problem.answer and (problem.kind or guessed) == "words"):
            also = "; ".join(problem.also)
            box = form.text_box(self._action("also"), "Also right", also, LONGEST_NOTE, "Other words; with semicolons")
            yield f'<div data-key="also">{labelled("Also right", box)}</div>'
        slips = problem.slips if problem.slips and not any(problem.slips[-1]) else [*problem.slips, ("", "")]
        lines = "".join(
            '<div class="sl-set-line sl-set-slip">'
            + form.text_box(self._action("slip", n), f"Wrong answer {n + 1}", wrong, LONGEST, "If they type")
            + form.text_box(self._action("why", n), f"What to say to wrong answer {n + 1}", why, LONGEST_NOTE, "say")
            + "</div>"
            for n, (wrong, why) in enumerate(slips[:MOST_SLIPS])
        )
        yield f"<fieldset><legend>Slips that you expect, if any</legend>{lines}</fieldset>"
        yield from self._help()

    def _choice(self) -> Iterator[str]:
        problem, lines = self._problem, []
        yield self._story("Question", "")
        filled = max((place + 1 for place, text in enumerate(problem.choices) if text), default=0)
        choices = [*problem.choices, *[""] * len(LETTERS)]
        for place, letter in enumerate(LETTERS[: max(4, filled + 1)]):
            name, is_right = f"Choice {place + 1}", letter == problem.answer
            line = form.pick(self._action("answer"), f"{name} is right", letter, "", is_right)
            line += form.text_box(self._action("choice", place), name, choices[place], LONGEST_CHOICE, name)
            if not is_right:
                why, label = _if_chosen(problem).get(letter, ""), f"What to say to {name.lower()}"
                line += form.text_box(
                    self._action("if-chosen", letter), label, why, LONGEST_NOTE, "If they pick it, say"
                )
            lines.append(f'<div class="sl-set-line sl-set-choice">{line}</div>')
        yield f"<fieldset><legend>Choices: pick the right one</legend>{''.join(lines)}</fieldset>"
        yield from self._help()

    def _help(self) -> Iterator[str]:
        yield self._note("hint", "Hint", self._problem.hint.text, "Shown after a wrong try. You can leave it empty.")
        yield self._note("working", "Working", self._problem.working, "Shown at the end. You can leave it empty.")
        yield self._idea(idea_ids(ready_idea(self._problem.story.text)))

    def _idea(self, found: Sequence[str]) -> str:
        """`found` are those that it counts towards if none is chosen."""
        unchosen = f"Automatic: {'; '.join(IDEAS[each].name for each in found)}" if found else "None chosen"
        options = [(unchosen, ""), *((idea.name, idea.id) for idea in IDEAS.values())]
        menu = form.menu(self._action("idea"), "Idea, for the gradebook", options, self._problem.idea)
        return f'<div data-key="idea">{labelled("Idea, for the gradebook", menu)}</div>'

    def _written(self) -> Iterator[str]:
        yield self._story("Question", "They answer in a few sentences, for you to read. It has no mark.", rows=4)
        yield self._note("working", "Notes for the key", self._problem.working, "What a good answer says", rows=3)

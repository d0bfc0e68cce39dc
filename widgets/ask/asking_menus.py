"""The menus for what is asked and what is given, and for a repeat, which changes what those are about."""

from station.ask.conditions import MOST_CONDITIONS
from station.ask.number_tests import LARGEST_NUMBER, NumberTest
from station.ask.question import SUMMARIES, DraftQuestion
from station.ask.repeats import MOST_TIMES, Repeat
from widgets.ask import edits
from widgets.ask.condition_menus import OPENINGS, condition_rows, number_row, number_test
from widgets.ask.kit import Kit, Put, line, said

ASKS = {"chance": "The chance", "how_many": "How many to expect"} | {
    ask: f"The {name}" for ask, name in SUMMARIES.items()
}
USUAL_TIMES, USUAL_TRIES = 10, 100


def repeat_menus(kit: Kit, question: DraftQuestion, repeat: Repeat, put: Put[DraftQuestion]) -> str:
    kit, stage = kit.within("Repeat"), question.stages[0]
    can_keep_out = question.scopes[0].most == 1 and stage.source.can_keep_out

    def change(**changes: object) -> None:
        put(question.changed(repeat=repeat.changed(**changes)))

    def choose(until: bool) -> None:
        test = NumberTest(how="at most", number=3) if until else NumberTest(how="at least")
        put(
            question.changed(
                repeat=Repeat(
                    until=until, times=USUAL_TIMES, test=test, keep_out=until and can_keep_out and not stage.put_back
                )
            )
        )

    how = ""
    if not repeat.until:
        how = kit.stepper("Times", repeat.times, 1, MOST_TIMES, lambda times: change(times=times))
    if repeat.keep_out or (repeat.until and can_keep_out):
        how += kit.tick("Put each back", not repeat.keep_out, lambda on: change(keep_out=not on))
    ways = {False: "Repeat it so many times", True: "Keep going until it happens"}
    head = line(
        kit.menu("Repeat", ways, repeat.until, choose),
        how,
        kit.cross("Do it only once", lambda: put(question.changed(repeat=None))),
        look="sl-head",
    )
    event = line(
        said("Wait for the first time" if repeat.until else "Count the times", "sl-title"),
        _add(kit, question, put),
        look="sl-head",
    )
    rows = condition_rows(kit, question, question.event, lambda event: put(question.changed(event=event)))
    return kit.group("The repeat", head, event, rows, look="sl-part")


def asked_menus(kit: Kit, question: DraftQuestion, put: Put[DraftQuestion]) -> str:
    kit, ask, repeat = kit.within("Asked"), question.ask, question.repeat
    menu = kit.menu(
        "What to work out",
        ASKS,
        ask,
        lambda new: put(question.changed(ask=new, tries=USUAL_TRIES if new == "how_many" else 1)),
    )
    tries, add = "", ""
    if ask in ("how_many", "mean"):
        box = kit.whole("Trials", question.tries, 1, LARGEST_NUMBER, lambda tries: put(question.changed(tries=tries)))
        tries = f'<label class="sl-amount">in{box}{"trial" if question.tries == 1 else "trials"}</label>'
    if repeat and ask in SUMMARIES:
        rows = line(said(f"of {repeat.subject}"))
    elif repeat:
        rows = _test_row(kit, repeat, repeat.test, lambda test: put(question.changed(repeat=repeat.changed(test=test))))
    elif ask in SUMMARIES and len(question.event) == 1 and question.event[0].is_about_a_number:
        rows = number_row(kit, question, lambda event: put(question.changed(event=event)))
    else:
        rows = condition_rows(kit, question, question.event, lambda event: put(question.changed(event=event)))
        add = _add(kit, question, put)
    return kit.group(
        "What is asked", line(f'<span class="sl-title">{menu}</span>', tries, add, look="sl-head"), rows, look="sl-part"
    )


def given_menus(kit: Kit, question: DraftQuestion, put: Put[DraftQuestion]) -> str:
    kit, repeat = kit.within("Given"), question.repeat
    rows = condition_rows(kit, question, question.given, lambda given: put(question.changed(given=given)), 0)

    def give(test: NumberTest | None) -> None:
        put(question.changed(repeat=repeat and repeat.changed(given=test)))

    add = ""
    if repeat and repeat.given:
        rows += _test_row(kit, repeat, repeat.given, give, kit.cross("Take this given away", lambda: give(None)))
    elif repeat:
        add = kit.link("Add a given", lambda: give(NumberTest(how="more than" if repeat.until else "at least")))
    elif len(question.given) < MOST_CONDITIONS:
        add = kit.link("Add a given", lambda: put(edits.new_condition(question, "given")))
    return kit.group("What is given", line(said("Given", "sl-title"), add, look="sl-head"), rows, look="sl-part")


def _add(kit: Kit, question: DraftQuestion, put: Put[DraftQuestion]) -> str:
    if len(question.event) == MOST_CONDITIONS:
        return ""
    return kit.link("Add a condition", lambda: put(edits.new_condition(question, "event")))


def _test_row(kit: Kit, repeat: Repeat, test: NumberTest, put: Put[NumberTest], cross: str = "") -> str:
    kit = kit.within("Test")
    opening = kit.menu(
        "And, or, not",
        list(OPENINGS),
        "not" if test.negated else "that",
        lambda _: put(test.changed(negated=not test.negated)),
    )
    return kit.group(
        repeat.subject, line(opening, said(repeat.subject), number_test(kit, test, put)), cross, look="sl-condition"
    )

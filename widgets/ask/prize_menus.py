"""The menus for what a game pays."""

from collections.abc import Callable
from functools import partial

from station.ask.conditions import MOST_CONDITIONS
from station.ask.payouts import MOST_PRIZES, Payout, Prize, read_amount
from station.ask.question import DraftQuestion
from station.errors import StationError
from widgets.ask import edits
from widgets.ask.condition_menus import condition_rows
from widgets.ask.edits import QuestionEdit
from widgets.ask.kit import Kit, Put, line, said, spliced


def prize_menus(kit: Kit, question: DraftQuestion, payout: Payout, put: Put[QuestionEdit]) -> str:
    kit, prizes = kit.within("Prizes"), payout.prizes

    def change(**changes: object) -> None:
        put(QuestionEdit(question.changed(payout=payout.changed(**changes))))

    def replace(place: int, *new: Prize) -> None:
        if left := spliced(prizes, place, *new):
            change(prizes=left)
        else:
            put(edits.remove_prizes(question))

    def add() -> None:
        """Another prize is most often for another value of the same thing."""
        change(prizes=[*prizes, Prize(when=prizes[-1].when, amount="")])

    title = said("Prizes", "sl-title") + said("The first that fits is paid." if len(prizes) > 1 else "", "sl-muted")
    rows = [
        _prize(kit.within(f"Prize {at + 1}"), question, each, partial(replace, at), partial(replace, at))
        for at, each in enumerate(prizes)
    ]
    otherwise = _amount(kit, "Otherwise win", payout.otherwise, lambda typed: change(otherwise=typed))
    cost = _amount(kit, "Cost to play", payout.cost, lambda typed: change(cost=typed))
    head = line(title, kit.link("Add a prize", add) if len(prizes) < MOST_PRIZES else "", look="sl-head")
    return kit.group("Prizes", head, *rows, line(otherwise, cost), look="sl-part")


def _prize(kit: Kit, question: DraftQuestion, prize: Prize, put: Put[Prize], remove: Callable[[], object]) -> str:
    each = kit.tick("for each one", prize.each, lambda on: put(prize.changed(each=on)))
    add = kit.link("Add a condition", lambda: put(prize.changed(when=[*prize.when, edits.starters(question)[0]])))
    head = line(
        _amount(kit, "Win", prize.amount, lambda typed: put(prize.changed(amount=typed))),
        each if prize.each or prize.when[0].is_about_a_number else "",
        add if len(prize.when) < MOST_CONDITIONS else "",
        kit.cross("Take this prize away", remove),
        look="sl-head",
    )
    rows = condition_rows(kit, question, prize.when, lambda when: put(prize.changed(when=when)), in_prize=True)
    return kit.group("A prize", head, rows, look="sl-branch")


def _amount(kit: Kit, label: str, typed: str, put: Put[str]) -> str:
    wrong = False
    try:
        read_amount(typed)
    except StationError:
        wrong = True
    return f'<label class="sl-amount">{label}{kit.text(label, typed, put, hint="0", wrong=wrong)}</label>'

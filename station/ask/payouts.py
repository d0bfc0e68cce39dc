"""What a game of chance pays."""

from collections.abc import Sequence
from functools import cached_property

from pydantic import Field

from station.ask.answers import AnswerError, read_answer
from station.ask.conditions import MOST_CONDITIONS, Condition, all_hold, joined
from station.ask.number_tests import LARGEST_NUMBER, Number, simplest
from station.ask.parts import QuestionPart, Typed
from station.ask.stages import Hands, Scope
from station.errors import StationError, quote

MOST_PRIZES = 12
CURRENCIES = "$£€¥₹"


def read_amount(typed: str) -> Number:
    """An amount of money or points, with any currency sign left out. A blank is 0."""
    try:
        amount = read_answer(typed.translate(dict.fromkeys(map(ord, CURRENCIES))).strip() or "0", "number").value
    except AnswerError:
        raise StationError(f"{quote(typed)} will not do as an amount. Write one such as 5, $0.50 or -2.") from None
    if abs(amount) > LARGEST_NUMBER or amount.denominator > LARGEST_NUMBER:
        raise StationError(f"{quote(typed)} has too many digits for an amount. Keep within {LARGEST_NUMBER:,}.")
    return simplest(amount)


class Prize(QuestionPart):
    """With `each`, the amount is paid for each one of the number that the first condition is about."""

    when: list[Condition] = Field(min_length=1, max_length=MOST_CONDITIONS)
    amount: Typed
    each: bool = Field(default=False, strict=True)

    @cached_property
    def value(self) -> Number:
        return read_amount(self.amount)


class Payout(QuestionPart):
    """The first prize that fits is paid, or else the amount `otherwise`. The `cost` of playing comes off either."""

    prizes: list[Prize] = Field(min_length=1, max_length=MOST_PRIZES)
    otherwise: Typed = ""
    cost: Typed = ""

    @property
    def conditions(self) -> list[Condition]:
        return [condition for prize in self.prizes for condition in prize.when]

    @cached_property
    def price(self) -> Number:
        return read_amount(self.cost)

    @cached_property
    def consolation(self) -> Number:
        return read_amount(self.otherwise)

    def check(self) -> None:
        for typed in (self.cost, self.otherwise, *(prize.amount for prize in self.prizes)):
            read_amount(typed)
        if any(each.test == "payout" for each in self.conditions):
            raise StationError("A prize cannot depend on the amount won. Say which draws win it.")
        if any(prize.each and not prize.when[0].is_about_a_number for prize in self.prizes):
            raise StationError('A prize "for each" needs a number to count, such as a total.')

    def pays(self, hands: Hands, scopes: Sequence[Scope]) -> Number:
        for prize in self.prizes:
            if all_hold(prize.when, hands, scopes):
                times = prize.when[0].measure(hands, scopes) if prize.each else 1
                return simplest(prize.value * times - self.price)
        return simplest(self.consolation - self.price)

    def words(self, scopes: Sequence[Scope]) -> str:
        def gain(typed: str) -> str:
            amount = typed.strip() or "0"
            return f"lose {amount.replace('-', '').replace('−', '')}" if read_amount(typed) < 0 else f"win {amount}"

        prizes = []
        for prize in self.prizes:
            times = f" × {prize.when[0].subject(scopes)}" if prize.each else ""
            prizes.append(f"{gain(prize.amount)}{times} if {joined(prize.when, lambda each: each.words(scopes))}")
        otherwise = gain(self.otherwise) if self.consolation else "win nothing"
        cost = f" It costs {self.cost.strip()} to play, which comes off the amount won." if self.price else ""
        return f"You {'; or else '.join([*prizes, otherwise])}.{cost}"

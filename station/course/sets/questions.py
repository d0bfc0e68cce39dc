"""The sorts of question that a set has besides a lesson's: money, words, a choice and a written answer."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from station.ask.answers import LONGEST, AnswerError, readings
from station.ask.payouts import CURRENCIES, read_amount
from station.course.questions import STUCK, Feedback, Question, decimal
from station.errors import quote

_CURRENCY = re.compile(r"[£$€¥₹]|\b(?:pounds?|dollars?|euros?)\b", re.IGNORECASE)
_SMALL_CHANGE = re.compile(r"(?<=\d) ?(?:p|pence|c|¢|cents?)(?!\w)", re.IGNORECASE)
_AMOUNT = re.compile(rf"[{CURRENCIES}]?(\d+(?:\.\d+)?)(?:{_SMALL_CHANGE.pattern})?", re.IGNORECASE)
_LOSS = re.compile(r"^(?:an? )?(?:loses?|loss(?: of)?) (?![-−])|(?<=\d) (?:loss|lost)$", re.IGNORECASE)
_GAIN = re.compile(r"^(?:an? )?(?:wins?|gains?|profit)(?: of)? | (?:gain|profit)$| (?:per|a|each) (?:game|go|play)$")

# After a number, each of these makes it another.
_SUMS = re.compile(
    r"(?:hundred|thousand|[mb]illion|dozen|half|halves|third|quarter|fifth|sixth|eighth|tenth|percent|squared|cubed"
    r"|recurring|more|less|fewer|over|under|not|los[st]|lose|[a-z])s?$"
)


def without_money(text: str) -> str:
    """The number in "−£1.50", "50p" or "lose $2"."""
    plain = " ".join(_SMALL_CHANGE.sub(" ", _CURRENCY.sub(" ", text)).split())
    plain, losses = _LOSS.subn("", _GAIN.sub("", plain))
    return f"-{plain}" if losses else plain


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(Question):
    """A number may be typed as money, and money may be rounded to the cent."""

    shown: str = ""  # The answer as its author typed it.

    @property
    def key(self) -> str:
        if self.kind == "number" and not self.shown and 1 < self.answer.denominator < 1_000:
            return f"{str(self.answer).replace('-', '−')} ({decimal(self.answer)})" if self._recurs else super().key
        return self.shown or super().key

    @property
    def _recurs(self) -> bool:
        return 10**4 % self.answer.denominator != 0

    def _is(self, text: str, value: Fraction) -> bool:
        if self.kind == "chance":
            return super()._is(text, value)
        plain, in_pounds = self._number_in(text), bool(_CURRENCY.search(text))
        in_cents = bool(_SMALL_CHANGE.search(text)) and not in_pounds  # Children write £0.17p.
        worth = [value * scale for scale in self._scales(in_cents, in_pounds)]
        if any(Question._is(self, plain, each) for each in worth):
            return True
        if value == self.answer and self._is_the_nearest_count(plain):
            return True
        cent = Fraction(1) if in_cents else Fraction(1, 100)
        rounded = [each for each in readings(plain, "number") if each.step == cent and self._is_about_money]
        return any(each.value and 2 * abs(each.value - amount) <= cent for each in rounded for amount in worth)

    def _number_in(self, text: str) -> str:
        """It may be followed by what the story counts, as in "12 seeds"."""
        own = {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", self.text.lower())}
        words = without_money(text).split()
        while words[1:] and (last := words[-1].lower().rstrip(".")).removesuffix("s") in own and not _SUMS.match(last):
            words.pop()
        return " ".join(words) if re.search(r"\d", "".join(words)) else without_money(text)

    def _is_the_nearest_count(self, plain: str) -> bool:
        """Of 100 rolls, "about 17" are sixes. A small count, or one that a slip also gives, needs its decimals."""
        if not (self.experiment and self.experiment.ask == "how_many" and self.answer > 2):
            return False
        typed = readings(plain, "number")[0].value
        near = [value for value in (self.answer, *(each.value for each in self.slips)) if 2 * abs(value - typed) <= 1]
        return typed.denominator == 1 and near == [self.answer]

    @property
    def _is_about_money(self) -> bool:
        return bool(_CURRENCY.search(self.text + self.shown) or _SMALL_CHANGE.search(self.text + self.shown))

    def _scales(self, in_cents: bool, in_pounds: bool) -> list[Fraction]:
        """What turns the answer into the unit that was typed. A story with both units may count in either."""
        story = self._money_in_its_unit
        has_pounds, has_cents = bool(_CURRENCY.search(story)), bool(_SMALL_CHANGE.search(story))
        if in_cents and has_pounds:
            return [Fraction(100), Fraction(1)] if has_cents else [Fraction(100)]
        if in_pounds and has_cents:
            return [Fraction(1), Fraction(1, 100)] if has_pounds else [Fraction(1, 100)]
        return [Fraction(1)]

    @property
    def _money_in_its_unit(self) -> str:
        """Words that show the answer's unit: the teacher's own amounts, as typed or as the story gives them."""
        payout = self.experiment and self.experiment.payout
        typed = [payout.cost, *(each.amount for each in payout.prizes)] if payout else [self.shown]
        if any(without_money(each) != each for each in typed):
            return " ".join(typed)
        sizes = {abs(read_amount(each)) for each in typed} if payout else set()
        said = " ".join(each[0] for each in _AMOUNT.finditer(self.text) if Fraction(each[1]) in sizes)
        return said if without_money(said) != said else self.text

    def admit(self, text: str) -> None:
        if self.kind == "chance":
            super().admit(text)
        elif not self._is(text, self.answer) and not self.slip_for(text):
            super().admit(plain := self._number_in(text))
            is_bare = re.fullmatch(r"[-−]?[\d.]*\d", text.strip())
            if is_bare and (self._is(f"{plain}p", self.answer) or self._is(f"£{plain}", self.answer)):
                raise AnswerError("Give its unit too, as in £1.50, $1.50, 75p or 75c.")


def plain_words(text: str) -> str:
    """A phrase with no letter case, spaces, hyphens between words, or final stop."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("−", "-")
    return re.sub(r"\s|(?<=[^\W\d])-(?=[^\W\d])", "", text).rstrip(".!")


@dataclass(frozen=True, kw_only=True)
class WordQuestion(Question):
    """The answer and each slip's value are places in `phrases`, each of which lists the ways to say one thing."""

    sort = "words"

    phrases: Sequence[Sequence[str]]

    @property
    def key(self) -> str:
        return self.said(self.answer)

    def said(self, value: Fraction) -> str:
        return self.phrases[int(value)][0]

    def _is(self, text: str, value: Fraction) -> bool:
        return plain_words(text) in map(plain_words, self.phrases[int(value)])

    def admit(self, text: str) -> None:
        if not plain_words(text) or text == STUCK:
            raise AnswerError("Type your answer first.")
        if len(text) > LONGEST:
            raise AnswerError("The answer is a word or a short phrase.")

    def tells_apart(self) -> bool:
        return not self.slip_for(self.key)


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Question):
    """The answer and each slip's value are places in `choices`. A try is a choice's letter."""

    sort = "choice"

    @property
    def key(self) -> str:
        return f"{self.said(self.answer)} ({self.choices[int(self.answer)]})"

    @property
    def most_wrong(self) -> int:
        """With a second try, a guess would earn the mark twice as often."""
        return 1

    def said(self, value: Fraction) -> str:
        return ascii_uppercase[int(value)]

    def _is(self, text: str, value: Fraction) -> bool:
        return text.strip().upper() == self.said(value)

    def admit(self, text: str) -> None:
        if text.strip().upper() not in list(ascii_uppercase[: len(self.choices)]):
            raise AnswerError(f"There is no choice {quote(text)}." if text.strip() else "Pick a choice first.")

    def tells_apart(self) -> bool:
        return not self.slip_for(self.said(self.answer))


@dataclass(frozen=True, kw_only=True)
class WrittenQuestion(Question):
    """It has no tries and no mark. Its answer is in `Work.written`, and its `working` is for the teacher's key."""

    sort = "written"

    @property
    def key(self) -> str:
        return ""

    @property
    def solution(self) -> str:
        return ""

    def review(self, tries: Sequence[str]) -> Feedback:
        return Feedback()

"""Results and their chances as they are pasted: in two rows, in two columns, or as a list on one line."""

import re
from collections.abc import Sequence
from contextlib import suppress

from station.ask.answers import AnswerError, read_answer
from station.ask.given_chances import is_the_rest, read_chances
from station.ask.number_tests import plainly
from station.ask.parts import check_names
from station.ask.payouts import CURRENCIES
from station.ask.typed_cells import cells_of, is_total, pasted_lines
from station.errors import StationError, quote
from station.words import how_many, one_line

Pairs = list[tuple[str, str]]
_UNKNOWN = r"[\d.]*[a-z]"
_CHANCE = rf"(?:(?:the )?rest|\?|[\d.,/]*\d(?: ?%)?|[¼-¾⅐-⅞]|{_UNKNOWN})"
_HOW = 'Give each result and its chance, as in "red 0.3, blue 0.5, green rest".'


def read_chance_table(text: str) -> dict[str, str]:
    r"""Each result, with its chance as it was typed. Headings and a total are left out.

    >>> read_chance_table("x 0 1 2\nP(X = x) 0.2 k 3k")
    {'0': '0.2', '1': 'k', '2': '3k'}
    """
    found, errors = [], []
    for pairs in _layouts(pasted_lines(text)):
        try:
            found.append(_checked(pairs))
        except StationError as error:
            errors.append(error)
    if not found:
        raise errors[0] if errors else StationError(f"I cannot see a chance for each result. {_HOW}")
    if len(found) > 1 and found[0] != found[1]:
        found = list(filter(_adds_up, found))
        if len(found) != 1:
            raise StationError(f"I cannot tell whether the chances go across or down. {_HOW}")
    return found[0]


def result_name(typed: str) -> str:
    """A number takes its one spelling, so that £2.50 and 2.5 are both the number 2.5."""
    name: str = one_line(typed)
    if re.fullmatch(rf"[-−+]?[{CURRENCIES}]?[-−]?[\d,]*\.?\d+", name):
        with suppress(AnswerError):
            return plainly(read_answer(re.sub(f"[{CURRENCIES}]", "", name), "number").value).replace(",", "")
    return name


def _layouts(lines: list[str]) -> list[Pairs]:
    """Each way to pair the cells."""
    if len(lines) == 1:
        return [list(map(_pair, re.split(r"[,;] (?:and )?|;| and |(?<!\d),|,(?!\d)", lines[0].strip(" ."))))]
    if not lines:
        return []
    if rows := cells_of(lines):
        down = [[(row[0], row[1]) for row in rows]] if all(len(row) == 2 for row in rows) else []
        return down + ([_across(*rows)] if len(rows) == 2 else [])
    return (_across_by_spaces(*lines) if len(lines) == 2 else []) + [list(map(_pair, lines))]


def _pair(text: str) -> tuple[str, str]:
    """ "red 0.3", "red: 0.3", "P(red) = 0.3" or "30% red". Anything else is a heading, or will be refused."""
    text = one_line(text)
    if last := re.fullmatch(rf"(?:P\((.+)\)|(.+?))(?: ?[:=] ?| )({_CHANCE})", text):
        return (last[1] or "").rpartition("=")[2].strip() or last[2], last[3]
    if first := re.fullmatch(rf"({_CHANCE}) (\D+)", text):
        return (first[2], first[1]) if not re.fullmatch("[a-z]", first[1]) else (first[1], first[2])
    name, _, chance = text.partition(" ")
    return name, chance or name


def _across(names: Sequence[str], chances: Sequence[str]) -> Pairs:
    if len(names) != len(chances):
        raise StationError(
            f"The first line has {how_many(len(names), 'cell')} and the second has {len(chances)}. "
            "Write ? for a chance that is missing."
        )
    return list(zip(names, chances, strict=True))


def _across_by_spaces(top: str, bottom: str) -> list[Pairs]:
    """The lines are matched from their ends. Only a heading may be left over."""
    names, words = top.split(), re.sub(r"(?<=\d) %|the (?=rest)", lambda gap: gap[0].strip("the "), bottom).split()
    chances = list[str]()
    while words and re.fullmatch(_CHANCE, words[-1]):
        chances.insert(0, words.pop())
    if len(chances) < 2:
        return []
    heading, names = names[: -len(chances)], names[-len(chances) :]
    in_words = not any(map(str.isdecimal, "".join(names)))
    if heading and (not words or re.search(r"\d", heading[-1]) or (in_words and len(heading) > 1)):
        raise StationError(
            "There seem to be more results than chances. Put a comma between the cells, and ? for a blank."
        )
    return [_across(names, chances)]


def _checked(pairs: Pairs) -> dict[str, str]:
    pairs = [(result_name(name), chance) for name, chance in pairs if not is_total(name)]
    if pairs and _is_heading(pairs):
        del pairs[0]
    if len(pairs) < 2:
        raise StationError(f"There must be 2 or more results. {_HOW}")
    check_names(name for name, _ in pairs)
    for name, chance in pairs:
        if not (is_the_rest(chance) or re.fullmatch(_UNKNOWN, chance)):
            try:
                read_answer(chance)
            except AnswerError as error:
                raise StationError(f"{quote(chance)} will not do as the chance of {quote(name)}. {error}") from None
    return dict(pairs)


def _is_heading(pairs: Pairs) -> bool:
    """A lone letter is an unknown chance, unless it stands over the chances of numbers, as in "x, p"."""
    (name, chance), *others = pairs
    if re.fullmatch("[a-z]", chance):
        return not re.search(r"\d", name) and all(re.fullmatch(r"-?[\d.]+", each) for each, _ in others)
    with suppress(AnswerError):
        return not read_answer(chance)  # "A quarter" is a chance.
    return not (is_the_rest(chance) or re.search(r"\d", chance))


def _adds_up(chances: dict[str, str]) -> bool:
    with suppress(StationError):
        return bool(read_chances(chances))
    return False

"""Reading a file or a list of codes, and saying what became of each piece of work in it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from station.course.work import Work, read_piece, split_work
from station.errors import StationError
from station.formats.files import MB
from station.words import listing

MOST_UNPACKED = 20 * MB  # From one list of codes. A short code can unpack into megabytes.


class Receipt(NamedTuple):
    taken: bool
    told: str


def receive(
    data: str | bytes, take: Callable[[Work], str], most: int, fatal: tuple[type[StationError], ...] = ()
) -> list[Receipt]:
    """Give each piece of work to `take`, which says where it went or raises why not. Only a `fatal` error stops it."""
    try:
        pieces = split_work(data)
    except StationError as error:
        return [Receipt(False, str(error))]
    if len(pieces) > most:
        return [Receipt(False, f"that is {len(pieces):,} codes, so none was read. The limit is {most:,}.")]
    receipts, unpacked = [], 0
    for piece in pieces:
        try:
            if unpacked > MOST_UNPACKED:
                raise StationError(f"not read, as those before held over {MOST_UNPACKED // MB} MB. Paste fewer.")
            work = read_piece(piece)
            unpacked += _size(work)
            receipts.append(Receipt(True, take(work)))
        except fatal:
            raise
        except StationError as error:
            receipts.append(Receipt(False, str(error)))
    return receipts


def _size(work: Work) -> int:
    try:
        return len(work.model_dump_json(exclude_defaults=True))
    except ValueError:  # Half of a character, in a part that only its own view checks.
        raise StationError("This saved work is damaged. Save it again from the lesson.") from None


def each_told(source: str, receipts: Sequence[Receipt]) -> list[str]:
    """A line for each piece of work."""
    return [f"{_place(source, [n], len(receipts))}: {each.told}" for n, each in enumerate(receipts, start=1)]


def left_out(source: str, receipts: Sequence[Receipt]) -> list[str]:
    """A line for each reason why some were not taken."""
    reasons = defaultdict[str, list[int]](list)
    for number, each in enumerate(receipts, start=1):
        if not each.taken:
            reasons[each.told].append(number)
    return [f"{_place(source, numbers, len(receipts))}: {why}" for why, numbers in reasons.items()]


def _place(source: str, numbers: list[int], among: int) -> str:
    """As in "Pasted, codes 2, 3 and 5"."""
    if among == 1:
        return source
    more = [f"{len(numbers) - 10:,} more"] if numbers[10:] else []
    return f"{source}, {'codes' if numbers[1:] else 'code'} {listing([*map(str, numbers[:10]), *more])}"

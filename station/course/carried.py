"""Work on a problem set or a changed lesson carries its definition, so it can be marked from the hand-in alone."""

import re
from functools import lru_cache
from urllib.parse import unquote

from station.course.catalogue import Catalogue, ListedLesson
from station.course.definitions import number_of, unpacked
from station.course.lesson_plan import LAST_NUMBER
from station.course.mine import ChangedLesson
from station.course.sets import ProblemSet
from station.course.work import Work
from station.errors import StationError
from station.formats.files import VARIANT_LIMIT, check_size, decode

SORTS = (ProblemSet, ChangedLesson)  # Each is a `Definition` with a method `listed(catalogue)`.
MOST_MET = 100  # Definitions in one catalogue.
_IN_A_LINK = re.compile(r"\S*[?&](?:set|mine|edit)=([\w-]+)\S*|([\w-]{20,})")
_NAMES_A_LESSON = re.compile(r"""^\s*["']?lesson["']?\s*=|^# .*changed lesson""", re.IGNORECASE | re.MULTILINE)


@lru_cache(32)
def definition_in(code: str) -> ProblemSet | ChangedLesson:
    said = unpacked(code).get("is")
    for sort in SORTS:
        if said == sort.SORT:
            definition = sort.from_code(code)
            if definition.number != number_of(code):
                raise StationError("Its problems are not as Station Lab saves them. Use the students' link.")
            return definition
    raise StationError("It holds something else, perhaps from a newer Station Lab.")


def definition_from(data: bytes | str) -> ProblemSet | ChangedLesson:
    """What a teacher gives: a file's contents, or a link of their own or for students."""
    check_size(data, VARIANT_LIMIT)
    text = decode(data).strip()
    if link := _IN_A_LINK.fullmatch(unquote(text)):
        code = link[1] or link[2]
        return (ChangedLesson if unpacked(code).get("is") == ChangedLesson.SORT else ProblemSet).from_code(code)
    if re.fullmatch(r"https?://\S*", text):
        raise StationError("This link holds no problem set and no changed lesson.")
    return (ChangedLesson if _NAMES_A_LESSON.search(text.partition("[[")[0]) else ProblemSet).from_toml(text)


def lesson_from(code: str, catalogue: Catalogue) -> ListedLesson:
    """From now on, the catalogue also finds it by its number."""
    if (number := number_of(code)) not in catalogue.defined:
        if len(catalogue.defined) >= MOST_MET:
            raise StationError(f"the limit is {MOST_MET} different sets. Download these marks, then reload the page.")
        catalogue.defined[number] = definition_in(code).listed(catalogue)
    return catalogue.defined[number]


def lesson_of(work: Work, catalogue: Catalogue) -> ListedLesson:
    if work.definition:
        return lesson_from(work.definition, catalogue)
    if work.lesson > LAST_NUMBER and work.lesson not in catalogue.defined:
        raise StationError("this work does not hold the problems that it answered. Save it again from their page.")
    return catalogue.lesson(work.lesson)

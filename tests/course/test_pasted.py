"""Hand-in links, as mail and school platforms pass them on."""

import base64
import textwrap
import zlib
from pathlib import Path
from urllib.parse import quote

import pytest

from station.course.marking import Markbook, mark
from station.course.pasted import codes_in
from station.course.setups import fitted
from station.course.work import Work, WorkError, read_work
from tests.plans import plan

SAMPLES = Path(__file__).parents[1] / "samples"
WORK = read_work((SAMPLES / "work-2.json").read_bytes())
SITES = ["https://example.org/lab/", "https://sl2-maths.example.org/SL3-probability-end/", "sl2-physics.example.org/"]


def link(work=WORK, site=SITES[0]):
    return f"{site}lesson-{work.lesson}.html#work={work.to_code()}"


def redirected(address):
    return f"https://mail.example.com/url?q={quote(address, safe='')}&sa=D&key=AOvSL2-x9"


def wrapped(text, width=60):
    return "\r\n> ".join(textwrap.wrap(text, width, break_on_hyphens=False))


JOURNEYS = {
    "as it is": lambda address: address,
    "in a sentence": lambda address: f"Here is my SL2-maths work ({address}). Thanks!",
    "lower case": str.lower,
    "redirected": redirected,
    "redirected twice": lambda address: redirected(redirected(address)),
    "hyphens escaped": lambda address: redirected(address).replace("-", "%2D"),
    "escaped with hyphens": lambda address: redirected(address).replace("-", "%2D").replace("%", "-"),
    "wrapped, then redirected": lambda address: redirected(wrapped(address)),
    "text and target": lambda address: f"{address} <{address}>",
    "one under the other": lambda address: f"{address}\n{address}",
    "markdown": lambda address: f"[{address}]({redirected(address)})",
    "html": lambda address: f'<a href="{address}">{address}</a>',
    "shortened text": lambda address: f"{address[:120]}… ({address})",
    "shortened text last": lambda address: f'<a href="{address}">{address[:120]}...</a>',
    "only its first line linked": lambda address: f"{address[:120]} <{address[:120]}>\n{address[120:]}",
}


def test_the_sample_link_still_opens_and_earns_the_same_marks():
    work = read_work((SAMPLES / "hand-in-link-2.txt").read_bytes())
    assert (work, mark(work, plan(1)).score) == (WORK, 2)


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("journey", JOURNEYS.values(), ids=JOURNEYS)
def test_a_link_is_read_as_its_code_is(journey, site):
    assert read_work(journey(link(site=site))) == WORK


@pytest.mark.parametrize("journey", JOURNEYS.values(), ids=JOURNEYS)
def test_a_class_of_links_and_codes_is_marked_without_complaint(journey):
    ana, ben, cy = (WORK.model_copy(update={"name": name}) for name in ("Ana", "Ben", "Cy"))
    book = Markbook()
    pasted = f"Ana\t{journey(link(ana, SITES[1]))}\nBen\t{ben.to_code()}\nCy\t{journey(link(cy, SITES[1]))}"
    assert book.add("Pasted", pasted) == (3, [])
    assert [each.work for each in book.students(1)] == [fitted(each, plan(1)) for each in (ana, ben, cy)]


def test_a_line_may_break_anywhere():
    address = redirected(link(site=SITES[1]))
    assert {tuple(codes_in(wrapped(address, width))) for width in range(1, 140)} == {(WORK.to_code(),)}


@pytest.mark.parametrize("kept", [4, 6, 30, -1])
def test_a_cut_link_among_others_is_named(kept):
    ana, ben = (Work(lesson=1, name=name) for name in ("Ana", "Ben"))
    cut = link(ana).replace(ana.to_code(), ana.to_code()[:kept])
    added, (problem,) = Markbook().add("Pasted", f"{cut}\n{link(ben)}")
    assert added == 1 and problem.startswith("Pasted, code 1: This resume code is cut short")


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        (f"{SITES[1]}lesson-1.html#work=SL", "cut short"),
        ("https://sl3-maths.example.org/lesson-1.html", "no saved work"),
        (f"{link()} {link(Work(lesson=1))}", "2 resume codes"),
        (link().replace("SL3", "SL5"), "newer Station Lab"),
    ],
    ids=["cut", "a plain link", "two links", "newer"],
)
def test_refusals(pasted, message):
    with pytest.raises(WorkError, match=message):
        read_work(pasted)


@pytest.mark.parametrize("level", [0, 6])
def test_a_code_is_found_however_it_was_packed(level):
    packed = base64.b32encode(zlib.compress(WORK.to_json().encode(), level)).decode().rstrip("=")
    assert read_work(f"Mine is SL2-{packed}-END.") == WORK


def test_a_code_whose_last_letters_look_like_a_start_is_one_code():
    assert codes_in("SL2-PDNAAAASL2-END") == ["SL2-PDNAAAASL2-END"]

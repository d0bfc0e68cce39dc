"""Each answer is worked out here from what the student reads, so the story is checked along with it."""

import re
from fractions import Fraction
from math import comb

import pytest

from station.course.sets import shipped_sets

SETS = shipped_sets()
ORDINALS = {"second": "2", "third": "3", "fourth": "4", "fifth": "5"}


def numbers_in(question):
    text = " ".join([question.text, *(cell for rows in question.tables for row in rows for cell in row)])
    text = re.sub("|".join(ORDINALS), lambda found: ORDINALS[found[0]], text)
    return [Fraction(digits) / (100 if sign else 1) for digits, sign in re.findall(r"(\d+(?:\.\d+)?)(%?)", text)]


WORKED = {
    "exit-ticket": [lambda lemon, mint: lemon * (lemon - 1) / (lemon + mint) / (lemon + mint - 1)],
    "fair-games": [
        lambda p, spins: p * spins,
        lambda gold, grey, prize: prize * gold / (gold + grey),
        lambda cost, prize: prize / 6 - cost,
        lambda p, cost, paid: p * paid - cost,
        lambda sides, _: ((sides**2 - 1) / 12) ** 0.5,
        lambda prize: prize / 8,
    ],
    "screening": [
        lambda ill, found, false: ill * found + (1 - ill) * false,
        lambda ill, found, false: ill * found / (ill * found + (1 - ill) * false),
        lambda junk, found, false: junk * (1 - found) / (junk * (1 - found) + (1 - junk) * (1 - false)),
    ],
    "tables-and-venn": [
        lambda both, juniors, swim, total: (total - juniors - swim + both) / total,
        lambda a, b, ab, c, d, cd, ac, bd, n: (
            a / ac if (ab, cd, ac, bd, n) == (a + b, c + d, a + c, b + d, ab + cd) else 0
        ),
        lambda total, sing, dance, both: (total - sing - dance + both) / total,
        lambda tea, cake, both: both / cake,
    ],
    "waiting": [
        lambda roll: Fraction(5, 6) ** (roll - 1) / 6,
        lambda p, tries: (1 - p) ** tries,
        lambda one, among: among / one,
        lambda good, flat, tests: 1 - Fraction(comb(int(flat), int(tests)), comb(int(good + flat), int(tests))),
    ],
}


@pytest.mark.parametrize("name", SETS)
def test_every_answer_fits_its_story(name):
    plan = SETS[name].plan
    versions = [[each for each in plan.questions(code) if each.sort == "number"] for code in ("", *"ABCDEFG")]
    for worked, asked in zip(WORKED[name], zip(*versions, strict=True), strict=True):
        for question in asked:
            assert float(question.answer) == pytest.approx(float(worked(*numbers_in(question))), rel=1e-12)
            assert question.review([question.key]).right
            assert not any(question.review([question.said(slip.value)]).right for slip in question.slips)
        assert len({each.answer for each in asked}) > 2 or not asked[0].varies

from fractions import Fraction as F

import pytest

from station.ask.answers import AnswerError
from station.course.questions import STUCK, Feedback, Question, Slip, class_code, written
from station.errors import StationError
from tests.plans import LESSONS, plan

QUESTION = Question(text="?", answer=F(1, 6), slips=[Slip(F(1, 2), "Not even.")], hint="Count.", working="One of six.")
SOLUTION = "One of six. The answer is 1/6 (16.7%)."


@pytest.mark.parametrize("power", [14, 25])
def test_a_tiny_answer_is_not_0(power):
    question = Question(text="?", answer=(1 / 6) ** power, hint="", working="")
    assert not question.review(["0"]).right and question.review([f"1/{6**power}"]).right
    assert float(question.key.removesuffix("%")) == pytest.approx(100 / 6**power, rel=0.05, abs=0)


def test_an_answer_is_a_number_however_it_is_written():
    assert {Question(text="?", answer=each, hint="", working="").answer for each in (1 / 6, "1/6", F(1, 6))} == {
        F(1, 6)
    }
    with pytest.raises(StationError, match="not a number"):
        Question(text="?", answer="a sixth", hint="", working="")


@pytest.mark.parametrize(
    ("tries", "feedback"),
    [
        ([], Feedback()),
        (["50%"], Feedback(1, slip="Not even.")),
        (["50%", "1/3"], Feedback(2, hint="Count.")),
        (["50%", "1/3", "1/4"], Feedback(3, solution=SOLUTION)),
        (["1/3"], Feedback(1, hint="Count.")),
        (["1/3", "1/2"], Feedback(2, slip="Not even.", hint="Count.")),
        (["1/3", "1/2", ".17"], Feedback(3, right=True, solution=SOLUTION)),
        ([STUCK], Feedback(1, hint="Count.")),
        ([STUCK, "1/6"], Feedback(2, right=True, solution=SOLUTION)),
        (["1/2", STUCK], Feedback(2, hint="Count.")),
        ([STUCK, STUCK, "1/6"], Feedback(2, solution=SOLUTION)),
        (["0", "1", "1/5", "1/6"], Feedback(3, solution=SOLUTION)),
    ],
)
def test_misconception_then_hint_then_solution(tries, feedback):
    assert QUESTION.review(tries) == feedback


@pytest.mark.parametrize("text", ["0.2", "0.16", "16%"])
def test_rounding_too_far_costs_no_try(text):
    with pytest.raises(AnswerError, match="rounded too far"):
        QUESTION.admit(text)


def test_a_guess_that_is_not_close_is_not_told_that_it_is():
    for text in ("0.1", "0", "0.5"):
        QUESTION.admit(text)
        assert QUESTION.review([text]).tries == 1


def test_class_codes():
    assert class_code(" ７b  Zoë ") == "7B ZOË"
    assert class_code(None) == class_code(" ") == "STATION"
    for bad in ("x" * 41, "a\0b"):
        with pytest.raises(StationError, match="class code"):
            class_code(bad)


def test_a_lesson_is_found_by_number_or_name():
    assert plan(3) is plan("3") is plan("Lesson-3.ipynb")
    for bad in (0, LESSONS.stop, "three", "²"):
        with pytest.raises(StationError, match=f"1 to {LESSONS[-1]}"):
            plan(bad)


def test_each_band_of_a_show_of_hands_starts_at_its_edge():
    guess = plan(1).predictions[1]
    assert [guess.bands[guess.band_of(F(n, 100))] for n in (0, 15, 100)] == [
        "Under 15%",
        "15% to under 40%",
        "80% or more",
    ]


def test_a_half_is_rounded_up_as_in_school():
    chances = [written(F(*each)) for each in ((9, 80), (1, 16), (3, 2000), (1, 3))]
    assert chances == ["9/80 (11.3%)", "1/16 (6.3%)", "3/2000 (0.15%)", "1/3 (33.3%)"]
    assert [written(F(each), "number") for each in ("1.0625", "-1.0625", "12344.5")] == ["1.063", "−1.063", "12345"]

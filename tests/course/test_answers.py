from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station.course.answers import AnswerError, read_answer


@pytest.mark.parametrize(
    "text",
    [
        *("1/6", " 2 / 12 ", "0.167", ".17", "0,167", ",17", "16.7%", "16,7 %", "17%", "17 percent", "1 in 6"),
        *("1 out of 6", "One in six", "a sixth", "⅙", "１／６", "0.1666…", "0.166", "P = 1/6", "≈0.17", "about 17%"),
        *("1,000/6,000", "a 1 in 6 chance", "1.67e-1", "0·167", "1 ÷ 6", "1/6.", "±0.17"),
    ],
)
def test_one_sixth_as_people_type_it(text):
    assert read_answer(text).matches(F(1, 6))


@pytest.mark.parametrize("text", ["0.2", "0.16", "16%", "0.18", "0.168", "1/7", "17/100", "0.170", "0", "1"])
def test_what_is_not_one_sixth(text):
    assert not read_answer(text).matches(F(1, 6))


@pytest.mark.parametrize(
    ("text", "value"),
    [("−0.5", F(-1, 2)), ("-1/2", F(-1, 2)), ("2½", F(5, 2)), ("2 1/2", F(5, 2)), ("2,5", F(5, 2)), ("14 draws", 14)],
)
def test_plain_numbers(text, value):
    assert read_answer(text, "number").value == value


def test_rounding_never_makes_certainty_or_a_whole_number():
    assert not read_answer("1.00").matches(F(999, 1000))
    assert not read_answer("100%").matches(F(999, 1000))
    assert not read_answer("0.00").matches(F(1, 1000))
    assert not read_answer("12", "number").matches(F(124, 10))
    assert not read_answer("0.50", "number").matches(F(-1, 2))


@pytest.mark.parametrize(
    ("text", "kind", "cure"),
    [
        ("", "chance", "Type a number"),
        ("17", "chance", "add the % sign"),
        ("7/6", "chance", "between 0 and 1"),
        ("1:5", "chance", "odds"),
        ("1/0", "chance", "cannot be 0"),
        ("1/2*1/3", "chance", "Work it out"),
        ("1/6²", "chance", "cannot read"),
        ("__import__('os')", "chance", "cannot read"),
        ("9**9**9", "number", "cannot read"),
        ("1e999", "number", "cannot read"),
        ("nan", "number", "cannot read"),
        ("1" * 5000, "number", "cannot read"),
        ("1,250", "number", "1250 or 1.250"),
        ("1.2.3", "number", "more than one point"),
        ("5%", "number", "leave out the %"),
    ],
)
def test_refusals_name_the_cure(text, kind, cure):
    with pytest.raises(AnswerError, match=cure):
        read_answer(text, kind)


@given(st.text(max_size=12) | st.text("0123456789.,/%e-+ ½٣in", max_size=12), st.sampled_from(["chance", "number"]))
def test_any_text_is_read_or_refused(text, kind):
    with suppress(AnswerError):
        value = read_answer(text, kind).value
        assert kind == "number" or 0 <= value <= 1


@given(st.fractions(F(1, 1000), F(99, 100), max_denominator=5000))
def test_a_chance_is_accepted_in_every_form(truth):
    for text in (str(truth), f"{float(truth):.3g}", f"{float(truth) * 100:.3g}%", str(truth).replace("/", " in ")):
        assert read_answer(text).matches(truth), text

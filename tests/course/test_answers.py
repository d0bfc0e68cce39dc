from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station.ask.answers import AnswerError, read_answer
from station.course.filling.task import Gap
from station.course.predictions import read_guess
from station.course.questions import Question
from station.words import percent
from tests.plans import LESSONS, plan


def outcome(text, truth, kind="chance"):
    """What the lesson's page does with a first try."""
    question = Question(text="?", answer=F(truth), kind=kind, slips=[], hint="", working="")
    try:
        question.admit(text)
    except AnswerError:
        return "asked"
    return "right" if question.review([text]).right else "wrong"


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
        ("1 zu 5", "chance", "odds"),
        ("1 - (5/6)^4", "chance", "Work it out"),
        ("4^0.5", "number", "cannot read"),
        ("9^999999999999", "number", "too large"),
        ("(1/6)^99999", "chance", "too large"),
        ("1^" + "9" * 58, "number", "too large"),
        ("0^-1", "number", "no power"),
        ("__import__('os')", "chance", "cannot read"),
        ("9**9**9", "number", "cannot read"),
        ("1e999", "number", "cannot read"),
        ("nan", "number", "cannot read"),
        ("1" * 5000, "number", "cannot read"),
        ("1.2.3", "number", "more than one point"),
        ("5%", "number", "leave out the %"),
        ("1/6 (50%)", "chance", "just one number"),
        ("1 in 10.000", "chance", "could mean 10.0% or 0.010%"),
        ("0.9 points", "chance", "could mean 90.0% or 0.9%"),
    ],
)
def test_refusals_name_the_cure(text, kind, cure):
    with pytest.raises(AnswerError, match=cure):
        read_answer(text, kind)


@given(
    st.text(max_size=12) | st.text("0123456789.,/%e-+ ½٣inr()'^²\u0307", max_size=12),
    st.sampled_from(["chance", "number"]),
)
def test_any_text_is_read_or_refused(text, kind):
    with suppress(AnswerError):
        value = read_answer(text, kind).value
        assert kind == "number" or 0 <= value <= 1


@given(st.fractions(F(1, 1000), F(99, 100), max_denominator=5000))
def test_a_chance_is_accepted_in_every_form(truth):
    for text in (str(truth), f"{float(truth):#.3g}", f"{float(truth) * 100:#.3g}%", str(truth).replace("/", " in ")):
        assert read_answer(text).matches(truth), text


RIGHT_CHANCES = {
    "5/13": ["0.38461538461538464", "Fraction(5, 13)", "np.float64(0.38461538461538464)", "38.46153846153847%"],
    "5/6": ["0.8333333333333334", "0.83 recurring", "83.3% recurring", "1 in 1.200"],
    "3/10": ["0.30000000000000004", "0.2999999999999998", "I think it's about 0.3"],
    "1/6": ["1 000/6000", "1'000/6'000", "(1/6)", "1/6 (16.7%)", "17% (1/6)", "1/6 (≈ 0.17)", "1/6 or 17%", "0.1(6)"],
    "1/1296": ["1/1.296", "1 in 1 296", "7.7 x 10^-4", "7.7 e-4", "7.7×10⁻⁴", "7.7·10^(-4)", "7.716 * 10**-4"],
    "1/216": ["1/6^3", "1/6³", "(1/6)^3", "(1/6)**3", "(⅙)³", "6^-3", "6^(-3)", "1 in 6^3", "1/(6^3)", "0.1667^3"],
    "25/36": ["5^2/6^2", "(5/6)²", "0.833^2", "(0.833)^2"],
    "5/12": ["41.7 out of 100", "41,7 in 100", "41.7/100", "42 out of 100", "417 out of 1,000", "4.17 out of 10"],
    "3/8": ["3 de 8", "3 de cada 8", "3 sur 8", "3 chances sur 8", "3 von 8", "3 van de 8", "3 op 8", "3 of 8 runs"],
    "3/4": [
        "3 times out of 4",
        "3 in every 4",
        "3 over 4",
        "75 Prozent",
        "75 por ciento",
        "75 pour cent",
        "75 per 100",
    ],
    "1/3": ["33 1/3%", "33⅓ %", "0.3 recurring", "0,3 repeating", "0.3\u0307", "33.3r%", "0.33... recurring"],
    "1/7": ["0.1\u030742857\u0307", "0.142857 recurring", "0.143 recurring"],
    "1/8": ["12½%", "12 and a half percent", "0.5^3", "0,5³", "2^-3"],
    "20/63": ["%31.7", "% 31,7"],
    "69/500": ["1.38*10^-1"],
    "99/1000": ["9.9 points", "±9.9 percentage points", "9.9pp", "0.099 points"],
}
RIGHT_NUMBERS = {
    "-1/2": ["‐0.5", "‑0.5", "—0.5", "(−0.5)", "⁻0.5"],
    "48": ["48 greens", "about 48 green candies", "48 of them", "approx. 48", "48 or so", "47.99999999999999"],
    "9": ["9 intervals", "nine misses", "9 points"],
    "6/5": ["1.2 standard errors", "1.2 SEs", "1.200"],
    "1296": ["1 296 games", "1.296", "1,296", "1,296 ways", "6^4", "6 ** 4", "6⁴", "6^{4}", "6 to the power of 4"],
    "5/4": ["1,250", "1,25"],
    "1000000": ["1,000,000", "10^6", "1,000^2"],
    "-4": ["-2^2"],
    "5/2": ["2 100/200", "two and a half", "2 and 1/2"],
}


@pytest.mark.parametrize(("kind", "table"), [("chance", RIGHT_CHANCES), ("number", RIGHT_NUMBERS)])
def test_every_way_of_writing_the_answer_earns_the_mark(kind, table):
    assert [text for truth, texts in table.items() for text in texts if outcome(text, truth, kind) != "right"] == []


@pytest.mark.parametrize(("kind", "table"), [("chance", RIGHT_CHANCES), ("number", RIGHT_NUMBERS)])
def test_a_box_to_fill_in_takes_every_way_that_a_question_does(kind, table):
    gaps = {text: Gap("box", "Box", F(truth), kind) for truth, texts in table.items() for text in texts}
    assert [text for text, gap in gaps.items() if gap.judge(text)[0] != "right"] == []


def test_a_guess_is_read_as_an_answer_is_or_asked_about():
    asked = []
    for truth, texts in RIGHT_CHANCES.items():
        for text in texts:
            try:
                assert read_guess(text) == pytest.approx(F(truth), rel=0.03), text
            except AnswerError as error:
                assert "could mean" in str(error)
                asked.append(text)
    assert asked == [
        "0.83 recurring",
        "1 in 1.200",
        "1 000/6000",
        "1/1.296",
        "0.142857 recurring",
        "0.143 recurring",
        "0.099 points",
    ]


@given(st.sampled_from([10, 100, 1000]), st.integers(1, 999), st.fractions(0, 1, max_denominator=50))
def test_so_many_out_of_a_round_number_is_marked_as_its_decimal_is(whole, part, truth):
    part %= whole
    decimal = f"{part / whole:.{len(str(whole)) - 1}f}"
    assert outcome(f"{part} out of {whole}", truth) == outcome(decimal, truth)


@pytest.mark.parametrize(
    ("truth", "kind", "expected", "texts"),
    [
        ("11/36", "chance", "asked", ["1 in 3.27", "1/3.3", "31/100", "3 in 10"]),
        ("11/36", "chance", "wrong", ["1 in 3", "1 in 3.5", "33/100", "11/35", "1/3 (33%)", "0.3 recurring"]),
        ("42", "number", "asked", ["42 out of 150", "42 in 150", "42 von 150", "42 out of 100"]),
        ("1/6", "chance", "asked", ["17/100", "1/6 or 1/2", "(1/6)(1/6)", "1/6 (1/6)", "1/6 squared"]),
        ("3/82", "chance", "asked", ["1 in 27"]),
        ("1/11", "chance", "wrong", ["1 in 12", "1/12", "0.090909091001"]),
        ("5/9", "chance", "wrong", ["0.5", "1/2", "5/10", "50%", "5 out of 10"]),
        ("2", "number", "asked", ["2 thousand", "2 dozen", "2k", "2 or more", "not 2", "2 (1/2)", "2 x 10", "2^1^1"]),
        (F(49, 50) ** 10, "chance", "wrong", ["0.98^9", "0.98^11", "0.97^10"]),
        ("1296", "number", "wrong", ["1,297", "4^6", "6^3", "64"]),
        ("38/5", "number", "wrong", ["7", "-7.6", "−7.6/1"]),
    ],
)
def test_what_uses_up_a_try_and_what_does_not(truth, kind, expected, texts):
    assert {text: outcome(text, truth, kind) for text in texts} == dict.fromkeys(texts, expected)


def test_the_key_to_a_small_chance_earns_its_own_mark():
    question = Question(text="", answer=F(81, 10_000), hint="", working="")
    assert question.key == "0.81%" and question.review([question.key]).right


def as_python_prints(value, kind):
    plain = [repr(float(value)), str(value), f"{float(value):e}", repr(value), repr(1 - float(1 - value))]
    return plain + [f"{float(value) * 100}%", f"{float(value):%}", percent(value)] * (kind == "chance")


@pytest.mark.parametrize("lesson", LESSONS)
def test_pythons_own_value_is_right_and_its_value_of_a_slip_is_not(lesson):
    asked = {question.text: question for code in range(60) for question in plan(lesson).questions(f"CLASS {code}")}
    for question in asked.values():
        for text in as_python_prints(question.answer, question.kind):
            assert question.review([text]).right, (question.text, text)
        for slip in question.slips:
            for text in as_python_prints(slip.value, question.kind):
                assert not question.review([text]).right, (question.text, text)
            if question.kind == "number" or slip.value <= 1:
                assert question.slip_for(repr(float(slip.value))), (question.text, slip)

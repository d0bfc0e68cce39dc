from fractions import Fraction

from station.course import Question, Slip
from tests.lessons.pages import words
from widgets import WorkItOut

ERROR = Question(
    text="",
    answer=0.0707,
    kind="number",
    slack=Fraction(3, 100),
    slips=[Slip(0.005, "Take the square root.")],
    hint="Use the formula.",
    working="√(0.25 ÷ 50)",
)


def check(view, *entries):
    view._receive("check", {f"w{place}": text for place, text in enumerate(entries)}, view.form.page["edition"])
    return " ".join(view.form.page.get("notes", []))


def test_figures_are_checked_as_practice_questions_are():
    view = WorkItOut({"Reds <b>": 37, "Chance": Fraction(37, 80), "Error": ERROR})
    assert "37" not in str(view.form.page) + words(view) and "<b>" not in view.form.page["html"]
    assert "square root" in check(view, "37", "37/80", "0.005") and not view.done
    assert "Use the formula" in check(view, "37", "37/80", "3")
    check(view, "37", "46%", "0.07")
    assert view.done and "37/80 (46.3%)" in words(view) and ERROR.working in words(view)
    again = WorkItOut({"Reds": 37, "Chance": Fraction(37, 80), "Error": ERROR})
    again.filled = view.filled
    assert again.done

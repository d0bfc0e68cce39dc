from html import escape, unescape
from xml.etree import ElementTree

from station.ask.solving import Solution
from tests.ask.questions import random_experiment
from tests.ask.test_working import DICE, SIX, ask, chances, wait
from widgets.frame.panel import Panel
from widgets.views.question.working_view import WorkingView


def said(view):
    return view.opening.value + view.words.value


def test_every_working_can_be_shown_on_a_phone_and_on_a_laptop():
    view, pictures = WorkingView(Panel()), 0
    for seed in range(60):
        view.follow(solution := Solution(random_experiment(seed)))
        for _, name in view.choice.options:
            view.choice.value, view.chart.room = name, 340 if seed % 2 else 700
            assert ("sl-result" in said(view)) == (solution.answer is not None)
            if view.chart.svg:
                pictures += ElementTree.fromstring(view.chart.svg).tag.endswith("svg")
    assert pictures > 30


def test_a_typed_name_stays_text():
    view, name = WorkingView(Panel()), "<i>hit</i>"
    view.follow(ask(chances(**{name: "0.7", "miss": ""}), 2, {"what": name}))
    assert escape(name) in view.chart.svg and "0.42 = 42%" in unescape(said(view)).replace("\xa0", " ")
    view.choice.value = "formula"
    assert escape(name) in said(view) and name not in said(view) and not view.chart.svg


def test_nothing_is_left_of_the_last_question():
    view = WorkingView(Panel())
    view.follow(ask(DICE, 2, SIX))
    view.follow(ask(DICE, 1, SIX, repeat=wait("prime")))
    assert "simulated and not counted" in said(view) and not view.chart.svg and not view.choice.options
    view.follow(None)
    assert said(view) == ""

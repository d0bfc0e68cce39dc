"""The Ask page in this process: its menus, its link, a guess first, and a live class."""

import json
from fractions import Fraction
from urllib.parse import parse_qs, urlsplit

import ipywidgets as ipw
import pytest

import station
from station.ask.conditions import Condition
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.sources import DrawSource
from station.ask.starts import first_questions
from station.live import news
from station.live.school import School
from tests.examples import complaints, within
from tests.lessons.pages import words
from tests.widgets.ask_menus import ADD_A_GIVEN, ASKED, GIVEN, SOURCE, at_fault, fill_the_bag, shown, use
from widgets import Ask
from widgets.browser.still import still
from widgets.table.side import ask_link
from widgets.views.question import headline


def with_no_class(page):
    page.class_bar.line.hear({"kind": "absent"})
    return page


def opened(open_at, question, more=""):
    open_at(f"http://site.test/ask.html?q={question.to_code()}{more}")
    return with_no_class(Ask(seed=1))


def guess(page, typed):
    page.guess.value = typed
    page.lock.click()


def items_of(page):
    return page.question.stages[0].source.items


def all_sent(page):
    """Everything in the page's answer, hidden or not."""
    return words(page.exact, page.simulated, page.python, page.working, page.piles.scene, page.mistakes)


def test_it_opens_on_two_reds_in_three_draws():
    page = Ask(seed=1)
    assert words(page.sentence) == (
        "Draw 3 from the classic bag, putting none back. What is the chance that exactly 2 are red?"
    )
    assert "6.9%" in words(page.exact) and "of 1,000 trials" in words(page.simulated)
    page.working.choice.value = "formula"
    assert "8715/126253" in words(page.working)


def test_the_menus_build_a_question_and_undo_takes_each_step_back():
    page = Ask()
    use(page, "Dice")
    use(page, "Asked/Add a condition")
    use(page, "Asked/Condition 2/Kind of condition", "same")
    use(page, ADD_A_GIVEN)
    use(page, GIVEN + "And, or, not", "not")
    assert words(page.sentence) == (
        "Roll 2 dice. What is the chance that the total is 7 or they are all the same, given that none is a 1?"
    )
    assert "9 of 25 equally likely ways" in words(page.exact)
    for _ in range(5):
        page.undo.click()
    assert (page.question, shown(page, "Bag"), page.undo.disabled) == (first_questions()["bag"], True, True)


@pytest.mark.parametrize(
    ("control", "value", "why"),
    [
        ("Stage 1/Number of draws", "4", "cannot give 4 draws"),
        (GIVEN + "Number", "3", "It cannot be that at least 3 are red"),
        (GIVEN + "Number", "-1", "0 or more"),
        (ASKED + "Number", "3", "no draw 3 among 2"),
        ("Stage 1/Number of draws", "1", "no draw 2 among 1"),
        (SOURCE + "Count of red", "0", "A bag of 1 cannot give 2"),
    ],
)
def test_a_half_built_question_stands_says_what_to_mend_and_outlasts_a_reload(open_at, control, value, why):
    bag, red = DrawSource(kind="bag", items={"red": 2, "blue": 1}), Condition(how="at least", what="red")
    question = ChanceQuestion(source=bag, draws=2, event=[Condition(test="nth", number=2, what="red")], given=[red])
    page = opened(open_at, question)
    use(page, SOURCE + "Change what it holds")
    before = shown(page, control)
    use(page, control, value)
    assert shown(page, control) == value and why in words(page.sentence) and "%" not in all_sent(page)
    assert words(opened(open_at, page.question).sentence) == words(page.sentence)
    use(page, control, before)
    assert page.question == question and "66.7%" in words(page.exact)
    page.undo.click()
    assert shown(page, control) == value and why in words(page.sentence)


def test_a_given_total_is_chosen_and_then_its_number():
    page = Ask()
    use(page, "Dice")
    use(page, ADD_A_GIVEN)
    use(page, GIVEN + "Kind of condition", "total")
    use(page, GIVEN + "Test", "exactly")
    assert "It cannot be that the total is 1" in words(page.sentence)
    use(page, GIVEN + "Number", "7")
    assert page.solution.chance == 1


@pytest.mark.parametrize(("sides", "least"), [(6, 10), (6, 12), (20, 38)])
def test_a_given_that_the_page_adds_can_happen(sides, least):
    page, high = Ask(), Condition(test="total", how="at least", number=least)
    dice = DrawSource(kind="dice", sides=sides)
    page.ask(ChanceQuestion(source=dice, draws=2, event=[Condition(test="same")], given=[high]))
    for rows in (2, 3):
        use(page, ADD_A_GIVEN)
        assert len(page.question.given) == rows and page.solution.chance > 0


def test_a_list_is_read_as_a_list():
    page = Ask()
    use(page, SOURCE + "Change what it holds")
    use(page, SOURCE + "Empty it")
    assert "The bag is empty" in words(page.sentence)
    fill_the_bag(page, "5 red, 3 blue")
    use(page, "Stage 1/Number of draws: one less")
    use(page, ASKED + "Number: one less")
    assert (items_of(page), page.solution.chance) == ({"red": 5, "blue": 3}, Fraction(15, 28))
    assert shown(page, SOURCE + "New item") == ""


@pytest.mark.parametrize(
    ("typed", "why"),
    [("x" * 31, "will not do as a name"), ("pink, 99999 red", "most is 100,000"), ("1 to 999", "up to 100")],
)
def test_what_cannot_go_in_the_bag_stays_in_its_box_and_nothing_is_added(typed, why):
    page = Ask()
    fill_the_bag(page, typed)
    assert why in words(page.menus) and shown(page, SOURCE + "New item") == typed
    assert page.question == first_questions()["bag"]


def test_a_colour_that_is_asked_about_stays_when_it_is_set_to_0():
    page = Ask()
    use(page, SOURCE + "Change what it holds")
    use(page, SOURCE + "Count of red", "0")
    use(page, SOURCE + "Count of green", "0")
    fill_the_bag(page, "pink")
    assert "exactly 2 are red? Nothing here is red." in words(page.sentence) and page.solution.chance == 0
    assert "green" not in items_of(page)


def test_an_emptied_bag_of_numbers_has_totals():
    page = Ask()
    fill_the_bag(page, "1 to 4", afresh=True)
    assert "red" not in words(page.sentence) and "no longer fit" in page.notice.text
    use(page, ASKED + "Kind of condition", "total")
    use(page, ASKED + "Test", "exactly")
    use(page, ASKED + "Number", "6")
    assert page.solution.chance == Fraction(1, 4)
    fill_the_bag(page, "pink")
    assert shown(page, ASKED + "Kind of condition") == "total" and "Only numbers have a total" in words(page.sentence)


@pytest.mark.parametrize(
    ("kind", "what", "control", "value"),
    [("dice", "6", "Sides", "4"), ("bag", "blue", "Which bag", "the bag “Skittles”")],
)
def test_no_menu_changes_by_itself_when_the_source_loses_what_it_names(kind, what, control, value):
    page = Ask()
    page.ask(first_questions()[kind].changed(event=[Condition(what=what)]))
    use(page, SOURCE + control, value)
    assert shown(page, ASKED + "What") == what and f'Nothing here is "{what}"' in words(page.sentence)
    assert "sl-at-fault" in page.menus.html


def test_a_bag_of_ones_own_takes_names_as_typed_and_they_stay_text(open_at):
    page = opened(open_at, first_questions()["spinner"])
    for typed in ("  <IMG> ", "<img>"):
        fill_the_bag(page, typed)
    use(page, SOURCE + "Count of red", "0")
    use(page, ASKED + "Kind of condition", "exactly")
    use(page, ASKED + "What", "<img>")
    page.mistakes.act("toggle", None)
    assert items_of(page) == {"red": 0, "blue": 2, "yellow": 1, "<img>": 2}
    sent = [each.value for each in within(page, ipw.HTML)] + [page.menus.html, page.mistakes.html]
    assert all("<img>" not in each for each in sent) and "exactly 1 is <img>" in words(page.sentence)


def test_a_cut_link_says_so_and_the_page_still_works(open_at):
    open_at(f"http://site.test/ask.html?q={first_questions()['dice'].to_code()[:-9]}")
    page = with_no_class(Ask())
    assert "could not be opened" in page.notice.text and "6.9%" in words(page.exact)


def test_with_guess_first_nothing_of_the_answer_is_sent_until_there_is_a_guess(open_at):
    page = opened(open_at, first_questions()["dice"], "&guess=1")
    guess(page, "quite likely")
    assert complaints(page) and "16.7" not in all_sent(page) and "station" not in all_sent(page)
    page.guess.value = "1"
    assert not words(page.guessed, page.exact)
    guess(page, " 1 in 4")
    assert "25" in words(page.guessed) and "16.7%" in words(page.exact) and not complaints(page)
    use(page, "Coins")
    assert not words(page.guessed, page.exact, page.simulated)
    page.skip.click()
    assert "4 of 8 equally likely ways" in words(page.exact)


def test_too_large_a_question_is_simulated_and_says_so(open_at):
    dice = DrawSource(kind="dice", sides=100)
    page = opened(open_at, ChanceQuestion(source=dice, draws=12, event=[Condition(test="difference", number=90)]))
    assert "only simulated" in words(page.exact) and "too many ways to list" in words(page.working)
    assert "of 1,000 trials" in words(page.simulated)


def test_a_game_in_progress_is_a_bag_to_ask_about(open_at):
    game = station.Game(station.load("tiny-bag"), seed=1)
    open_at("http://site.test/play-escape.html")
    code = parse_qs(urlsplit(ask_link(game.state.view(0)).split('"')[3]).query)["q"][0]
    page = Ask()
    page.menus.kept.records = ["damaged", game.to_json()]
    use(page, SOURCE + "Which bag", "your game of Station Escape")
    assert page.question.stages[0].source == ChanceQuestion.from_code(code).stages[0].source
    assert items_of(page) == dict(game.state.bag)


def test_in_a_class_the_answer_waits_for_the_teacher(tmp_path):
    school = School(tmp_path / "classes.sqlite", {})
    group = school.start("7B", 0)
    ana, teachers, anas = group.join("Ana", "a"), Ask(), Ask()

    def tell():
        for page, student in ((teachers, None), (anas, ana)):
            facts = news.status(group, student) | news.asked(group, student, teacher=not student)
            page.class_bar.line.hear(
                json.loads(json.dumps({"kind": "status", "online": True, "teacher": not student} | facts))
            )

    def send(message):
        match message["kind"]:
            case "ask":
                group.put_question(message["question"])
            case "guess":
                group.take_guess(ana, message["number"], message["guess"])
            case "release":
                group.release(message["answer"], message["released"])
        tell()

    teachers.class_bar.line.send = anas.class_bar.line.send = send
    tell()
    use(teachers, "Dice")
    use(teachers, "Asked/What to work out", "mean")
    assert teachers.class_bar.put.disabled and "can only guess at a chance" in words(teachers.class_bar)
    teachers.undo.click()
    teachers.class_bar.put.click()
    guess(anas, "30%")
    assert "the total is 7" in words(anas.sentence) and "1 of 1 have guessed" in words(teachers.class_bar)
    assert "16.7" not in all_sent(anas) + all_sent(teachers) and "Your guess is in" in words(anas.waiting)
    teachers.class_bar.release.click()
    assert "16.7%" in words(anas.exact) and "30" in words(anas.guessed) and "30" in words(teachers.guessed)
    school.file.close()


def test_while_the_site_starts_it_shows_no_question_and_no_answer():
    assert "%" not in (early := still(Ask(seed=1))) and "chance that" not in early and "Ask a question" in early


def test_a_chance_that_a_float_would_round_to_certain_is_not_shown_as_certain():
    page = Ask()
    heads = Condition(how="at least", what="heads")
    page.ask(ChanceQuestion(source=DrawSource(kind="coins"), draws=60, event=[heads]))
    assert "over 99.999%" in words(page.exact) and "100%" not in words(page.exact, page.working)


@pytest.mark.parametrize("typed", ["0", "101", "2.5", "lots", ""])
def test_a_number_out_of_range_is_refused_and_not_changed(typed):
    page = Ask()
    use(page, "Stage 1/Number of draws", typed)
    assert "from 1 to 100" in words(page.menus) and page.question.stages[0].draws == 3
    assert at_fault(page) == ["Number of draws"]


def test_one_card_reads_as_it_and_a_new_given_leaves_some_doubt():
    page = Ask()
    king, spade = Condition(how="at least", what="king"), Condition(what="spade", negated=True)
    page.ask(ChanceQuestion(source=DrawSource(kind="cards"), draws=1, event=[king, spade]))
    assert page.question.asking == "What is the chance that it is a king and it is not a spade?"
    page.ask(ChanceQuestion(source=DrawSource(kind="coins"), draws=2, event=[Condition(number=2, what="heads")]))
    use(page, ADD_A_GIVEN)
    assert "1 of 3 equally likely ways" in words(page.exact)


def test_whoever_must_guess_is_told_what_a_named_bag_holds():
    page = Ask(guess_first=True)
    assert "classic bag, putting none back. It holds 84 each of yellow, red," in words(page.sentence)
    page.ask(
        page.question.changed(
            stages=[{"source": DrawSource(kind="bag", items={"red": 3, "6": 0, "blue": 1}, name="mine")}]
        )
    )
    assert "It holds 3 red and 1 blue." in words(page.sentence)


def test_several_things_are_added_at_once_and_guess_first_asks_afresh():
    page = Ask(guess_first=True)
    fill_the_bag(page, "3 Purple")
    assert items_of(page)["purple"] == 3
    guess(page, "10%")
    assert words(page.exact)
    page.guess_first.value = False
    page.guess_first.value = True
    assert not words(page.exact, page.guessed)


def test_a_question_about_what_the_bag_lacks_says_so():
    page = Ask(seed=1)
    assert "Nothing here" not in words(page.sentence)
    use(page, SOURCE + "Change what it holds")
    use(page, SOURCE + "Count of red", "0")
    assert "exactly 2 are red? Nothing here is red." in words(page.sentence)
    fill_the_bag(page, "5 red balls")
    assert page.solution is None and 'Choose "red balls" in its menu' in words(page.sentence)


def test_the_headline_counts_the_ways_that_the_working_shows():
    even = ChanceQuestion(source={"kind": "dice", "sides": 20}, event=[{"what": "even"}])
    assert "10 of 20 equally likely ways" in headline.exact(Solution(even))

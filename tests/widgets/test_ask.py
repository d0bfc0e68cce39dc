"""The Ask page in this process: its menus, its link, a guess first, and a live class."""

import json
from fractions import Fraction
from urllib.parse import parse_qs, urlsplit

import pytest

import station
from station.ask.conditions import Condition
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource
from station.ask.starts import first_questions
from station.live import news
from station.live.school import School
from tests.ask.questions import by_listing, random_question
from tests.examples import complaints
from tests.lessons.pages import words
from widgets import Ask
from widgets.browser.still import still
from widgets.table.side import ask_link


def with_no_class(page):
    page.class_bar.line.hear({"kind": "absent"})
    return page


def opened(open_at, question, more=""):
    open_at(f"http://site.test/ask.html?q={question.to_code()}{more}")
    return with_no_class(Ask(seed=1))


def guess(page, typed):
    page.guess.value = typed
    page.lock.click()


def all_sent(page):
    """Everything in the page's answer, hidden or not."""
    return words(page.exact, page.simulated, page.python, page.working, page.piles.scene)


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
    menus = page.menus
    menus.kind.value = "dice"
    menus.event.add.click()
    menus.event.rows[1].test.value = "all the same"
    menus.given.add.click()
    menus.given.rows[0].join.value = "not"
    assert words(page.sentence) == (
        "Roll 2 dice. What is the chance that the total is 7 or they are all the same, given that none is a 1?"
    )
    assert "9 of 25 equally likely ways" in words(page.exact)
    for _ in range(5):
        page.undo.click()
    assert (page.question, menus.kind.value, page.undo.disabled) == (first_questions()["bag"], "bag", True)


def test_any_question_comes_back_from_its_own_menus_and_its_link(open_at):
    page = Ask()
    page.guess_first.value = True  # So no trials are run.
    for question in filter(by_listing, (random_question(seed, most_ways=200) for seed in range(40))):
        page.ask(question)
        read = {part: getattr(page.menus, part).read(question.source) for part in ("event", "given")}
        assert str(question.model_copy(update=read)) == str(question)
        assert ChanceQuestion.from_code(parse_qs(urlsplit(page.link.link).query)["q"][0]) == question


@pytest.mark.parametrize(
    ("control", "value", "why"),
    [
        (lambda menus: menus.draws.box, 4, "cannot give 4 draws"),
        (lambda menus: menus.given.rows[0].number.box, 3, "It cannot be that at least 3 are red"),
        (lambda menus: menus.given.rows[0].number.box, -1, "0 or more"),
        (lambda menus: menus.event.rows[0].number.box, 3, "no draw 3 among 2"),
        (lambda menus: menus.draws.box, 1, "no draw 2 among 1"),
        (lambda menus: menus.source.boxes["red"], 0, "A bag of 1 cannot give 2"),
    ],
)
def test_a_half_built_question_stands_says_what_to_mend_and_outlasts_a_reload(open_at, control, value, why):
    bag, red = DrawSource(kind="bag", items={"red": 2, "blue": 1}), Condition(how="at least", what="red")
    question = ChanceQuestion(source=bag, draws=2, event=[Condition(test="nth", number=2, what="red")], given=[red])
    page = opened(open_at, question)
    page.menus.source.edit.value = True
    before = control(page.menus).value
    control(page.menus).value = value
    assert control(page.menus).value == value and why in words(page.sentence) and "%" not in all_sent(page)
    assert words(opened(open_at, page.question).sentence) == words(page.sentence)
    control(page.menus).value = before
    assert page.question == question and "66.7%" in words(page.exact)
    page.undo.click()
    assert control(page.menus).value == value and why in words(page.sentence)


def test_a_given_total_is_chosen_and_then_its_number():
    page = Ask()
    page.menus.kind.value = "dice"
    page.menus.given.add.click()
    (given,) = page.menus.given.rows
    given.test.value = "total is"
    assert given.test.value == "total is" and "It cannot be that the total is 1" in words(page.sentence)
    given.number.box.value = 7
    assert page.solution.chance == 1


@pytest.mark.parametrize(("sides", "least"), [(6, 10), (6, 12), (20, 38)])
def test_a_given_that_the_page_adds_can_happen(sides, least):
    page, high = Ask(), Condition(test="total", how="at least", number=least)
    dice = DrawSource(kind="dice", sides=sides)
    page.ask(ChanceQuestion(source=dice, draws=2, event=[Condition(test="same")], given=[high]))
    for rows in (2, 3):
        page.menus.given.add.click()
        assert len(page.question.given) == rows and page.solution.chance == by_listing(page.question) > 0


def test_a_list_is_read_as_a_list():
    page = Ask()
    source = page.menus.source
    source.empty.click()
    assert "The bag is empty" in words(page.sentence)
    source.new_item.value = "5 red, 3 blue"
    page.menus.draws.box.value, page.menus.event.rows[0].number.box.value = 2, 1
    assert (page.question.source.items, page.solution.chance) == ({"red": 5, "blue": 3}, Fraction(15, 28))


@pytest.mark.parametrize(
    ("typed", "why"),
    [("x" * 31, "will not do as a name"), ("pink, 99999 red", "most is 100,000"), ("1 to 99", "up to 24")],
)
def test_what_cannot_go_in_the_bag_stays_in_its_box_and_nothing_is_added(typed, why):
    page = Ask()
    page.menus.source.new_item.value = typed
    assert why in page.notice.text and page.menus.source.new_item.value == typed
    assert page.question == first_questions()["bag"]


def test_a_colour_that_is_asked_about_stays_when_it_is_set_to_0():
    page = Ask()
    source = page.menus.source
    source.edit.value = True
    source.boxes["red"].value = source.boxes["green"].value = 0
    source.new_item.value = "pink"
    assert "exactly 2 are red" in words(page.sentence) and page.solution.chance == 0
    assert "green" not in source.boxes


def test_an_emptied_bag_of_numbers_has_totals():
    page = Ask()
    page.menus.source.empty.click()
    page.menus.source.new_item.value = "1 to 4"
    assert "exactly 2 are red" in words(page.sentence)
    (event,) = page.menus.event.rows
    event.test.value, event.number.box.value = "total is", 6
    assert page.solution.chance == Fraction(1, 4)
    page.menus.source.new_item.value = "pink"
    assert event.test.value == "total is" and "Only numbers have a total" in words(page.sentence)


@pytest.mark.parametrize(
    ("kind", "what", "change"),
    [
        ("dice", "6", lambda source: setattr(source.sides.box, "value", 4)),
        ("bag", "blue", lambda source: setattr(source.bag, "value", "the bag “Skittles”")),
    ],
)
def test_no_menu_changes_by_itself_when_the_source_loses_what_it_names(kind, what, change):
    page = Ask()
    page.ask(first_questions()[kind].model_copy(update={"event": [Condition(what=what)]}))
    change(page.menus.source)
    assert page.menus.event.rows[0].what.value == what and f'Nothing here is "{what}"' in words(page.sentence)


def test_a_bag_of_ones_own_takes_names_as_typed_and_they_stay_text(open_at):
    page = opened(open_at, first_questions()["spinner"])
    source = page.menus.source
    source.edit.value = True
    for typed in ("  <IMG> ", "<img>"):
        source.new_item.value = typed
    source.boxes["red"].value = 0
    page.menus.event.rows[0].test.value = "exactly"
    page.menus.event.rows[0].what.value = "<img>"
    assert page.question.source.items == {"red": 0, "blue": 2, "yellow": 1, "<img>": 2}
    shown = [page.sentence, page.python, page.piles.scene, page.working.words]
    assert all("<img>" not in each.value for each in shown) and "exactly 1 is <img>" in words(page.sentence)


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
    page.menus.kind.value = "coins"
    assert not words(page.guessed, page.exact, page.simulated)
    page.skip.click()
    assert "4 of 8 equally likely ways" in words(page.exact)


def test_too_large_a_question_is_simulated_and_says_so(open_at):
    dice = DrawSource(kind="dice", sides=100)
    page = opened(open_at, ChanceQuestion(source=dice, draws=12, event=[Condition(test="different")]))
    assert "only simulated" in words(page.exact) and "too many ways to list" in words(page.working)
    assert "of 1,000 trials" in words(page.simulated)


def test_a_game_in_progress_is_a_bag_to_ask_about(open_at):
    game = station.Game(station.load("tiny-bag"), seed=1)
    open_at("http://site.test/play-escape.html")
    code = parse_qs(urlsplit(ask_link(game.state.view(0)).split('"')[3]).query)["q"][0]
    page = Ask()
    page.menus.source.kept.records = ["damaged", game.to_json()]
    page.menus.source.bag.value = "your game of Station Escape"
    assert page.question.source == ChanceQuestion.from_code(code).source
    assert page.question.source.items == dict(game.state.bag)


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
    teachers.menus.kind.value = "dice"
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


@pytest.mark.parametrize("typed", [0, 101, 2.5, float("inf")])
def test_a_number_out_of_range_is_refused_and_not_changed(typed):
    page = Ask()
    page.menus.draws.box.value = typed
    assert "from 1 to 100" in page.notice.text and page.menus.draws.box.value == page.question.draws == 3


def test_one_card_reads_as_it_and_a_new_given_leaves_some_doubt():
    page = Ask()
    king, spade = Condition(how="at least", what="king"), Condition(what="spade", negated=True)
    page.ask(ChanceQuestion(source=DrawSource(kind="cards"), draws=1, event=[king, spade]))
    assert page.question.asking == "What is the chance that it is a king and it is not a spade?"
    page.ask(ChanceQuestion(source=DrawSource(kind="coins"), draws=2, event=[Condition(number=2, what="heads")]))
    page.menus.given.add.click()
    assert "1 of 3 equally likely ways" in words(page.exact)


def test_whoever_must_guess_is_told_what_a_named_bag_holds():
    page = Ask(guess_first=True)
    assert "classic bag, putting none back. It holds 84 each of yellow, red," in words(page.sentence)
    page.ask(
        page.question.model_copy(
            update={"source": DrawSource(kind="bag", items={"red": 3, "6": 0, "blue": 1}, name="mine")}
        )
    )
    assert "It holds 3 red and 1 blue." in words(page.sentence)


def test_several_things_are_added_at_once_and_guess_first_asks_afresh():
    page = Ask(guess_first=True)
    page.menus.source.new_item.value = "3 Purple"
    assert page.question.source.items["purple"] == 3
    guess(page, "10%")
    assert words(page.exact)
    page.guess_first.value = False
    page.guess_first.value = True
    assert not words(page.exact, page.guessed)


def test_a_question_about_what_the_bag_lacks_says_so():
    page = Ask(seed=1)
    assert "Nothing here" not in words(page.sentence)
    page.menus.source.empty.click()
    page.menus.source.new_item.value = "3 blue balls"
    assert "exactly 2 are red? Nothing here is red." in words(page.sentence)
    assert 'hand.count("red") == 2' in python_for(page.solution)
    page.menus.source.new_item.value = "5 red balls"
    assert page.solution is None and 'Choose "red balls" in its menu' in words(page.sentence)
    page.menus.event.rows[0].what.value = "red balls"
    assert page.solution.chance == Fraction(15, 28)

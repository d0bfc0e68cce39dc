"""Whole experiments on the Ask page: built from its menus, changed, and shown."""

import asyncio
import random
from fractions import Fraction
from urllib.parse import parse_qs, urlsplit

import pytest

from station.ask.gallery import gallery
from station.ask.question import ChanceQuestion, DraftQuestion
from station.ask.slips import slips_for
from station.ask.solving import Solution
from tests.ask.problems import BUILT
from tests.lessons.pages import words
from tests.widgets.ask_menus import ASKED, SOURCE, at_fault, build, controls, enter, fill_the_bag, shown, use
from tests.widgets.test_ask import all_sent, guess, opened
from widgets import Ask
from widgets.ask.edits import LOWERED
from widgets.views.question.headline import rounded

READY = {each.title: each for each in gallery()}
DIE, SIX = {"kind": "dice"}, [{"what": "6"}]


@pytest.fixture
def page():
    """It waits for a guess, so it runs no trials."""
    return Ask(guess_first=True)


def showing(question):
    page = Ask(seed=1)
    page.ask(READY[question].question if isinstance(question, str) else ChanceQuestion(**question))
    return page


@pytest.mark.parametrize("title", BUILT)
def test_a_textbook_problem_is_built_from_the_menus(page, title):
    wanted = Solution(BUILT[title].question)
    build(page, wanted.question)
    assert page.fault == "" and page.solution.answer == wanted.answer
    assert wanted.answer is not None or page.solution.distribution == wanted.distribution


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_clicks_leaves_a_page_that_reloads_and_can_be_undone(page, seed):
    rng, first, typed = (
        random.Random(seed),
        page.question,
        ["", "0", "2", "3", "-1", "0.5", "x", "30%", "A", "<i>", "a/b"],
    )
    for _ in range(70):
        found = {action: each for action, each in controls(page).items() if "/" in action or rng.random() < 0.4}
        action, control = rng.choice(list(found.items()))
        values = {"select": control.options, "checkbox": [not control.value], "button": [None]}
        use(page, action, rng.choice(values.get(control.tag, typed)))
        code = parse_qs(urlsplit(page.link.link).query)["q"][0]
        assert DraftQuestion.from_code(code).fields == page.question.fields and "<i>" not in page.menus.html
    while not page.undo.disabled:
        page.undo.click()
    assert page.question == first


def test_a_new_stage_leaves_the_question_about_the_old_one(page):
    use(page, "Dice")
    use(page, "Add a stage")
    use(page, "Stage 2/Kind", "dice")
    assert page.solution.chance == Fraction(1, 6) and shown(page, ASKED + "Which stage") == 1
    use(page, ASKED + "Which stage", 0)
    assert page.solution.chance == Fraction(15, 216)
    use(page, "Add a stage")
    assert "takes in the new one" in page.notice.text


def test_taking_a_stage_away_takes_its_conditions_and_says_so(page):
    page.ask(whole := READY["A coin and a die"].question)
    use(page, "Stage 1/Take this stage away")
    (left,) = page.question.event
    assert left == whole.event[1].changed(stage=0) and "taken out" in page.notice.text
    page.undo.click()
    assert page.question == whole and page.notice.text == ""


def test_a_new_kind_of_stage_keeps_the_conditions_about_the_others(page):
    page.ask(whole := READY["A coin and a die"].question)
    use(page, "Stage 2/Kind", "cards")
    assert page.question.event == whole.event[:1] and "taken out" in page.notice.text


def test_conditions_and_branches_follow_a_new_name(page):
    page.ask(READY["A screening test"].question)
    before = page.solution.answer
    for at, name in (("Stage 1/Source/Result 1", "one"), ("Stage 1/Source/Result 2", "two")):
        use(page, at, name)
    for at, name in (("Stage 2/Source/Result 1", "three"), ("Stage 2/Branch 1/Source/Result 2", "four")):
        use(page, at, name)
    assert page.solution.answer == before and {*page.question.scopes[0].traits} == {"one", "two", "three", "four"}
    use(page, "Stage 1/Source/Result 1", "Two")
    assert "there twice" in words(page.menus) and shown(page, "Stage 1/Source/Result 1") == "Two"


@pytest.mark.parametrize(("kind", "box"), [("table", "Column 1"), ("venn", "Circle 1")])
def test_a_table_or_a_circle_is_renamed_under_its_question(page, kind, box):
    use(page, "More sources", kind)
    before = page.solution.answer
    use(page, SOURCE + box, "Year 7")  # In the table, a row has that name too.
    assert page.solution.answer == before and "Year 7" in page.question.asking


@pytest.mark.parametrize(
    ("kind", "box", "typed", "marked", "why"),
    [
        ("chances", "Chance 2", "0.2", "Chance of miss", "add up to 0.9"),
        ("chances", "Chance 1", "lots", "Chance of hit", "cannot read"),
        ("table", "Cell 1, 3", "21", "Year 7, total", "make it 20"),
        ("venn", "Figure 8", "80%", "A or B", "make it 85%"),
    ],
)
def test_a_figure_that_does_not_fit_is_marked_and_kept(page, kind, box, typed, marked, why):
    use(page, "More sources", kind)
    use(page, SOURCE + box, typed)
    assert (at_fault(page), shown(page, SOURCE + box)) == ([marked], typed) and why in words(page.sentence)


def test_blanks_are_filled_in_but_not_while_a_guess_is_awaited(page):
    def filled():
        boxes = [each.marks for action, each in controls(page).items() if "/Figure" in action and not each.value]
        return {box["aria-label"]: box["placeholder"] for box in boxes if box["placeholder"]}

    use(page, "More sources", "venn")
    enter(page, SOURCE + "Sentence to read", "30 in all, 18 French, 15 Art, 4 neither", "Read it")
    assert filled() == {}
    page.skip.click()
    assert filled() == {"both": "7", "French or Art": "26", "only French": "11", "only Art": "8"}


def test_a_sentence_stays_in_its_box_to_be_mended(page):
    use(page, "More sources", "venn")
    enter(page, SOURCE + "Sentence to read", typed := "30 in all, 18 French, 15 Art, 4 niether", "Read it")
    assert page.solution is None and shown(page, SOURCE + "Sentence to read") == typed


@pytest.mark.parametrize(("kind", "chance"), [("Coins", Fraction(1, 2)), ("Dice", Fraction(1, 6))])
def test_fewer_draws_lower_a_number_that_they_cannot_reach(page, kind, chance):
    use(page, kind)
    first = page.question
    use(page, "Stage 1/Number of draws", "4")
    assert page.question.event == first.event and not page.notice.text
    use(page, "Stage 1/Number of draws", "1")
    assert page.solution.chance == chance and page.notice.text == LOWERED
    page.undo.click()
    assert page.question.event == first.event


def test_a_word_fills_a_bag_that_has_vowels(page):
    fill_the_bag(page, "letters of MISSISSIPPI", afresh=True)
    use(page, "Stage 1/Number of draws", "1")
    use(page, ASKED + "What", "vowel")
    assert page.solution.chance == Fraction(4, 11)


def test_a_ready_problem_has_its_story_until_it_is_changed(open_at):
    page, ready = Ask(guess_first=True), READY["A biased coin"]
    use(page, "Ready problems", f"{ready.topic}: {ready.title}")
    story = " ".join(ready.story.split())
    assert story in words(page.sentence) and story in words(opened(open_at, page.question, "&guess=1").sentence)
    use(page, "Stage 1/Number of draws: one more")
    assert story not in words(page.sentence)
    page.undo.click()
    assert story in words(page.sentence)


def test_the_usual_mistakes_are_folded_away_and_wait_for_a_guess(page):
    assert page.mistakes.html == ""
    guess(page, "5%")
    assert words(page.mistakes) == "Usual mistakes"
    page.mistakes.act("toggle", None)
    slips = slips_for(page.solution)
    assert slips and all(slip.why in words(page.mistakes) for slip in slips)
    use(page, "Dice")
    assert page.mistakes.html == ""


def test_a_number_is_guessed_as_a_number(page):
    use(page, "Dice")
    use(page, "Asked/What to work out", "mean")
    assert all_sent(page) == ""
    guess(page, "6.5")
    assert (words(page.guessed), words(page.exact)) == ("Your guess 6.5", "Exact 7")


@pytest.mark.parametrize(
    ("question", "exact"),
    [
        ({"source": DIE, "event": [{"test": "total"}], "ask": "variance"}, "Exact 2.92 exactly 35/12"),
        ({"source": DIE, "event": [{"test": "total"}], "ask": "sd"}, "Exact 1.71 the square root of 35/12"),
        ({"source": DIE, "event": [{"test": "total"}], "ask": "distribution"}, "Exact mean 3.5"),
        ({"source": DIE, "event": SIX, "ask": "how_many", "tries": 100}, "Exact 16.67 exactly 50/3"),
        ({"source": DIE, "event": SIX, "repeat": {"until": True}, "ask": "mean"}, "Exact 6"),
        ({"source": DIE, "event": SIX, "repeat": {"times": 2}}, "Exact 30.6% exactly 11/36"),
        (
            {
                "source": {"kind": "chances", "chances": {"-2.5": "0.7", "0.25": ""}},
                "event": [{"test": "total"}],
                "ask": "mean",
            },
            "Exact −1.68 exactly −1.675",
        ),
        (
            {"source": {"kind": "chances", "chances": {"a": "0.3", "b": ""}}, "event": [{"what": "a"}]},
            "Exact 30.0% exactly 3/10",
        ),
    ],
)
def test_the_headline_suits_what_is_asked(question, exact):
    page = showing(question)
    found, truth = page.piles.tried.estimate, page.solution.answer or page.solution.mean
    assert words(page.exact) == exact and "1,000 trials; likely" in words(page.simulated)
    assert abs(found.value - truth) < 2 * found.margin


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (100, "100"),
        (Fraction(9, 8), "1.13"),
        (-1 / 3000, "−0.000333"),
        (1234.5, "1,234.5"),
        (6**20, "3.66 × 10^15"),
    ],
)
def test_a_number_is_rounded_as_at_school(number, text):
    assert rounded(number) == text


def test_a_long_trial_gives_the_page_its_turn_and_the_opening_stops_short(monkeypatch):
    monkeypatch.setattr("widgets.views.trials.trial_view.CHUNK_SECONDS", -1)  # So each turn has just one go.
    monkeypatch.setattr("widgets.views.question.question_piles.PAUSE_SECONDS", 0)
    monkeypatch.setattr("widgets.views.question.question_piles.MOST_DRAWN", 5_000)

    async def watch():
        page = showing({"source": DIE, "event": SIX, "repeat": {"times": 2_000}})
        await asyncio.sleep(0)
        early = page.piles.tried.drawn
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        return early, page.piles.trials

    assert asyncio.run(watch()) == (1, 2)


def test_a_wait_too_rare_to_simulate_says_so_and_keeps_no_lucky_trials(monkeypatch):
    monkeypatch.setattr("station.ask.trying.LONGEST_WAIT", 20)
    page = showing({"source": DIE, "event": SIX, "repeat": {"until": True}, "ask": "mean"})
    assert "too rare to simulate" in page.piles.notice.text and page.piles.trials > 1
    assert (words(page.simulated), words(page.exact)) == ("Simulated …", "Exact 6")


def test_a_third_circle_keeps_only_the_figures_that_still_mean_the_same(page):
    use(page, "More sources", "venn")
    enter(page, SOURCE + "Sentence to read", "18 A, 8 only B, 7 both, 4 neither", "Read it")
    use(page, SOURCE + "Add a circle")
    assert page.question.stages[0].source.venn.figures == {"A": "18", "A and B": "7"}

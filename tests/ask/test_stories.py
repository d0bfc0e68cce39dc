from fractions import Fraction

import pytest

from station.ask.question import ChanceQuestion
from station.ask.stories import STAYS, faults, fill, link, unlink
from station.ask.varying import numbers_of
from station.errors import StationError
from tests.ask.problems import BUILT


def bag(red=3, blue=7, draws=2, **more):
    source = {"kind": "bag", "items": {"red": red, "blue": blue}}
    return ChanceQuestion(source=source, draws=draws, event=[{"number": draws, "what": "red"}], **more)


def shot(chance):
    return ChanceQuestion(
        source={"kind": "chances", "chances": {"hit": chance, "miss": "rest"}}, event=[{"what": "hit"}]
    )


def coins(heads, how="exactly"):
    return ChanceQuestion(source={"kind": "coins"}, draws=3, event=[{"how": how, "number": heads, "what": "heads"}])


def game(prize):
    payout = {"prizes": [{"when": [{"what": "heads"}], "amount": prize}]}
    return ChanceQuestion(source={"kind": "coins"}, payout=payout, event=[{"test": "payout"}], ask="mean")


@pytest.mark.parametrize(
    ("text", "before", "after", "vary", "told"),
    [
        ("Of 10 beads, 3 are red.", bag(), bag(5), "red", "Of 12 beads, 5 are red."),
        ("Three are red, and seven are blue.", bag(), bag(21), "red", "Twenty-one are red, and seven are blue."),
        ("A bag of ten has 3 red.", bag(), bag(3, 9), "blue", "A bag of twelve has 3 red."),
        ("A 3-red, 7-blue bag.", bag(), bag(8), "red", "An 8-red, 7-blue bag."),
        ("3 out of 10 are red.", bag(), bag(4), "red", "4 out of 11 are red."),
        ("Draw twice.", bag(), bag(draws=3), "draws", "Draw three times."),
        ("Take 2. Are all 2 red?", bag(), bag(draws=3), "draws", "Take 3. Are all 3 red?"),
        ("She hits 30% and misses 0.7.", shot("0.3"), shot("0.25"), "hit", "She hits 25% and misses 0.75."),
        ("She misses 7/10.", shot("0.3"), shot("0.25"), "hit", "She misses 3/4."),
        ("She hits 3 in 10.", shot("30%"), shot("20%"), "hit", "She hits 1 in 5."),
        ("Heads wins £1.50.", game("£1.50"), game("£1.20"), "prize", "Heads wins £1.20."),
        ("Heads wins 50p.", game("£0.50"), game("£0.60"), "prize", "Heads wins 60p."),
        ("Heads loses $2.", game("-2"), game("-4"), "prize", "Heads loses $4."),
        ("{a}, {=b} and {3} red, 7 {", bag(), bag(4), "red", "{a}, {=b} and {4} red, 7 {"),
        ("Question 7. Of 10, 3 red. (7 marks)", bag(), bag(3, 5), "blue", "Question 7. Of 8, 3 red. (7 marks)"),
        ("3) Year 3 has 3 red, 7 blue. 3 d.p.", bag(), bag(4), "red", "3) Year 3 has 4 red, 7 blue. 3 d.p."),
    ],
)
def test_a_story_follows_its_numbers_in_the_form_that_was_typed(text, before, after, vary, told):
    linked = link(text, before, [vary])
    assert linked.faults == []
    assert (fill(linked.story, before), fill(linked.story, after)) == (text, told)


@pytest.mark.parametrize(
    ("text", "question", "vary", "fault"),
    [
        ("Some are red.", bag(), ["red"], "does not give the number of red"),
        ("A bag of 10.", bag(), ["red", "blue"], "does not give"),
        ("There are 3 of one colour and 3 of the other.", bag(3, 3), ["red"], "may be the number of red"),
        ("It has 3 red. Ann is 10.", bag(), ["red"], "may be the total in the bag"),
        ("Take 2. Are both red?", bag(), ["draws"], '"both", in .* cannot follow the number of draws'),
        ("It has 3 red, and 4 more blue than red.", bag(), ["red"], '"4", in .* will not change'),
        ("It has 3 red, and twice as many blue.", bag(3, 6, 1), ["red"], '"twice", in .* will not change'),
        ("It has 3 red, and as many blue.", bag(3, 3), ["red"], "the number of blue .* not vary the number of red"),
        ("Of 10 beads, some are red.", bag(), ["blue"], "does not give"),
        ("Toss 3 coins. Are two heads and one tails?", coins(2), ["asked"], '"one", in .* will not change'),
        ("Toss 3 coins. Is there one of each?", coins(1), ["draws"], '"one", in .* will not change'),
        ("Toss 3 coins. Is it HHH?", coins(3), ["draws"], '"HHH", in .* cannot follow'),
        ("Toss 3 coins. Are most heads?", coins(2, "at least"), ["draws"], "does not give the 2"),
        ("She hits half of the time.", shot("1/2"), ["hit"], "cannot follow"),
        ("Her chance is 50%.", shot("1/2"), ["hit"], "the chance of hit or the chance of miss"),
    ],
)
def test_a_story_that_could_turn_false_is_at_fault(text, question, vary, fault):
    with pytest.raises(StationError, match=fault):
        raise StationError(*link(text, question, vary).faults[:1])


def test_the_teacher_settles_what_is_unclear_and_that_is_remembered():
    text, question = "There are 3 of one colour and 3 of the other.", bag(3, 3)
    linked = link(text, question, ["red"], {0: "red", 2: STAYS})
    assert (linked.story, linked.faults) == ("There are {red} of one colour and {=3} of the other.", [])
    assert unlink(linked.story, question) == (text, {0: "red", 2: STAYS})


def test_what_only_the_teacher_can_check_is_noted():
    text = "Jo has 4 cats, 3 red and 7 blue. She takes one and then another."
    linked = link(text, bag(), ["red"], {0: STAYS})
    assert (linked.story[:17], linked.faults) == ("Jo has {=4} cats,", [])
    assert linked.notes == ["In every version, the number of draws stays 2. Check that the story still means that."]


def test_a_hint_holds_no_number_that_was_worked_out_for_one_version():
    hint = link("After a red, 9 are left.", bag(), ["red"]).story
    assert '"9"' in next(faults(hint, bag(), ["red"], must_give_all=False))


def test_no_usual_range_mixes_one_with_more():
    assert {each.name: each.span.low for each in numbers_of(bag(1, 2))} == {"blue": "2", "draws": "2"}
    assert {each.name: each.span.low for each in numbers_of(coins(2))} == {"draws": "2", "asked": "2"}


@pytest.mark.parametrize(
    ("story", "message"),
    [("{hti}", 'Did you mean "hit"'), ("{hit:percnt}", 'Did you mean "percent"'), ("{hit:percent}", "exactly")],
)
def test_a_bad_place_is_refused(story, message):
    with pytest.raises(StationError, match=message):
        fill(story, shot(str(Fraction(1, 3))))


@pytest.mark.parametrize("problem", BUILT.values(), ids=BUILT)
def test_linking_changes_no_word_of_a_textbook_story(problem):
    vary = [each.name for each in numbers_of(problem.question)]
    linked = link(problem.story, problem.question, vary)
    text, chosen = unlink(linked.story, problem.question)
    assert text == problem.story
    assert link(text, problem.question, vary, chosen).story == linked.story
    unclear = [each for each in linked.mentions if each.name is None]
    assert len(list(faults(linked.story, problem.question, vary, must_give_all=False))) == len(unclear)

"""One student, one honest row: pasted work, matches, merging, removing and erasing."""

import json

import pytest

import station
from station.course.marking.screen.gradebook import GradebookScreen
from station.course.questions import decimal
from station.course.work import OWNER, Work
from station.design.sharing import pack, unpack
from station.errors import StationError
from station.live import hand_ins, news, rows
from station.live.gradebook import ClassGradebook
from station.live.hand_ins import add_files, hear
from station.live.live_class import LiveClass
from tests.gradebooks import grid
from tests.live.books import answered, finished_game, marks, view_of
from tests.live.clients import words

GUESS = {"eaten": "1/5"}


def scores(group):
    return {name: row["mark"] for name, row in marks(group).items()}


def offers(group):
    return [(row.name, maybe[0].name) for row, maybe in rows.doubtful(group) if not row.brought_by]


def test_an_absent_student_who_then_joins_ends_with_one_row(school, group):
    add_files(group, "first", answered(group, "7B", 0, name="Cy", predictions=GUESS).to_code())
    cy = group.join("Cy", "one")
    assert (cy.name, offers(group)) == ("Cy", [("Cy (2)", "Cy")])
    assert "Cy (2) came as a file or a code. Is that Cy ? Lesson 1, 1/4, class code 7B." in words(view_of(school))
    rows.merge(group, group.roster.called("Cy (2)").id, cy.id)
    (told,) = add_files(group, "next", answered(group, "7B", 0, 1, name="Cy", predictions=GUESS).to_code())
    assert "added to the work of Cy" in told and scores(group) == {"Cy": "2"}


def test_a_students_next_file_adds_to_their_row_and_a_namesakes_does_not(group):
    for work in ((0,), (0, 1), (0,)):
        add_files(group, "file", answered(group, "7B", *work, name="Cy", predictions=GUESS).to_code())
    add_files(group, "file", answered(group, "7B", 0, name="Cy", predictions={"eaten": "1/2"}).to_code())
    assert (scores(group), offers(group)) == ({"Cy": "2", "Cy (2)": "1"}, [("Cy (2)", "Cy")])
    rows.keep_apart(group, *(group.roster.called(name).id for name in ("Cy (2)", "Cy")))
    assert offers(group) == []


def test_namesakes_who_answer_alike_are_told_apart_by_their_words(group):
    for text in ("It forgets.", "Blue is due."):
        add_files(group, "file", answered(group, "7B", 0, name="Cy", predictions=GUESS, explanation=text).to_code())
    assert offers(group) == [("Cy (2)", "Cy")]


@pytest.mark.parametrize(("name", "offered"), [("li, anna", True), ("Ana", True), ("Ana Wu", False), ("", False)])
def test_work_from_home_is_offered_to_a_student_with_a_like_name(group, name, offered):
    group.join("Ana Li", "one")
    add_files(group, "file", answered(group, "7B", 0, name=name).to_code())
    assert offers(group) == ([(name, "Ana Li")] if offered else [])


def test_work_from_home_under_a_students_name_joins_theirs_and_can_be_split_off(group):
    ana, book = group.join("Ana Li", "one"), ClassGradebook(group)
    (told,) = add_files(group, "file", answered(group, "7B", 0, name="li, ana").to_code())
    assert "added to the work of Ana Li" in told and (scores(group), offers(group)) == ({"Ana Li": "1"}, [])
    ((part, _),) = book.parts(ana.id)
    book.split(ana.id, part)
    assert scores(group) == {"Ana Li": "0", "li, ana": "1"} and not book.has_work(ana.id, 1)
    book.undo()
    assert scores(group) == {"Ana Li": "1"}


def test_the_class_list_outlasts_a_restart_and_stays_off_the_projector(school, group):
    before = view_of(school, "projector")
    ClassGradebook(group).take_list(["Ana Li", "Xiomara Diaz"])
    assert view_of(school, "projector") == before
    group.join("ana li", "one"), group.join("Xio", "two")
    book = ClassGradebook(LiveClass(group.file, group.id, group.lessons))
    assert [each[1:] for each in book.learners()] == [("ana li", True), ("Xio", False), ("Xiomara Diaz", True)]
    (doubt,) = book.doubts()
    book.merge(doubt.row.id, doubt.maybe[0].id)
    assert [each.name for each in book.learners()] == ["ana li", "Xiomara Diaz"]
    assert book.roster.on_device("two").name == "Xiomara Diaz"


def test_undo_in_one_tab_never_takes_back_what_another_has_done(group):
    one, other = ClassGradebook(group), ClassGradebook(group)
    one.take_list(["Ana Li"])
    one.add("file", answered(group, "7B", 0, name="Cy", explanation="So.").to_code())
    other.score(cy := group.roster.called("Cy").id, 1, "", 2)
    other.take_list(["Ben Cole"])
    for _ in range(2):
        with pytest.raises(StationError, match="cannot be undone"):
            one.undo()
    assert (one.score_of(cy, 1), [each.name for each in one.learners()]) == (2, ["Ana Li", "Ben Cole", "Cy"])


def test_a_student_who_is_merged_into_a_files_row_keeps_what_they_do_before_the_undo(group):
    book, dev = ClassGradebook(group), group.join("Dev", "one")
    add_files(group, "file", Work(lesson=2, name="Dev Martin", explanation="So.").to_code())
    for _ in range(2):
        book.merge(dev.id, next(each.id for each in group.roster.everyone.values() if each.from_file))
    assert grid(book) == {"Dev Martin": {2: 0}}
    hear(group, group.roster.on_device("one"), "a", 1, answered(group, "7B", 0))
    book.undo()
    assert grid(book) == {"Dev": {1: 1}, "Dev Martin": {2: 0}}


def test_a_class_that_joins_after_its_homework_is_matched_with_one_press(group):
    screen, everyone = GradebookScreen(ClassGradebook(group)), ["Ana Li", "Ben Cole", "Cy Diaz"]
    for name in everyone:
        add_files(group, "file", answered(group, "7B", 0, name=name, explanation="At home.").to_code())
        group.join(name, name)
    hear(group, group.roster.called("Cy Diaz"), "a", 1, answered(group, "7B", 1, 2))
    assert "Merge all 2" in screen.html() and "Nothing yet" not in screen.html()
    screen.act("merge-same")
    assert scores(group) == {"Ana Li": "1", "Ben Cole": "1", "Cy Diaz": "2", "Cy Diaz (2)": "1"}


def test_undoing_a_merge_takes_back_just_what_it_added_even_from_a_page_that_has_it(school, group):
    ana = group.join("Ana", "one")
    own = hear(group, ana, "a", 1, answered(group, "7B", 0, explanation="Mine.", kept={OWNER: ana.id}))
    home = answered(group, "HOME", 1, 2, name="Ana", explanation="Hers.", predictions=GUESS, kept={"runs": [1, 9]})
    add_files(group, "file", home.to_code())
    other = group.roster.called("Ana (2)")
    group.score(other.id, 1, 2)
    rows.merge(group, other.id, ana.id), rows.merge(group, other.id, ana.id)
    assert [marks(group)["Ana"][key] for key in ("mark", "explanation", "explanation score")] == [
        "2",
        "Mine.\n\nHers.",
        "2",
    ]
    assert "2/4 with the code HOME" in words(view_of(school))

    page = group.standing(ana, 1).work.model_copy(deep=True)
    page.explanation += " More."
    hear(group, ana, "a", 2, page)
    group = LiveClass(group.file, group.id, group.lessons)
    rows.unmerge(group, other.id)
    assert scores(group) == {"Ana": "1", "Ana (2)": "2"}
    assert hear(group, ana, "a", 3, page) == own.model_copy(update={"explanation": "Mine. More."})
    assert len(group.roster.everyone) == 2 and group.roster.score_of(ana.id, 1) is None


def test_merged_rows_share_devices_pass_codes_and_one_guess(group):
    first, second = group.join("Ana", "one"), group.join("Ana", "two")
    rows.merge(group, first.id, second.id)
    assert {group.roster.on_device("one").id, group.roster.welcome_back(first.pass_code, "three").id} == {second.id}
    for pair in ((second, first), (second, second)):
        with pytest.raises(StationError, match="two different rows"):
            rows.merge(group, *(each.id for each in pair))
    rows.unmerge(group, first.id)
    assert [group.roster.on_device(device).id for device in ("one", "two")] == [first.id, second.id]


def test_a_question_that_was_used_up_on_another_device_earns_no_mark(group):
    ana, question = group.join("Ana", "one"), group.lesson.plan.questions("7B")[0]
    hear(group, ana, "online", 1, answered(group, "7B", 0))
    used_up = Work(lesson=1, code="7B", answers={"7B": {question.name: ["0.987", "0.986", "0.985"]}})
    assert hear(group, ana, "offline", 1, used_up).tries(question.name)[-1] == decimal(question.answer)
    assert marks(group)["Ana"]["Q1"] == "saw solution"


@pytest.mark.parametrize("parts", [{"name": "Ben"}, {"kept": {OWNER: "someone"}}, {"code": "7A"}])
def test_anothers_work_that_a_page_sends_waits_for_the_teacher(school, group, parts):
    ana = group.join("Ana", "one")
    for number in (1, 2):
        hear(group, ana, "a", number, answered(group, parts.get("code", "7B"), *range(4)).model_copy(update=parts))
    (_, waiting), view = group.roster.everyone.values(), words(view_of(school))
    assert scores(group) == {"Ana": "0"} and "Ana has pasted work" in view and "4/4" in view
    rows.merge(group, waiting.id, ana.id)
    assert scores(group) == {"Ana": "4"} and "has pasted" not in view_of(school)


def test_a_student_cannot_fill_the_class_with_pasted_work(group):
    ana = group.join("Ana", "one")
    with pytest.raises(StationError, match="as a file"):
        for number in range(hand_ins.MOST_BROUGHT + 1):
            hand_ins.bring(group, ana, Work(lesson=1, name="Ben", explanation=str(number)))
    assert len(group.roster.everyone) == 1 + hand_ins.MOST_BROUGHT
    assert hear(group, ana, "a", 1, answered(group, "7A", 0, explanation="Mine")).explanation == "Mine"


def in_view(school, student):
    group = school.running
    group.set(screen="games")
    games = [news.game(group, table, student.id, set()) for table in group.tables.all.values() if table.is_shown]
    told = json.dumps([news.lobby(group, student.id, set()), games, [unpack(each["rules"]).name for each in games]])
    return told + view_of(school, "projector") + view_of(school).partition('id="tables"')[2]


@pytest.fixture
def played(group):
    """Xiomara has named and played a game alone, and one with Ben, and has a table open. Ben has played one alone."""
    her, ben = group.join("Xiomara", "one"), group.join("Ben", "two")
    finished_game(group, her, name="Rude words"), finished_game(group, her, ben, name="Rude words")
    finished_game(group, ben, name="Fine")
    group.tables.add(her.id, "open", pack(station.load("classic").replace(name="Rude words")), "random", "fast")
    return her, ben


def test_removing_takes_a_students_tables_out_of_view_and_can_be_undone(school, group, played):
    her, ben = played
    assert "Rude words" in in_view(school, ben) and "Xiomara" in in_view(school, ben)
    rows.remove(group, her.id, True), rows.remove(group, her.id, True)
    assert "Rude" not in in_view(school, ben) and "Xiomara" not in in_view(school, ben)
    assert [each.games for each in group.tables.results()] == [1]
    assert [table["number"] for table in news.lobby(group, ben.id, set())["tables"]] == [3, 2]
    rows.remove(group, her.id, False)
    assert [(each.games, each.title[:4]) for each in group.tables.results()] == [(2, "Rude"), (1, "Fine")]
    assert [table.variant.name for table in group.tables.open] == ["Rude words"]


def test_an_erased_student_leaves_no_trace_in_the_file(school, group, played, tmp_path):
    her, ben = played
    work = Work(lesson=1, name="Xiomara", explanation="A secret of hers. " * 200, kept={OWNER: her.id})
    hear(group, her, "a", 1, work), hand_ins.bring(group, ben, work), hear(group, ben, "a", 1, answered(group, "7B", 0))
    add_files(group, "file", Work(lesson=2, name="Xiomara", explanation="A secret from home").to_code())
    ClassGradebook(group).take_list(["XIOMARA", "Ben"])
    rude = [table.record.rules for table in group.tables.all.values() if "Rude" in table.variant.name]
    with pytest.raises(StationError, match="Remove the student first"):
        rows.erase(group, her.id)
    rows.remove(group, her.id, True), rows.erase(group, her.id), rows.erase(group, her.id)
    held = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert [
        each
        for each in ("Xiomara", "XIOMARA", "A secret", "Rude", her.id, her.pass_code, *rude)
        if each.encode() in held
    ] == []
    school.running = LiveClass(group.file, group.id, group.lessons)
    assert (scores(school.running), list(school.running.tables.all)) == ({"Ben": "1"}, [2, 3])
    assert "Ben" in in_view(school, ben) and school.running.damage == []

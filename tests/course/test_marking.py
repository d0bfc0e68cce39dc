from fractions import Fraction as F

from station.course.marking import Markbook, mark, results
from station.course.work import Work
from tests.gradebooks import grid, guesses, lesson_rows
from tests.plans import plan


def student(name, code="7B", right=4, **more):
    work = Work(lesson=1, name=name, code=code, **more)
    for question in plan(1).questions(code)[:right]:
        work.add_try(question.name, str(question.answer))
    return work


def marked(work):
    return mark(work, plan(1))


def scores(work):
    return {each.code: each.score for each in results(work, plan(1))}


def test_marks_come_from_the_answers_and_the_students_own_code():
    assert [marked(student("Ana", right=right)).score for right in (0, 3)] == [0, 3]
    copied = Work(lesson=1, code="7B-BEN", answers={"7B-BEN": student("Ana").answers["7B"]})
    assert marked(copied).score == 0


def test_changing_the_class_code_loses_no_mark():
    work = student("Ana", right=3)
    work.code = "7C"
    assert (marked(work).code, marked(work).score, scores(work), work.code) == ("7B", 3, {"7B": 3}, "7C")
    work.answers |= student("Ana", "7C", right=1).answers
    assert (marked(work).code, scores(work)) == ("7B", {"7B": 3, "7C": 1})
    work.answers |= student("Ana", "7C", right=3).answers
    assert (marked(work).code, scores(work)) == ("7C", {"7B": 3, "7C": 3})


def test_the_present_code_is_marked_only_if_it_has_tries_or_nothing_has():
    name = plan(1).questions("7B")[0].name
    assert marked(Work(lesson=1, code="7C", answers={"7B": {name: ["?"]}})).code == "7B"
    assert marked(Work(lesson=1, code="7C", answers={"7B": {name: [], "unknown": ["1"]}})).code == "7C"


def test_a_mark_written_into_a_file_is_not_believed():
    book = Markbook()
    added, (problem,) = book.add("ana.json", student("Ana", right=0).to_json().replace("{", '{"mark": 4,', 1))
    assert added == 0
    assert problem.startswith("ana.json: This saved work is damaged at mark: there is no such key")


def test_one_bad_code_among_many_is_named_and_the_rest_are_marked():
    ana, ben, cy = (student(name).to_code() for name in ("Ana", "Ben", "Cy"))
    book = Markbook()
    added, problems = book.add("Pasted", f"Cy\t{cy}\nBen\t{ben[:-30]}\nAna\t{ana}\n{ana}")
    assert added == 2
    assert [each.work.name for each in book.students(1)] == ["Ana", "Cy"]
    assert [problem[:15] for problem in problems] == ["Pasted, code 2:", "Pasted, code 4:"]
    book.add("again", student("ana", right=1).to_json())
    assert grid(book) == {"Ana": {1: 4}, "Cy": {1: 4}}


def test_predictions_and_slips_are_gathered():
    book, question = Markbook(), plan(1).questions("7B")[2]
    for name, guess in (("Ana", "50%"), ("Ben", "1 in 5"), ("Cy", "edited")):
        work = student(name, right=0, predictions={"eaten": guess})
        work.add_try(question.name, str(question.slips[0].value))
        book.add(name, work.to_code())
    assert guesses(book, 1, 1) == [F(1, 2), F(1, 5)]
    assert book.slips(1) == {(3, question.slips[0].why): 3}


def test_the_csv_holds_no_formula_and_no_fraction_that_looks_like_a_date():
    book = Markbook()
    work = student("=1+1", "@A", 2, predictions={"eaten": "1/5"}, explanation='\t-2, "said"\nthey')
    book.add("file", work.to_json())
    (row,) = lesson_rows(book, 1)
    assert (row["name"], row["class code"], row["explanation"]) == ("'=1+1", "'@A", '\'\t-2, "said"\nthey')
    assert (row["mark"], row["out of"], row["Q2"], row["Q3"]) == ("2", "4", "right", "not tried")
    assert (row["prediction 1"], row["prediction 2"]) == ("", "0.2")


def test_a_student_who_hands_in_twice_counts_once_in_predictions_and_slips():
    book, question = Markbook(), plan(1).questions("7B")[2]
    book.take_list(["Ana Ruiz"])
    for name, right, guess in (("Ana Ruiz", 2, "20%"), (" ana  ruiz", 1, "50%"), ("", 0, "10%"), ("", 0, "30%")):
        work = student(name, right=right, predictions={"eaten": guess})
        work.add_try(question.name, str(question.slips[0].value))
        book.add("file", work.to_code())
    assert sorted(guesses(book, 1, 1)) == [F(1, 10), F(1, 5), F(3, 10)]
    assert book.slips(1).total() == 3
    assert [each.name for each in book.learners()] == ["Ana Ruiz", "", ""]

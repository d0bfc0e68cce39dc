"""A made-up class's hand-ins, and ways to read a gradebook."""

import csv
import io
import random
from itertools import product

from station.course.marking.marks import guesses_at
from station.course.marking.sheets import lesson_table, marks_csv
from station.course.questions import decimal
from station.course.work import Work

_FIRST = "Ana Ben Chloé Dev Elif Femi Grace Hugo Ines Jun Kofi Lena Mateo Noor Oscar Priya Quinn Rosa Sami Tariq"
_LAST = "Li Okafor Martin Patel Yilmaz Adeyemi Nguyen Silva Novak Haddad Kowalski"
_WORDS = "the bag has fewer reds after one is eaten so the chance goes down but not if you put it back each time"
FIRST, LAST, WORDS = _FIRST.split(), _LAST.split(), _WORDS.split()


def names(count):
    everyone = [" ".join(pair) for pair in product(FIRST, LAST)]
    return random.Random(0).sample(everyone, count)


def hand_in(plan, name, code="7B", skill=0.7):
    """The same name always does the same."""
    rng = random.Random(f"{name} {plan.title}")
    work = Work(lesson=plan.number, definition=plan.definition, name=name, code=code, step="finish")
    for each in plan.predictions:
        work.predictions[each.name] = rng.choice(each.ids) if each.ids else f"{rng.randrange(5, 95)}%"
    for question in plan.questions(code):
        if question.sort == "written":
            work.written[question.name] = " ".join(rng.choices(WORDS, k=12))
            continue
        right = question.answer if isinstance(question.answer, str) else decimal(question.answer)
        slips = [each.value if isinstance(each.value, str) else decimal(each.value) for each in question.slips]
        while not question.review(work.tries(question.name)).finished:
            wrong = rng.choice([*slips, f"0.{rng.randrange(1000):03}"])
            work.add_try(question.name, right if rng.random() < skill else wrong)
    if plan.explain:
        work.explanation = " ".join(rng.choices(WORDS, k=rng.randrange(10, 40))).capitalize() + "."
    return work


def class_hand_ins(plans, students, missing=0.0):
    rng = random.Random(1)
    skills = {name: rng.uniform(0.15, 0.95) for name in names(students)}
    pairs = product(plans, skills)
    return [hand_in(plan, name, skill=skills[name]) for plan, name in pairs if rng.random() >= missing]


def codes(works):
    return "\n".join(work.to_code() for work in works)


def row_of(book, name):
    (row,) = [each.id for each in book.learners() if each.name == name]
    return row


def grid(book):
    """Each name's marks, by lesson."""
    return {
        name: {n: book.standing(row, n).marked.score for n in book.lessons if book.has_work(row, n)}
        for row, name, _ in book.learners()
    }


def asked(book):
    return {doubt.row.name: [each.name for each in doubt.maybe] for doubt in book.doubts()}


def marked(book, lesson):
    return [each.marked for each in book.students(lesson)]


def guesses(book, lesson, number):
    return guesses_at(book.plan(lesson).predictions[number], [each.work for each in book.students(lesson)])


def lesson_rows(book, lesson):
    """As the workbook's sheet for this lesson has them."""
    return list(csv.DictReader(io.StringIO(marks_csv(lesson_table(book, lesson)).removeprefix("\ufeff"))))


def opened_at(marks, lesson):
    """The teacher's panel, showing one column in full."""
    marks.act(f"lesson/{lesson}")
    return marks

"""What a class's gradebook holds besides its students and their work."""

from pydantic import BaseModel


class BookNotes(BaseModel):
    # The class list, with the earlier spellings of each name. It is no part of the roster, so that the projector
    # never counts the absent.
    names: dict[str, list[str]] = {}
    settled: list[str] = []  # Students whom the teacher has said are not on that list.
    scores: dict[str, dict[str, int]] = {}  # For written questions: by student, and then by `score_key`.

    def changed(self, **changes: object) -> "BookNotes":
        return self.model_copy(update=changes)

    def without(self, name: str, students: set[str] | None = None) -> "BookNotes":
        return BookNotes(
            names={each: earlier for each, earlier in self.names.items() if each != name},
            settled=[each for each in self.settled if each not in (students or ())],
            scores={id: scores for id, scores in self.scores.items() if id not in (students or ())},
        )


def score_key(lesson: int, question: str) -> str:
    return f"{lesson}/{question}"

"""What a class's gradebook holds besides its students and their work."""

from pydantic import BaseModel


class BookNotes(BaseModel):
    names: list[str] = []  # The class list. It is no part of the roster, so the projector never counts the absent.
    settled: list[str] = []  # Students whom the teacher has said are not on that list.
    scores: dict[str, dict[str, int]] = {}  # For written questions: by student, and then by `score_key`.

    def without(self, students: set[str], name: str) -> "BookNotes":
        return BookNotes(
            names=[each for each in self.names if each != name],
            settled=[each for each in self.settled if each not in students],
            scores={id: scores for id, scores in self.scores.items() if id not in students},
        )

"""Work that was replaced, and can still be brought back."""

import time

from pydantic import BaseModel, Field, ValidationError

FORMAT = 1
MOST_OF_A_KIND = 5  # For each `why`, so that a frequent action cannot push out what a rare one replaced.


class Version(BaseModel, frozen=True):
    text: str
    about: str  # What it holds, such as "Classic, 37 steps".
    why: str  # What replaced it.
    time: float = Field(default_factory=time.time)


class Versions(BaseModel, frozen=True):
    """Newest first, and no text twice."""

    format: int = FORMAT
    versions: tuple[Version, ...] = ()

    @classmethod
    def read(cls, text: str | None) -> "Versions":
        try:
            return cls.model_validate_json(text or "{}")
        except ValidationError:
            return cls()

    def to_json(self) -> str:
        return self.model_dump_json() if self.versions else ""

    def joined(self, *others: Version) -> "Versions":
        """These and the others, with none dropped."""
        in_order = sorted([*others, *self.versions], key=lambda version: -version.time)
        by_text: dict[str, Version] = {}
        for version in in_order:
            by_text.setdefault(version.text, version)
        return Versions(versions=tuple(by_text.values()))

    def added(self, new: Version) -> "Versions":
        """These and a new one, less the oldest of its kind if there are too many."""
        joined = self.joined(new)
        return joined.without(*[each for each in joined.versions if each.why == new.why][MOST_OF_A_KIND:])

    def without(self, *gone: Version) -> "Versions":
        texts = {version.text for version in gone}
        return Versions(versions=tuple(version for version in self.versions if version.text not in texts))

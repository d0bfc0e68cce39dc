"""Getting a room's live class ready as the server starts."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from station.course.catalogue import lessons_in
from station.errors import StationError
from station.formats.notebook import read_parts
from station.live.school import School
from station.pages import PRACTICE
from station.serve.live.switchboard import Switchboard
from station.serve.site import BuiltSite


@contextmanager
def open_classes(
    file: Path, notebooks: Path, site: BuiltSite | None, addresses: Callable[[], list[str]]
) -> Iterator[tuple[Switchboard, list[str]]]:
    """The switchboard, and some lines for the teacher. A file that cannot be opened stops classes, and nothing else.

    Marks come from the plans in `notebooks`. A site's own are not run, as it may have come from anywhere.
    """
    if site and not site.knows_classes:
        raise StationError(
            "This site was built by an earlier Station Lab, which had no live class or left private files within "
            "students' reach. Build it again with `station site`."
        )
    pages = site.pages if site else {path.stem for path in notebooks.glob("*.ipynb")}
    unlike = _unlike(site, notebooks) if site else []
    lessons = {n: each for n, each in lessons_in(notebooks).items() if f"lesson-{n}" in pages - set(unlike)}
    school = School(file.resolve(), lessons, takes_sets=PRACTICE in pages)
    with closing(school.file):
        try:
            school.open()
            lines = [f"Classes are kept in {school.file.path}"]
        except StationError as error:
            lines = [f"Warning: {error}"]
        if school.running:
            lines.append(f"The class {school.running.settings.name} carries on where it was.")
            lines += [f"Warning: a damaged row was set aside. It held {each}." for each in school.running.damage]
        if not site and (own := [f"lesson-{n}.ipynb" for n, each in lessons.items() if not each.is_safe]):
            lines.append(f"Students can open {', '.join(own)} once you have opened it, or chosen it for a class.")
        if unlike:
            lines.append(
                f"Warning: a class cannot use {', '.join(unlike)}, as the site's is not the one here. "
                "Add --notebooks with the folder that the site was built from."
            )
        yield Switchboard(school, pages, addresses), lines


def _unlike(site: BuiltSite, notebooks: Path) -> list[str]:
    """The site's lessons whose plans are made by other code than the folder's."""
    lessons = sorted(page for page in site.pages if page.removeprefix("lesson-").isdecimal())
    return [page for page in lessons if _opening(site.folder / "lab/files", page) != _opening(notebooks, page)]


def _opening(folder: Path, page: str) -> str:
    with suppress(OSError, StationError):
        return read_parts((folder / f"{page}.ipynb").read_bytes())[0].code
    return ""

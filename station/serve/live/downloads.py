"""The files that the teacher takes away from a class."""

import re
import zipfile
from io import BytesIO
from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError

from station.course.marking.screen.gradebook import GradebookScreen
from station.errors import StationError
from station.formats.media import media_type
from station.live.gradebook import ClassGradebook
from station.live.live_class import LiveClass
from station.serve.live.joining import ClassPage


class ClassDownload(ClassPage):
    """One of the gradebook's, or with no name the finished games."""

    def get(self, *args: Any) -> None:
        if not self.is_teacher:
            raise HTTPError(403)
        if (group := self.board.school.running) is None:
            raise HTTPError(404)
        try:
            name, data = GradebookScreen(ClassGradebook(group)).download(args[0]) if args[0] else _records(group)
        except StationError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", media_type(name))
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}")
        self.finish(data)


def _records(group: LiveClass) -> tuple[str, bytes]:
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for table in group.tables.finished:
            archive.writestr(f"table-{table.record.number}.json", table.to_json())
    return "-".join([*re.findall(r"\w+", group.settings.name), "games.zip"]), data.getvalue()

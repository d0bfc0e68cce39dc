"""The files that the teacher takes away from a class."""

import re
import zipfile
from io import BytesIO
from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError

from station.errors import StationError
from station.formats.media import media_type
from station.live.live_class import LiveClass
from station.serve.live.joining import ClassPage


class ClassDownload(ClassPage):
    def get(self, *args: Any) -> None:
        if not self.is_teacher:
            raise HTTPError(403)
        group, (name, lesson) = self.board.school.running, args
        if group is None:
            raise HTTPError(404)
        if lesson:
            try:
                plan = group.plan(int(lesson))
            except StationError:
                raise HTTPError(404) from None
            name = name.replace(f"lesson-{lesson}", "-".join(filter(None, [plan.file_stem, plan.version])))
        saved_as = quote("-".join([*re.findall(r"\w+", group.settings.name), name]))
        self.set_header("Content-Type", media_type(name))
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{saved_as}")
        if not lesson:
            self.finish(_records(group))
        elif name.endswith(".csv"):
            self.finish(group.book.to_csv(int(lesson)))
        else:
            self.finish(group.book.to_xlsx(int(lesson)))


def _records(group: LiveClass) -> bytes:
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for table in group.tables.finished:
            archive.writestr(f"table-{table.record.number}.json", table.to_json())
    return data.getvalue()

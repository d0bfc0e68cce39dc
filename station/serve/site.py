"""A built site as plain files, and which of them a room's students get."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote as percent_quote

from tornado.web import HTTPError, StaticFileHandler

from station.errors import StationError, quote
from station.formats.files import MB
from station.formats.links import is_loopback
from station.pages import LISTING, TEACHER, is_for_teachers, is_solution, places_of
from station.serve.live.routes import class_head, leads_to_class
from station.serve.plain import TEMPLATES, PlainErrors

LARGEST_SITE = 1_000 * MB
_IN_LAB = "lab/files/"
_EDITOR = "lab/lab/index.html"  # It is outside the class, but fetches the teacher's notebooks for the teacher.
_SIGN_IN = '<script src="/class/static/sign_in.js"></script>'
_LAB_LISTING = re.compile(r"lab/api/contents/.*all\.json")


class BuiltSite(NamedTuple):
    folder: Path
    files: frozenset[str]  # What its build wrote. Nothing else in the folder is served.
    knows_classes: bool  # False too if an earlier build left the teacher's files where a room cannot guard them.
    keys: frozenset[str]  # The files that are for the teacher alone.

    @property
    def pages(self) -> set[str]:
        return {name.removesuffix(".html") for name in self.files if re.fullmatch(r"[^/]+\.html", name)}


@contextmanager
def opened(path: Path) -> Iterator[BuiltSite]:
    """The site in a folder or a zip, or in the one folder inside it."""
    with TemporaryDirectory(prefix="station-site-") as scratch:
        folder = path if path.is_dir() else _unpacked(path, Path(scratch))
        listings = [*folder.glob(LISTING)] or [*folder.glob(f"*/{LISTING}")]
        try:
            (listing,) = listings
            site = _read(listing)
            (site.folder / "home.html").stat()
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise StationError(
                f"{quote(str(path), 200)} is not a whole site. Give --site what `station site --out FOLDER` built."
            ) from None
        yield site


def _read(listing: Path) -> BuiltSite:
    about = json.loads(listing.read_bytes())
    folder, files, live = listing.parent, frozenset(about["files"]), bool(about.get("live"))
    if "keys" in about:
        return BuiltSite(folder, files, live, frozenset(about["keys"]))
    # A build that does not list its keys put all these into the packs that every page loads, and data files unasked.
    names = {name.removeprefix(_IN_LAB) for name in files if name.startswith(_IN_LAB)}
    notebooks = {name for name in names if name.endswith(".ipynb")}
    keys = {*filter(is_solution, names), *(name for name in notebooks if is_for_teachers(folder / _IN_LAB / name))}
    spills = bool(keys or names - notebooks) and any(name.startswith("assets/") for name in files)
    places = {place for name in keys for place in places_of(name)}
    return BuiltSite(folder, files, live and not spills, files & places)


def _unpacked(path: Path, into: Path) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_SITE:
                raise StationError(f"This zip holds more than the limit of {LARGEST_SITE / MB:,g} MB. Is it a site?")
            archive.extractall(into)
    except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError):
        raise StationError(f"{quote(str(path), 200)} is neither a folder nor a zip that can be read.") from None
    return into


class SiteFile(StaticFileHandler, PlainErrors):
    """A page gets the class's script. Any other file is sent as it is."""

    async def get(self, path: str = "", include_body: bool = True) -> None:
        site: BuiltSite = self.settings["site"]
        if not path and leads_to_class(self):
            return self.redirect("/join")
        name = f"{path}index.html" if path.endswith("/") or not path else path
        if name == f"{TEACHER}.html" and name not in site.files and self.door.room and self.is_teacher:
            return self.write(TEMPLATES.get_template("no_keys.html").render())
        if name not in site.files or not (self.door.room or is_loopback(self.request.host_name.strip("[]"))):
            raise HTTPError(404)
        for_a_student = self.door.room and not self.is_teacher
        if for_a_student and name in site.keys:
            raise HTTPError(403)
        if for_a_student and site.keys and _LAB_LISTING.fullmatch(name):
            self.set_extra_headers(name)
            return self.write(_without_keys(site, name))
        is_editor = self.door.room and name == _EDITOR
        if not (is_editor or name.removesuffix(".html") in site.pages) or not (site.folder / name).is_file():
            return await super().get(name, include_body)
        head = _SIGN_IN if is_editor else class_head(self) + (_hidden_links(site) if for_a_student else "")
        self.set_extra_headers(name)
        self.write((site.folder / name).read_bytes().replace(b"</head>", f"{head}</head>".encode(), 1))

    def compute_etag(self) -> None:
        """A file's date will do, and a page depends on who asks."""

    def set_extra_headers(self, path: str) -> None:
        if self.door.room and path in self.settings["site"].keys:
            self.set_header("Cache-Control", "no-store")  # Or a proxy, or the next user of a browser, would have it.
            self.set_header("X-Station-Keys", "1")  # The site's own scripts then do not keep it for offline use.
        elif _LAB_LISTING.fullmatch(path):
            self.set_header("Cache-Control", "no-store")  # It depends on who asks.
        else:
            named_by_checksum = path.startswith("assets/")
            self.set_header("Cache-Control", "max-age=31536000, immutable" if named_by_checksum else "no-cache")


def _without_keys(site: BuiltSite, name: str) -> dict[str, object]:
    """One of JupyterLite's lists of files, less the keys and the folders that hold nothing else."""
    listing: dict[str, Any] = json.loads((site.folder / name).read_bytes())
    allowed = [f"{each}/" for each in site.files - site.keys]
    shown = [item for item in listing["content"] if any(n.startswith(f"{_IN_LAB}{item['path']}/") for n in allowed)]
    return listing | {"content": shown}


def _hidden_links(site: BuiltSite) -> str:
    links = ", ".join(f'a[href="{percent_quote(name)}"]' for name in sorted(site.keys) if name.endswith(".html"))
    return f"<style>{links}, li:has(> :is({links})) {{ display: none !important; }}</style>" if links else ""

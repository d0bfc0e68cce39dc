"""`station app --site`."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from station.cli import app
from station.formats.resources import NOTEBOOKS
from station.serve.site import opened
from station.site.archives import write_folder
from tests.browser.servers import Server
from tests.live.clients import Device, Teacher, bare_site, class_server, hang_up_all


@pytest.fixture
def site(tmp_path):
    return bare_site(tmp_path / "site")


def test_only_what_the_build_wrote_is_served_and_no_code_of_the_sites_is_run(tmp_path, site):
    (site / "marks.csv").write_text("private")
    theirs = site / "lab/files/lesson-2.ipynb"
    theirs.write_text(
        theirs.read_text("utf-8").replace("plan = plan_for", "open('ran', 'w'); plan = plan_for"), "utf-8"
    )
    with class_server(tmp_path, site) as server:
        student = Device(server)
        paths = ["/", "/lesson-1.html", "/lab/files/home.ipynb", "/marks.csv", "/../station-classes.sqlite", "/lab/"]
        assert [student.get(path)[0] for path in paths] == [200, 200, 200, 404, 404, 404]
        assert "stationClass" in student.get("/lesson-1.html?code=7B")[1]
        assert "cannot use lesson-2," in server.log and not (tmp_path / "ran").exists()
        offered = Teacher(server).view()
        assert "1. The bag" in offered and "Two candies" not in offered
        hang_up_all()


def test_with_no_room_the_site_is_as_it_was_built_and_has_no_class(tmp_path, site):
    with Server("app", f"--site={site}", cwd=tmp_path) as server:
        own = Device(server)
        assert own.get("/teacher.html") == (200, (site / "teacher.html").read_text())
        assert [own.get(path)[0] for path in ("/join", "/class/line")] == [404, 404]
        assert own.get("/teacher.html", headers={"Host": "elsewhere.test"})[0] == 404


def test_what_is_no_site_for_a_class_is_refused(tmp_path, site):
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04 and no more")
    other = shutil.make_archive(tmp_path / "other", "zip", site / "lab")
    (site / "station-site.json").write_text(json.dumps({"format": 1, "files": ["home.html"]}))
    reasons = {tmp_path / "cut.zip": "nor a zip", other: "not a whole site", site / "lab": "not a whole", site: "again"}
    for given, why in reasons.items():
        said = CliRunner().invoke(app, ["app", "--room", "--no-browser", "--port=0", f"--site={given}"])
        assert why in str(said.exception)


def relisted(site, added, removed=(), **more):
    write_folder(site, added)
    about = json.loads((site / "station-site.json").read_bytes())
    files = [name for name in [*about["files"], *added] if not any(word in name for word in removed)]
    (site / "station-site.json").write_text(json.dumps(about | {"files": files} | more))


def test_students_get_no_key_by_any_address_and_see_none_listed(tmp_path, site):
    keys = ["assets/keys.1.bin", "lab/files/my notes.ipynb", "my notes.html", "lab/files/solutions/lesson-1.py"]
    listing = {"content": [{"path": path} for path in ("home.ipynb", "my notes.ipynb", "solutions")]}
    added = dict.fromkeys(keys, b"SECRET") | {"lab/api/contents/all.json": json.dumps(listing).encode()}
    relisted(site, {}, removed=["solutions", "teacher"])
    relisted(site, added, keys=keys)
    with class_server(tmp_path, site) as server:
        student, teacher = Device(server), Teacher(server)
        for path in (name.replace(" ", "%20") for name in keys):
            assert (student.get(f"/{path}")[0], teacher.get(f"/{path}")) == (403, (200, "SECRET"))
            for other in (f"/{path.upper()}", f"/./{path}", f"/lab/../{path}", f"/{path}/", f"/{path}.", f"/{path}?a"):
                assert student.get(other)[0] in (403, 404)
        assert json.loads(student.get("/lab/api/contents/all.json")[1]) == {"content": [{"path": "home.ipynb"}]}
        assert json.loads(teacher.get("/lab/api/contents/all.json")[1]) == listing
        assert ["my%20notes.html" in each.get("/home.html")[1] for each in (student, teacher)] == [True, False]

        assert "built without the teacher's page" in teacher.get("/teacher.html")[1]
        assert student.get("/teacher.html")[0] == 404
        hang_up_all()


@pytest.mark.parametrize(
    ("added", "removed", "serves"),
    [
        ({}, ["teacher"], False),
        ({}, ["solutions"], False),
        ({"lab/files/notes.ipynb": (NOTEBOOKS / "teacher.ipynb").read_bytes()}, ["teacher", "solutions"], False),
        ({"lab/files/marks.csv": b"Ana,3"}, ["teacher", "solutions"], False),
        ({}, ["teacher", "solutions"], True),
    ],
    ids=["solutions", "teacher", "a copy", "data", "nothing private"],
)
def test_an_earlier_build_serves_a_room_only_if_its_packs_hold_nothing_private(site, added, removed, serves):
    relisted(site, added | {"assets/start.1.xz": b""}, removed)
    with opened(site) as built:
        assert built.knows_classes == serves

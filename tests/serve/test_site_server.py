"""`station app --site`."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from station.cli import app
from tests.browser.helpers import Server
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

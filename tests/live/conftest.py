import pytest

from station.course.catalogue import lessons_in
from station.formats.resources import NOTEBOOKS
from station.live.school import School
from tests.live.clients import Teacher, bare_site, class_server, hang_up_all


@pytest.fixture(scope="session")
def lessons():
    return lessons_in(NOTEBOOKS)


@pytest.fixture
def school(tmp_path, lessons):
    made = School(tmp_path / "classes.sqlite", lessons)
    yield made
    made.file.close()


@pytest.fixture
def group(school):
    return school.start("7B", 1)


@pytest.fixture(scope="session")
def empty_site(tmp_path_factory):
    return bare_site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, empty_site):
    with class_server(tmp_path_factory.mktemp("classes"), empty_site) as started:
        yield started
        assert "Traceback" not in started.log


@pytest.fixture
def teacher(server):
    """One who has started a class on lesson 1, which is deleted afterwards."""
    started = Teacher(server).start()
    yield started
    started.ask("delete", id=started.class_id)
    hang_up_all()

import pytest

from station.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*words):
        capsys.readouterr()  # On a cold cache, the test's own simulation has said that it is compiling.
        monkeypatch.setattr("sys.argv", ["station", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run

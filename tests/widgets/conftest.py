import pytest


@pytest.fixture(autouse=True)
def small_panel(monkeypatch):
    """A workbench has every bot play each design, and the one that thinks ahead would take most of a test's time."""
    monkeypatch.setattr("station.analysis.bot_panel.SLOW_GAMES", 10)

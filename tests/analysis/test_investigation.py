"""The investigation notebook. nbval runs it whole, and here its sums are checked on fewer games."""

import importlib.util

import matplotlib
import pytest
from scipy import stats

import station
from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from station.formats.resources import NOTEBOOKS

pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")


def run(*swaps):
    text = (NOTEBOOKS / "investigation.ipynb").read_text(encoding="utf-8")
    for old, new in ((", 600, ", ", 60, "), ("games=30", "games=1"), *swaps):
        assert text.count(old) == 1
        text = text.replace(old, new)
    names = {"__name__": "__main__"}
    cells = [cell for part in read_parts(text) for cell in part.cells if cell.is_code]
    return names, [value for cell in cells for value in run_cell(cell.source, names)][-1].data


def test_the_interval_and_the_conclusion_follow_from_the_games():
    matplotlib.use("agg")
    names, said = run(("    return loner(view, rng)", "    return rng.choice(view.legal_moves())"))
    contest, escaped = names["contest"], names["escaped"]
    assert names["gap"] == pytest.approx(contest.rate("joiner").value - contest.rate("loner").value)
    paired = stats.ttest_rel(escaped.joiner, escaped.loner).confidence_interval()
    assert (names["low"], names["high"]) == pytest.approx(paired, abs=0.005)
    assert "did harm" in said and f"{contest.rate('loner').value:.1%}" in said
    assert names["replayed"] == 6 and len(names["plt"].get_fignums()) == 2
    names["plt"].close("all")


def test_without_pandas_it_says_where_to_run_it(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(station.StationError, match=r"run\.py lab"):
        run()

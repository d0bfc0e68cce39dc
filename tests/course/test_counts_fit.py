import json
import subprocess
import sys

import pytest
from scipy.stats import chisquare

import station
from station.course.counts import WICKLIN, CountsError
from station.course.counts.fit import fit


def test_wicklins_counts_give_the_published_result():
    test = fit(WICKLIN, "mms-2008")
    assert test.chi_square_text == "χ² = 17.353, df = 5, p = 0.00388"
    assert test.warnings == []
    as_far = test.as_far(test.simulate(100_000))
    assert test.p_value == pytest.approx(as_far.value, abs=0.001)
    assert "evidence against" in test.verdict(as_far)
    cleveland = fit(WICKLIN, "mms-cleveland")
    assert "fit the claim" in cleveland.verdict(cleveland.as_far(cleveland.simulate()))


def test_equal_shares_agree_with_scipy():
    test = fit({"red": 30, "pink": 14, "blue": 22})
    assert (test.statistic, test.p_value) == pytest.approx(tuple(chisquare([30, 14, 22])))
    assert test.score("gap") == 16


@pytest.mark.parametrize("measure", ["chi-square", "gap"])
def test_a_small_bag_is_warned_of_and_its_simulation_agrees_with_counting_every_bag(measure):
    counts = {"red": 5, "blue": 1, "green": 1}
    test = fit(counts)
    assert "Fewer than 5 are expected of red, blue and green" in test.warnings[0]
    bags = station.draws(dict.fromkeys(counts, 1), 7, replacement=True, ordered=False)
    exact = bags.chance(lambda bag: fit({c: bag.count(c) for c in counts}).score(measure) >= test.score(measure))
    assert test.as_far(test.simulate(50_000, measure=measure), measure).value == pytest.approx(float(exact), abs=0.007)


def test_colours_that_do_not_match_the_claim():
    with pytest.raises(CountsError, match="has no purple"):
        fit({"red": 9, "purple": 3}, "mms-2008")
    test = fit({"red": 90, "blue": 30, "purple": 0}, "mms-2008")
    assert (test.df, test.observed["brown"]) == (5, 0)
    assert "No yellow, green, orange or brown was counted" in test.warnings[0]
    with pytest.raises(CountsError, match="only one colour"):
        fit({"red": 9})
    with pytest.raises(CountsError, match='Did you mean "equal"'):
        fit(WICKLIN, "eqaul")


def station_fit(*words):
    return subprocess.run([sys.executable, "-m", "station", "fit", *map(str, words)], capture_output=True, text=True)


def test_the_command(tmp_path):
    (tmp_path / "ours.txt").write_text(WICKLIN.to_text().upper())
    done = station_fit(tmp_path / "ours.txt", "--against", "mms-2008", "--json", "--save", tmp_path / "bag.toml")
    result = json.loads(done.stdout)
    assert (result["counts"], result["df"]) == (WICKLIN.colours, 5)
    assert (result["statistic"], result["p_value"]) == pytest.approx((17.353, 0.0039), abs=5e-4)
    assert station.load(tmp_path / "bag.toml").bag == WICKLIN.colours
    (tmp_path / "bad.csv").write_text("Red,Blue\n1,some\n")
    done = station_fit(tmp_path / "bad.csv")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert 'bad.csv: Row 2, column B ("Blue"): "some"' in done.stderr


def test_the_command_says_which_flag_settles_a_doubt_or_another_kind_of_candy(tmp_path):
    (path := tmp_path / "ours.csv").write_text("Colour,Havaittu,Odotettu\nred,14,10\nyellow,9,10\npurple,7,10\n")
    done = station_fit(path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "--count C to count it, or --skip C" in done.stderr
    assert json.loads(station_fit(path, "--skip", "C", "--json").stdout)["statistic"] == pytest.approx(2.6)
    assert "Use --against equal" in station_fit(path, "--count", "c", "--against", "mms-2008").stderr


def test_a_simulated_p_value_counts_the_real_bag_and_so_is_never_0():
    test = fit({"red": 90, "blue": 10})
    scores = test.simulate(999)
    as_far = test.as_far(scores)
    assert (test.strays(scores), as_far.value, as_far.n) == (0, 1 / 1000, 999) and as_far.value in as_far


def test_p_values_and_intervals_need_neither_scipy_nor_numpy():
    script = """import sys
sys.modules["scipy"] = sys.modules["numpy"] = None
from station.chance.estimates import t_score
from station.course.counts.fit import fit
test = fit({"red": 30, "blue": 20})
print(round(t_score(4), 3), round(test.p_value, 3), round(test.as_far(test.simulate()).value, 1))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["2.776", "0.157", "0.2"]

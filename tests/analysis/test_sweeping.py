import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import station
from station import StationError, simulate, sweep

VARY = {"capacity": [5, "8"], "bag.red": [0, 84]}
SETTINGS = {"bots": ["loner", "random", "search:4"], "games": 300, "seed": 3}


@pytest.fixture(scope="module")
def local():
    return sweep("classic", VARY, **SETTINGS)


def test_each_point_is_its_own_simulation(local):
    assert [tuple(settings.values()) for settings, _ in local] == [(5, 0), (5, 84), (8, 0), (8, 84)]
    for settings, results in local:
        assert results.to_csv() == simulate(station.load("classic").replace(**settings), **SETTINGS).to_csv()
    row = local.to_frame().query("capacity == 8 and `bag.red` == 0 and measure == 'killed' and seat == 1")
    assert row.value.tolist() == [local[2].results.rate("killed", 1).value]


def test_points_share_a_seed_even_if_none_is_given():
    assert len({results.seed for _, results in sweep("classic", {"players": range(2, 6)}, games=5)}) == 1


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))])
def test_any_executor_gives_the_same_results(local, pool):
    with pool(2) as executor:
        assert sweep("classic", VARY, executor=executor, **SETTINGS).to_csv() == local.to_csv()


def test_a_dask_cluster_gives_the_same_results(local, tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=tmp_path, **loopback) as cluster:
        with distributed.Client(cluster) as client:
            assert sweep("classic", VARY, executor=client.get_executor(), **SETTINGS).to_csv() == local.to_csv()
        options = "--vary capacity=5,8 --vary bag.red=0,84 --bots loner,random,search:4 --games 300 --seed 3 --json"
        command = [sys.executable, "-m", "station", "sweep", "classic", *options.split(), "--csv", tmp_path / "s.csv"]
        printed = subprocess.check_output([*command, "--scheduler", cluster.scheduler_address])
    assert (tmp_path / "s.csv").read_text() == local.to_csv() and len(json.loads(printed)) == 4


def test_a_stopped_sweep_keeps_what_it_has():
    stopped = sweep("classic", VARY, games=10**6, stop=lambda: True)
    assert len(stopped) == 1 and not stopped.complete and "Stopped" in repr(stopped)


def test_users_text_stays_text():
    named = sweep("classic", {"name": ["=1+1<b>"]}, games=5)
    assert named.to_csv().splitlines()[1].startswith("'=1+1") and "<b>" not in named._repr_html_()


@pytest.mark.parametrize(
    ("vary", "cure"),
    [
        ({}, "what to vary"),
        ({"capacity": 8}, "list"),
        ({"capacity": []}, "list"),
        ({"capacity": [8, 99]}, "capacity = 99.*2 to 30"),
        ({"capasity": [8]}, '"capacity"'),
        ({"bag.red": range(99), "bag.blue": range(99)}, "9,801 points"),
        ({"bag.red": range(10**12)}, "points"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(vary, cure):
    with pytest.raises(StationError, match=cure):
        sweep("classic", vary, progress=pytest.fail)

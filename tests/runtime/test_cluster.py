"""The bulk jobs on a real Dask cluster of two processes on loopback, against the same jobs on local threads."""

import os
import signal
import sys
import threading
import time
import types
import warnings
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import wordlab
from wordlab import CancelledError, Lexicon, UnknownWordError, WordlabError, WordlabWarning, grids, ladders, racks
from wordlab._runtime.work import Meter, in_bulk
from wordlab.ladders._pairs import streaming

distributed = pytest.importorskip("distributed")
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0, "silence_logs": 50}
WORDS = Lexicon.default(20)


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **LOOPBACK) as started:
        yield started


@pytest.fixture
def client(cluster):
    with distributed.Client(cluster, set_as_default=False) as connected:
        connected.wait_for_workers(2, timeout=60)
        yield connected


@pytest.fixture(scope="module")
def graph():
    return ladders.Graph(WORDS)


def eventually(test):
    deadline = time.monotonic() + 60
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def content(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def at_step(label, step, act):
    """Progress that acts once, when a stage has done so many tasks."""
    acts = [act]
    return wordlab.progress(lambda seen, done, _: seen == label and done == step and acts and acts.pop()())


@pytest.mark.parametrize(
    "job",
    [
        lambda **where: ladders.Graph(WORDS).pairs([3, 5], max_shared_letters=1, **where),
        lambda **where: grids.sample_boards(WORDS, samples=9000, letters="dice", **where),
        lambda **where: grids.sample_boards(WORDS, 9, samples=20, snake=False, **where),
        lambda **where: racks.simulate(WORDS, 120, ["no-e"], **where),
        lambda **where: racks.modifier_worth(WORDS, samples=6, **where),
        lambda **where: racks.pair_worth(WORDS, ["bonus:10", "times:2"], samples=40, **where),
        lambda **where: racks.tile_worth(WORDS, samples=12, **where),
        lambda **where: wordlab.sweep(
            lambda words, rules: ladders.Graph(words, rules).stats(),
            {"words": [Lexicon.default(10), WORDS], "rules": ["classic", ladders.Rules(4)]},
            **where,
        ),
    ],
)
def test_tables_equal_the_local_ones(client, job):
    with distributed.get_task_stream(client) as ran:
        table = job(client=client)
    assert_frame_equal(table, job())
    assert ran.data


def test_scores_and_books_equal_the_local_ones(client):
    boards = grids.sample_boards(WORDS, samples=50)["board"]
    assert grids.score_boards(boards, WORDS, client=client).tolist() == grids.score_boards(boards, WORDS).tolist()
    lists = ["otter stoat mink", "oak ash elm", "red green blue"]
    assert grids.generate_book(lists, seed=3, client=client) == grids.generate_book(lists, seed=3)


@pytest.mark.parametrize("shared", [True, False])
def test_who_writes_the_parts(client, graph, tmp_path, monkeypatch, shared):
    local, saved, save = graph.stream_pairs(tmp_path / "local"), [], streaming._save
    monkeypatch.setattr(streaming, "_save", lambda path, data: (saved.append(path), save(path, data)))
    if not shared:
        monkeypatch.setattr(Path, "touch", lambda path: None)  # the workers see no beacon, as on another machine
    graph.stream_pairs(tmp_path / "far", client=client)
    assert content(tmp_path / "far") == content(local.path)
    assert len(saved) == (0 if shared else len(content(local.path)) - 1)


def test_the_job_travels_once_and_few_tasks_run_ahead(client, tmp_path):
    class Job:
        def __init__(self):
            self.ballast = os.urandom(12_000_000)

        def __setstate__(self, state):
            (tmp_path / f"unpacked-{os.urandom(4).hex()}").touch()

        def __call__(self, task):
            (tmp_path / f"ran-{task}").touch()
            time.sleep(0.02 * (task % 3))
            return task, os.getpid()

    results = []
    with warnings.catch_warnings(action="error", category=UserWarning):
        for result in in_bulk(Job(), range(60), "Testing", None, client):
            results.append(result)
            assert len(list(tmp_path.glob("ran-*"))) <= len(results) + 8
    assert [task for task, _ in results] == list(range(60))
    assert len(list(tmp_path.glob("unpacked-*"))) == len({pid for _, pid in results}) == 2
    eventually(lambda: not client.who_has())


def test_errors_and_warnings_arrive_as_themselves(client, monkeypatch):
    with pytest.raises(UnknownWordError, match="With word='zzzzz': 'zzzzz' is not in"):
        wordlab.sweep(lambda word: Lexicon(["otter"]).familiarity(word), {"word": ["zzzzz"]}, client=client)
    with pytest.raises(ZeroDivisionError):
        wordlab.sweep(lambda n: 1 / n, {"n": [1, 0]}, client=client)
    with pytest.warns(WordlabWarning, match="Puzzle 2: 1 word left out"):
        grids.generate_book(["cat dog", "cat hippopotamus"], rows=5, client=client)
    with pytest.warns(WordlabWarning, match="zebra"):
        list(in_bulk(lambda word: Lexicon(["cat"]).edit(remove=word), ["zebra"], "Testing", None, client))
    lock = threading.Lock()
    with pytest.raises(WordlabError, match="cannot travel"):
        wordlab.sweep(lambda n: lock.locked(), {"n": 1}, client=client)
    module = types.ModuleType("only_on_this_machine")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    with pytest.raises(WordlabError, match="lacks the module only_on_this_machine"):
        wordlab.sweep(lambda n: module.__name__, {"n": 1}, client=client)


def test_cancelling_stops_the_workers(client, tmp_path):
    def endless(task):
        (tmp_path / f"began-{task}").touch()
        try:
            with Meter("Waiting") as meter:
                for _ in range(10_000):
                    time.sleep(0.01)
                    meter.advance()
        except CancelledError:
            (tmp_path / f"ended-{task}").touch()

    def cancel(*_):
        if any(tmp_path.iterdir()):
            raise CancelledError("Stop.")

    with wordlab.progress(cancel), pytest.raises(CancelledError, match="Stop"):
        list(in_bulk(endless, range(50), "Testing", None, client))
    eventually(lambda: len(list(tmp_path.glob("ended-*"))) == len(list(tmp_path.glob("began-*"))))
    assert list(in_bulk(abs, [-1, -2], "Testing", None, client)) == [1, 2]


def test_workers_of_another_version(client, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(WordlabError, match=r"worker at .* this machine has 99\.0"):
        patch.setattr("wordlab._version.__version__", "99.0")
        racks.simulate(WORDS, 5, client=client)


def test_clients_that_cannot_work(client, graph, tmp_path, monkeypatch):
    with pytest.raises(WordlabError, match="must be a dask.distributed Client"):
        graph.pairs(client="mine")
    with (
        distributed.LocalCluster(
            n_workers=0, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **LOOPBACK
        ) as empty,
        distributed.Client(empty, set_as_default=False) as idle,
        pytest.raises(WordlabError, match="no workers"),
    ):
        graph.pairs(client=idle)
    with at_step("Testing", 2, client.close), pytest.raises(WordlabError, match="closed"):
        list(in_bulk(time.sleep, [0.05] * 50, "Testing", None, client))
    with pytest.raises(WordlabError, match="closed"):
        graph.stream_pairs(tmp_path / "never", client=client)
    assert not (tmp_path / "never").exists()
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WordlabError, match=r"\[dask\]"):
        graph.pairs(client=client)


def test_waiting_ends_when_every_worker_has_gone(client, monkeypatch):
    monkeypatch.setattr("wordlab._runtime.cluster.PATIENCE_SECONDS", 0)
    monkeypatch.setattr(client, "nthreads", dict)
    with pytest.raises(WordlabError, match="Every Dask worker has gone"):
        list(in_bulk(abs, [1, 2], "Testing", None, client))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("victims", [1, 2])
def test_workers_killed_midway_change_nothing(client, graph, tmp_path, victims):
    pids = list(client.run(os.getpid).values())[:victims]

    def kill():
        for pid in pids:
            os.kill(pid, signal.SIGKILL)

    if victims == 1:
        with at_step("Writing pairs", 2, kill):
            graph.stream_pairs(tmp_path / "far", client=client)
        assert content(tmp_path / "far") == content(graph.stream_pairs(tmp_path / "local").path)
    else:  # every copy of the shared data dies too
        with at_step("Rating pairs", 2, kill):
            assert_frame_equal(graph.pairs(client=client), graph.pairs())
    client.wait_for_workers(2, timeout=60)
    assert set(pids).isdisjoint(client.run(os.getpid, on_error="ignore").values())

import json
import os
import signal
import sys
from contextlib import closing, contextmanager
from itertools import islice

import dask.config
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import laststone as ls

FAMILIES = {
    "octal": ("0.1??", {"to": 2000}, ["--to", 2000]),
    "named": (
        "take 1,m,p",
        {"let": {"m": range(2, 6), "p": "7..9"}},
        ["--let=m=2..5", "--let=p=7..9"],
    ),
    "misere": (
        "0.2?",
        {"misere": True, "to": 12, "shard": "1/2"},
        ["--misere", "--to=12", "--shard=1/2"],
    ),
}


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


@contextmanager
def one_worker(**options):
    options |= {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("ending", ["jsonl", "csv", "txt"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_cluster_resumes_the_commands_file(command, client, tmp_path, family, ending):
    pattern, options, flags = FAMILIES[family]
    expected = rows_of(command.text("survey", pattern, *flags, "--json"))
    assert [row.to_dict() for row in ls.survey(pattern, **options)] == expected
    command.text("survey", pattern, *flags, "-o", path := tmp_path / f"rows.{ending}")
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) * 2 // 3])
    rows = [row.to_dict() for row in ls.survey(pattern, output=path, client=client, **options)]
    assert path.read_bytes() == whole
    assert rows == (expected[-len(rows) :] if ending == "txt" else expected)


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
def test_a_file_saved_on_windows_resumes(root, tmp_path, ending):
    lines = (root / f"tests/stored/normal-v1.{ending}").read_text().splitlines()
    (path := tmp_path / f"rows.{ending}").write_text("\r\n".join([*lines[:4], "", ""]), "utf-8-sig")
    assert ls.survey("0.1?", to=1000, output=path) == ls.survey("0.1?", to=1000)
    assert path.read_bytes().decode("utf-8-sig") == "\r\n".join([*lines, ""])


def test_the_command_resumes_a_survey_that_was_closed(command, tmp_path):
    path = tmp_path / "rows.csv"
    with closing(ls.iter_survey("0.??", to=1000, output=path)) as rows:
        assert [row.game for row in islice(rows, 2)] == ["0.00", "0.01"]
        with pytest.raises(OSError, match="rows"):
            ls.survey("0.??", to=1000, output=path)
    assert len(path.read_text().splitlines()) == 3
    command.text("survey", "0.??", "--to", 1000, "-o", path)
    assert path.read_text() == command.text("survey", "0.??", "--to", 1000, "--format", "csv")


def test_another_surveys_file_is_left_as_it_is(tmp_path):
    ls.survey("0.1?", to=100, output=(path := tmp_path / "rows.csv"))
    before = path.read_bytes()
    with pytest.raises(ls.InputError, match="left as it is"):
        ls.survey("0.1?", to=200, output=path)
    assert path.read_bytes() == before


def test_large_numbers_and_names_reach_a_frame():
    frame = ls.survey("take 1..m", let={"m": range(10**30, 10**30 + 2)}, to=10**40).to_pandas()
    assert frame.m.tolist() == [10**30, 10**30 + 1]
    assert frame.period.tolist() == [10**30 + 1, 10**30 + 2]


def test_a_workers_error_reaches_the_caller(client):
    with pytest.raises(ls.InputError, match=r"m ?= ?2"):
        ls.survey("take 1; move n -> n+m-2", let={"m": range(1, 4)}, client=client, misere=True)


def test_closing_a_survey_frees_the_cluster_quietly(client, caplog):
    # Only some of these are closed just as a result is on its way.
    for count in range(20, 201, 20):
        with closing(ls.iter_survey("0.1????", to=1000, client=client)) as rows:
            assert len(list(islice(rows, count))) == count
    assert ls.survey("0.?", client=client) == ls.survey("0.?")
    assert not any(client.processing().values())
    assert [record for record in caplog.records if record.exc_info] == []


def test_a_killed_worker_costs_no_row(command, client, tmp_path):
    workers, path, rows = client.run(os.getpid), tmp_path / "rows.jsonl", []
    assert len(set(workers.values())) == 2
    for row in ls.iter_survey("0.1???", to=2000, output=path, client=client):
        rows.append(row.to_dict())
        if len(rows) == 20:
            busy = max(client.processing().items(), key=lambda it: len(it[1]))
            assert busy[1]
            os.kill(workers[busy[0]], signal.SIGKILL)
    expected = command.text("survey", "0.1???", "--to", 2000, "--json")
    assert (rows, path.read_text()) == (rows_of(expected), expected)
    assert workers[busy[0]] not in client.run(os.getpid).values()


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
def test_rows_that_met_a_limit_are_tried_again(command, tmp_path, ending):
    family = {"let": {"m": range(2, 6)}, "to": 30_000, "threads": 1}
    path, fresh = tmp_path / f"rows.{ending}", tmp_path / f"fresh.{ending}"
    stopped = ls.survey("take squares,m", output=path, max_memory=2**17, **family)
    assert {row.limit for row in stopped} == {"memory"}
    assert ls.survey("take squares,m", output=path, timeout=1e-9, **family) == stopped
    path.write_bytes(path.read_bytes()[:-9])
    whole = ls.survey("take squares,m", output=fresh, **family)
    assert ls.survey("take squares,m", output=path, **family) == whole
    assert path.read_bytes() == fresh.read_bytes()


def test_an_ending_that_promises_another_format_is_refused(tmp_path):
    with pytest.raises(ls.InputError, match="csv"):
        ls.survey("0.1?", output=tmp_path / "rows.parquet")
    assert list(tmp_path.iterdir()) == []


def test_a_locked_file_is_read_through_its_own_handle(tmp_path):
    """Windows lets no other handle read it."""
    whole = ls.survey("0.1?", to=100, output=(path := tmp_path / "rows.csv"))
    opened = []
    sys.addaudithook(lambda event, about: event == "open" and opened.append(str(about[0])))
    assert ls.survey("0.1?", to=100, output=path) == whole
    assert str(path) not in opened


def test_a_named_number_repeats_no_heading(tmp_path):
    family = {"let": {"period": range(2, 4), "let_period": 7}, "output": tmp_path / "rows.csv"}
    rows = ls.survey("take 1,period,let_period", **family)
    assert ls.survey("take 1,period,let_period", **family) == rows
    frame = rows.to_pandas()
    assert (frame.let_let_period.tolist(), frame.let_period.tolist()) == ([2, 3], [7, 7])
    assert set(frame) == set(family["output"].read_text().splitlines()[0].split(","))


def test_a_game_stays_within_its_workers_memory():
    with one_worker(memory_limit="300MB") as client:
        worker = client.run(os.getpid)
        (row,) = ls.survey("take 1,m", let={"m": 10**9}, to=10**10, client=client)
        assert row.limit == "memory"
        assert client.run(os.getpid) == worker


def test_a_game_that_kills_its_workers_is_named():
    class Mortal(WorkerPlugin):
        """0.13 kills a worker unless it is given little memory, and 0.16 always does."""

        def setup(self, worker):
            job, study = ls._study.Job, ls._study.Job.study

            def deadly(self, limits, games):
                if 6 in games or (3 in games and self.memory_share == 1):
                    os._exit(1)
                return study(self, limits, games)

            job.study = deadly

    with dask.config.set({"distributed.scheduler.allowed-failures": 0}), one_worker() as client:
        client.register_plugin(Mortal())
        rows = ls.iter_survey("0.1?", to=100, client=client)
        with pytest.warns(ls.GameWarning, match=r"0\.13 killed"):
            assert list(islice(rows, 6)) == ls.survey("0.1?", to=100)[:6]
        with pytest.raises(ls.Error, match=r"0\.16 killed"):
            next(rows)

"""A survey on one Dask worker and on two, beside the command on one thread and on two."""

import json
import subprocess
import sys
import time

from distributed import Client, LocalCluster

import laststone as ls

# Hundreds of harder games, and very many easy ones.
SURVEYS = [("0.1???", 10_000), ("0.?????", 50)]


def on_cluster(workers: int, pattern: str, to: int) -> tuple[float, float, ls.Survey]:
    """The seconds, those that the client and its scheduler computed for, and the rows."""
    local = "127.0.0.1"
    cluster = LocalCluster(
        n_workers=workers, threads_per_worker=1, host=local, dashboard_address=f"{local}:0"
    )
    with cluster, Client(cluster) as client:
        ls.survey("0.?", client=client)
        started, computed = time.perf_counter(), time.process_time()
        rows = ls.survey(pattern, to=to, client=client)
        return time.perf_counter() - started, time.process_time() - computed, rows


def by_command(threads: int, pattern: str, to: int) -> tuple[float, bytes]:
    command = ["-m", "laststone", "survey", pattern, f"--to={to}", f"--threads={threads}", "--json"]
    started, lines = time.perf_counter(), subprocess.check_output([sys.executable, *command])
    return time.perf_counter() - started, lines


def main() -> None:
    print("| Survey | Games | One thread | Two | One worker | Two | Gain | Client and scheduler |")
    print("|---|---:|---:|---:|---:|---:|---:|---:|")
    for pattern, to in SURVEYS:
        (alone, lines), (paired, _) = (by_command(n, pattern, to) for n in (1, 2))
        (one, _, _), (two, central, rows) = (on_cluster(n, pattern, to) for n in (1, 2))
        assert [row.to_dict() for row in rows] == list(map(json.loads, lines.splitlines()))
        times = " | ".join(f"{it:.2f}" for it in (alone, paired, one, two, one / two, central))
        print(f"| `{pattern}` to {to} | {len(rows)} | {times} |", flush=True)


if __name__ == "__main__":
    main()

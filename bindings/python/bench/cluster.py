"""A survey on one Dask worker and on two, beside the command on one thread."""

import json
import subprocess
import sys
import time

from distributed import Client, LocalCluster

import laststone as ls

# Few hard games, and very many easy ones.
SURVEYS = [("0.1??", 200_000), ("0.?????", 2000), ("0.??????", 50)]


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


def main() -> None:
    print("| Survey | Games | Command | One worker | Two workers | Gain | Client and scheduler |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for pattern, to in SURVEYS:
        command = ["-m", "laststone", "survey", pattern, f"--to={to}", "--threads=1", "--json"]
        started, lines = time.perf_counter(), subprocess.check_output([sys.executable, *command])
        alone = time.perf_counter() - started
        (one, _, _), (two, central, rows) = (on_cluster(n, pattern, to) for n in (1, 2))
        assert [row.to_dict() for row in rows] == list(map(json.loads, lines.splitlines()))
        times = f"{alone:.1f} | {one:.1f} | {two:.1f} | {one / two:.2f} | {central:.1f}"
        print(f"| `{pattern}` to {to} | {len(rows)} | {times} |", flush=True)


if __name__ == "__main__":
    main()

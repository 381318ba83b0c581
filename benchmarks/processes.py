"""Times whole processes, and prints Markdown tables."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HMMFILTER = [str(Path(sys.executable).with_name("hmmfilter"))]
PEER = [sys.executable, str(Path(__file__).with_name("peers.py"))]
CORES = sorted(os.sched_getaffinity(0))
# Peak memory is inherited from the parent, so a small fresh process starts the command and reports on it.
WATCH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", status, time.perf_counter() - start, usage.ru_maxrss / 1024, file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(command: list[str], source: Path | str = os.devnull, sink: Path | str = os.devnull, cores: int = 1) -> Cost:
    """The best of up to five runs; slow commands get fewer."""
    os.sched_setaffinity(0, CORES[-cores:])
    runs, deadline = [], time.perf_counter() + 3
    while not runs or (len(runs) < 5 and time.perf_counter() < deadline):
        with open(source, "rb") as stdin, open(sink, "wb") as stdout:
            watch = [sys.executable, "-S", "-c", WATCH, *map(str, command)]
            report = subprocess.run(watch, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, check=True).stderr
        status, seconds, megabytes = map(float, report.split()[-3:])
        if status:
            sys.exit(f"{command} failed: {report.decode()}")
        runs.append(Cost(seconds, megabytes))
    return min(runs)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")


def row(*cells: object) -> None:
    shown = (
        f"{cell:,.{0 if cell >= 100 else 1 if cell >= 10 else 2}f}" if type(cell) is float else cell for cell in cells
    )
    print(f"| {' | '.join(map(str, shown))} |", flush=True)

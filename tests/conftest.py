import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_data"
COMMAND = [sys.executable, "-m", "hmmfilter"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the real process in an empty folder and checks its status. The result has `out` and `err` as text."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HMMFILTER_MODEL", raising=False)

    def run(*arguments, stdin=b"", status=0, env=None, **options):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=data,
            capture_output=True,
            env={**os.environ, **(env or {})},
            timeout=120,
            **options,
        )
        done.out, done.err = done.stdout.decode(errors="surrogateescape"), done.stderr.decode()
        assert done.returncode == status, done.err
        if status:
            assert done.err.startswith("hmmfilter: ")
            assert done.err.count("\n") == 1, done.err
        return done

    return run

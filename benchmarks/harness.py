"""What every benchmark suite shares: fresh processes, rivals' environments and result tables.

A suite is a module with a function `run()` that returns rows for the table. Each measured case is
a function of that module, called in a process of its own so that memory and cold times are its own.
"""

import json
import os
import pickle
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
RESULTS = ROOT / "benchmarks/results"
COLUMNS = ["task", "data", "tool", "seconds", "cold_seconds", "peak_mb", "metric", "score", "note"]


def rival_python(name: str, packages: Sequence[str], no_deps: Sequence[str] = ()) -> str:
    """The interpreter of a throwaway environment that holds these packages."""
    folder = Path(tempfile.gettempdir(), "stnb-rivals", name)
    python, stamp = folder / "bin/python", folder / "installed.json"
    wanted = json.dumps([packages, no_deps])
    if not stamp.exists() or stamp.read_text() != wanted:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        pip = [python, "-m", "pip", "install", "-qq", "-c", ROOT / "constraints.txt"]
        subprocess.run([*pip, *packages], check=True)
        if no_deps:
            subprocess.run([*pip, "--no-deps", *no_deps], check=True)
        stamp.write_text(wanted)
    return str(python)


def timed(call: Callable[[], Any], repeats: int = 3) -> tuple[Any, dict[str, float]]:
    """The result, the first (cold) call's time, and the median of `repeats` more."""
    times = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    warm = sorted(times[1:] or times)
    return result, {"seconds": warm[len(warm) // 2], "cold_seconds": times[0]}


def isolated(case: Callable[..., dict], *args: Any, python: str = sys.executable) -> dict:
    """`case(*args)` in a fresh process, with its peak memory added. Pass paths and plain values."""
    with tempfile.TemporaryDirectory() as folder:
        message = Path(folder, "message")
        message.write_bytes(pickle.dumps((case.__code__.co_filename, case.__name__, args)))
        command = [python, "-m", "benchmarks.harness", message]
        environment = os.environ | {"PYTHONPATH": str(ROOT), "TQDM_DISABLE": "1"}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{case.__name__} failed:\n{done.stderr[-3000:]}")
        return json.loads(message.read_text())


def _peak_mb() -> float:
    """This process's own peak; `ru_maxrss` would inherit the parent's. Linux only."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


if __name__ == "__main__":
    message = Path(sys.argv[1])
    file, function, arguments = pickle.loads(message.read_bytes())
    measured = runpy.run_path(file)[function](*arguments)
    message.write_text(
        json.dumps({"peak_mb": _peak_mb(), **measured}, default=lambda v: v.tolist())
    )

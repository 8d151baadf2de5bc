"""The workshop's six solved lessons, from a packed folder, with the network off.

A lesson's time includes its imports, loading its data and drawing its figures. Packing has
compiled its code and stored its image features. Needs Linux's `unshare`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import ROOT, isolated


def pack(folder):
    from stnb.run.workshop import workshop

    workshop(Path(folder), pack=True)
    return {}


def lesson(folder, path):
    import socket

    assert [name for _, name in socket.if_nameindex()] == ["lo"], "the network is not off"
    os.chdir(folder)
    os.environ |= {"STNB_DATA": "nowhere", "MPLBACKEND": "agg"}
    start = time.perf_counter()
    import matplotlib.pyplot as plt

    from stnb.run.workshop import run_lesson

    run_lesson(path)
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    return {"seconds": time.perf_counter() - start, "processor": time.process_time()}


def run():
    with tempfile.TemporaryDirectory() as scratch:
        course, offline = f"{scratch}/course", Path(scratch, "offline")
        offline.write_text(f'#!/bin/sh\nexec unshare -rn "{sys.executable}" "$@"\n')
        offline.chmod(0o755)
        isolated(pack, course)
        paths = sorted(ROOT.glob("nbs/workshop/[1-9]*.ipynb"))
        each = [isolated(lesson, course, str(path), python=str(offline)) for path in paths]
    return [
        {
            "task": "workshop",
            "data": "six lessons, network off",
            "tool": "stnb",
            "seconds": sum(found["seconds"] for found in each),
            "peak_mb": max(found["peak_mb"] for found in each),
            "note": f"{sum(found['processor'] for found in each):.0f} s of processor time",
        }
    ]

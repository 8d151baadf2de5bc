"""`python -m benchmarks.survey [FAMILY ...]`: time and memory of everything, at every size.

A family is a module in `cases/`. Each of its public functions takes an `AnnData`, prepares what it
needs, and returns the call to time; the first line of its docstring is its label. A case runs in a
fresh process on one thread, and its time is the processor's, so a busy machine changes it little.
"""

import argparse
import inspect
import os
import runpy
import time
from importlib import import_module

import pandas as pd

from benchmarks import harness, inputs

SIZES = (4000, 100_000, 1_000_000)
GRID = [f"{kind}:{n}" for kind in ("panel", "sparse") for n in SIZES] + ["tiled:100000"]
LIMIT = 400  # seconds; a size that would take longer, at linear growth, is not run
COLUMNS = ["case", "label", "input", "n", "cold_seconds", "seconds", "peak_mb", "note"]


def measure(file: str, name: str, path: str) -> dict:
    """The first call pays for imports and for loading compiled code. Long calls are not repeated."""
    import stnb

    call, times = runpy.run_path(file)[name](stnb.read(path)), []
    while len(times) < 2 and sum(times) < 8:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return {"cold_seconds": times[0], "seconds": times[1] if len(times) > 1 else None}


def _row(file: str, name: str, kind: str, n: int, known: pd.DataFrame) -> dict:
    smaller = known.query("case == @name and input == @kind and 4000 < n < @n")
    if (
        forecast := (smaller["seconds"].fillna(smaller["cold_seconds"]) * n / smaller["n"]).max()
    ) > LIMIT:
        return {"note": f"not run: would take about {forecast:.0f} s"}
    try:
        return harness.isolated(measure, file, name, inputs.path(kind, n))
    except RuntimeError as error:
        return {"note": f"failed: {str(error).strip().splitlines()[-1][:200]}"}


def survey(family: str, names: list[str] | None, grid: list[str] | None) -> None:
    """Measure cases, and replace their rows in the family's table.

    A module may set its own GRID, and name in SIMULATED_ONLY the cases that need a planted truth.
    """
    module, table = (
        import_module(f"benchmarks.cases.{family}"),
        harness.RESULTS / f"survey_{family}.csv",
    )
    cases = {
        name: case
        for name, case in vars(module).items()
        if inspect.isfunction(case) and case.__module__ == module.__name__ and name[0] != "_"
    }
    rows = pd.read_csv(table).to_dict("records") if table.exists() else []
    found = {(row["case"], row["input"], row["n"]): row for row in rows if row["case"] in cases}
    for name in names or cases:
        for kind, size in (each.split(":") for each in grid or getattr(module, "GRID", GRID)):
            if kind == "tiled" and name in getattr(module, "SIMULATED_ONLY", ()):
                continue
            known = pd.DataFrame(found.values(), columns=COLUMNS).astype(
                {"seconds": float, "cold_seconds": float, "n": int}
            )
            row = {
                "case": name,
                "label": inspect.getdoc(cases[name]).splitlines()[0],
                "input": kind,
                "n": int(size),
            }
            found[name, kind, int(size)] = row | _row(module.__file__, name, kind, int(size), known)
            print(*found[name, kind, int(size)].values(), sep="\t", flush=True)
            ordered = sorted(found, key=lambda key: (list(cases).index(key[0]), *key[1:]))
            frame = pd.DataFrame([found[key] for key in ordered], columns=COLUMNS)
            frame.to_csv(table, index=False, float_format="%.4g")


if __name__ == "__main__":
    families = sorted(path.stem for path in (harness.ROOT / "benchmarks/cases").glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help=", ".join(families))
    parser.add_argument("--cases", nargs="+")
    parser.add_argument("--inputs", nargs="+", help="such as panel:100000")
    given = parser.parse_args()
    os.environ |= {f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
    for family in given.families or families:
        survey(family, given.cases, given.inputs)

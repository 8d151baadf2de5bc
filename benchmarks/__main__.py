"""`python -m benchmarks [SUITE ...]`: rerun suites, and replace their rows of the one table."""

import sys
from importlib import import_module

import pandas as pd

from benchmarks.harness import COLUMNS, RESULTS, ROOT

TABLE = RESULTS / "benchmarks.csv"
suites = sorted(path.stem for path in (ROOT / "benchmarks/suites").glob("[a-z]*.py"))
if unknown := set(sys.argv[1:]) - set(suites):
    sys.exit(f"No suite is called {', '.join(unknown)}. Choose from {', '.join(suites)}.")
for suite in sys.argv[1:] or suites:
    rows = pd.DataFrame(import_module(f"benchmarks.suites.{suite}").run(), columns=COLUMNS)
    print(rows.to_string(index=False))
    rows.insert(0, "suite", suite)
    if TABLE.exists():
        rows = pd.concat([pd.read_csv(TABLE).query("suite != @suite"), rows])
    rows.sort_values("suite", kind="stable").to_csv(TABLE, index=False, float_format="%.4g")

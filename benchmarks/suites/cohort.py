"""Twelve sections: in one process, on two workers, with one of those killed, and run again.

Times include starting the cluster. Peak memory is that of the directing process alone.
"""

import os
import signal
import tempfile
from pathlib import Path

from benchmarks.harness import isolated, timed

SECTIONS, CELLS, GENES = 12, 20_000, 300
DOMAINS = SECTIONS + 2  # stroma, immune nests, and each patient's tumour


def write_sections(folder: str) -> dict:
    import stnb

    patients = stnb.datasets.simulate_patients(SECTIONS, CELLS, GENES)
    for name, picture in patients.uns["spatial"].items():
        section = patients[patients.obs["sample"] == name].copy()
        section.uns["spatial"] = {name: picture}
        stnb.write(section, Path(folder, f"{name}.h5ad"))
    rows = (f"{name},{name}.h5ad\n" for name in patients.uns["spatial"])
    Path(folder, "sheet.csv").write_text("sample,path\n" + "".join(rows))
    return {}


def cohort(folder: str, out: str, workers: int) -> dict:
    import pandas as pd

    import stnb

    armed = Path(folder, "armed")

    def tripwire(adata) -> None:
        if adata.obs["sample"].iloc[0] == "P6" and armed.exists():
            armed.unlink()
            os.kill(os.getpid(), signal.SIGKILL)

    sheet, analyses = Path(folder, "sheet.csv"), ["domains", "markers", tripwire]
    table, times = timed(
        lambda: stnb.tl.cohort(
            sheet, Path(folder, out), analyses, n_domains=DOMAINS, workers=workers
        ),
        0,
    )
    assert not armed.exists() and "failed" not in set(table["status"]), table["message"]
    obs = pd.concat(stnb.read(Path(folder, out, f, "result.h5ad")).obs for f in table["folder"])
    return times | {"score": stnb.metrics.ari(obs["annotation"], obs["domain"])}


def in_memory(folder: str) -> dict:
    import stnb

    def analyse():
        adata = stnb.read(Path(folder, "sheet.csv"))
        stnb.tl.domains(adata, DOMAINS, sample_key="sample")
        return adata.obs

    obs, times = timed(analyse, 0)
    return times | {"score": stnb.metrics.ari(obs["annotation"], obs["domain"])}


def _tables(out: Path) -> dict:
    return {file.relative_to(out): file.read_bytes() for file in out.glob("sections/*/*.csv")}


def run() -> list[dict]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        isolated(write_sections, folder)
        note = "domains only, with no markers, files or reports"
        rows.append({"tool": "stnb, all in memory", "note": note, **isolated(in_memory, folder)})
        for tool, out, workers in [
            ("stnb, one process", "serial", 0),
            ("stnb, two workers", "parallel", 2),
            ("stnb, two workers, one killed", "killed", 2),
            ("stnb, rerun", "serial", 0),
        ]:
            if out == "killed":
                Path(folder, "armed").touch()
            measured = isolated(cohort, folder, out, workers)
            assert _tables(Path(folder, out)) == _tables(Path(folder, "serial"))
            note = "same tables as in one process; memory without the workers" if workers else ""
            rows.append({"tool": tool, "note": note, **measured})
    data = f"{SECTIONS} simulated patients, {CELLS:,} spots each"
    return [{"task": "Cohort", "data": data, "metric": "ARI", **row} for row in rows]

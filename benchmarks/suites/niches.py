"""Niches: COVET and ENVI against scenvi, and COVET on a million cells."""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import isolated, rival_python, timed

PINS = ["jax==0.4.30", "jaxlib==0.4.30", "flax<0.9", "numpy<2"]
RIVALS = [*PINS, "optax", "clu", "tensorflow-probability<0.25", "scanpy", "tqdm"]
PROBE, STEPS, DEFAULT_STEPS = 300, 200, 16_000


def _read(folder: str, name: str):
    import anndata

    return anndata.read_h5ad(Path(folder, f"{name}.h5ad"))


def _megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().split(field)[1].split()[0]) / 1024


def _measured(call, repeats: int) -> tuple:
    """The result; its times, processor time, and peak memory above what was already in use."""
    before, start = _megabytes("VmRSS:"), time.process_time()
    result, times = timed(call, 0)
    used = {"cpu": time.process_time() - start, "added_mb": _megabytes("VmHWM:") - before}
    if repeats:
        times["seconds"] = timed(call, repeats - 1)[1]["seconds"]
    return result, times | used


def _distances(roots: np.ndarray) -> np.ndarray:
    from scipy.spatial.distance import pdist

    return pdist(roots[:PROBE].reshape(PROBE, -1))


def scenvi_covet(folder: str) -> dict:
    from scenvi import utils

    adata = _read(folder, "cells")
    adata.X = adata.X.toarray()
    spent, original = {"seconds": 0.0, "cpu": 0.0}, utils.batch_matrix_sqrt

    def clocked(matrices):
        start = time.process_time()
        result, times = timed(lambda: original(matrices), 0)
        spent["seconds"] += times["seconds"]
        spent["cpu"] += time.process_time() - start
        return result

    utils.batch_matrix_sqrt = clocked
    (_, roots, _), whole = _measured(lambda: utils.compute_covet(adata), 0)
    return whole | {"roots": spent, "distances": _distances(roots)}


def factors(folder: str) -> dict:
    """Exact factors from counts and positions, neighbour search included."""
    from stnb.core.graphs import layout_of
    from stnb.niches.roots import Niches, neighbours

    adata = _read(folder, "cells")

    def prepare():
        x, layout = np.log1p(adata.X.toarray()), layout_of(adata)
        x -= x.mean(axis=0, dtype=np.float64)
        return Niches.of(x, neighbours(layout, 8), layout)

    rows = np.arange(adata.n_obs)
    added = _measured(lambda: prepare().factors(rows), 0)[1]["added_mb"]
    niches = prepare()
    b, times = _measured(lambda: niches.factors(rows), 3)
    return times | {
        "added_mb": added,
        "distances": _distances(b[:PROBE].swapaxes(1, 2) @ b[:PROBE]),
    }


def covet(folder: str, name: str = "cells", repeats: int = 3) -> dict:
    from stnb.niches.covet import covet

    adata = _read(folder, name)
    times = _measured(lambda: covet(adata), repeats)[1]
    fidelity = adata.uns["covet"]["fidelity"]["correlation"]
    return times | {"distances": _distances(adata.obsm["X_covet"]), "fidelity": fidelity}


def scenvi_envi(folder: str) -> dict:
    """Compilation and the final encoding are timed by a one-step run, and left out of the scaling."""
    import scenvi

    section, reference = _read(folder, "section"), _read(folder, "reference")
    section.X, reference.X = section.X.toarray(), reference.X.toarray()
    model = scenvi.ENVI(section, reference, batch_key="sample")
    model.train(1)
    short, long = (_measured(lambda n=n: model.train(n), 0)[1] for n in (1, 1 + STEPS))
    return {key: (long[key] - short[key]) * DEFAULT_STEPS / STEPS for key in ("seconds", "cpu")}


def envi(folder: str) -> dict:
    from stnb.niches.envi import envi

    section, reference = _read(folder, "section"), _read(folder, "reference")
    return _measured(lambda: envi(section, reference, sample_key="sample"), 1)[1]


def run() -> list[dict]:
    import stnb

    python, rows = rival_python("scenvi", RIVALS, ["scenvi==0.4.5"]), []

    def add(task: str, data: str, tool: str, found: dict, note: str = "", **score) -> None:
        notes = [note, f"{found['cpu']:.2f} s of processor time"]
        notes += (
            [f"{found['added_mb']:.0f} MB above imports and data"] if "added_mb" in found else []
        )
        kept = {key: found[key] for key in ("seconds", "cold_seconds", "peak_mb") if key in found}
        rows.append(
            {"task": task, "data": data, "tool": tool, "note": "; ".join(filter(None, notes))}
            | kept
            | score
        )

    with tempfile.TemporaryDirectory() as folder:
        for name, adata in [
            ("cells", stnb.datasets.simulate(20_000, 64, platform="cells")),
            ("million", stnb.datasets.simulate(1_000_000, 64, platform="cells")),
            ("section", stnb.datasets.starmap_visp()),
            ("reference", stnb.datasets.reference("zeisel")),
        ]:
            adata.uns = {}
            adata.write_h5ad(Path(folder, f"{name}.h5ad"))

        data, rival = (
            "20,000 simulated cells, 64 genes",
            isolated(scenvi_covet, folder, python=python),
        )
        exact, short = isolated(factors, folder), isolated(covet, folder)
        error = np.abs(np.divide(exact["distances"], rival["distances"]) - 1).max()
        r = np.corrcoef(short["distances"], rival["distances"])[0, 1]
        add("COVET roots", data, "scenvi", rival["roots"])
        add("COVET roots", data, "stnb", exact, metric="largest relative error", score=error)
        add("COVET", data, "scenvi", rival)
        add("COVET", data, "stnb", short, metric="Pearson with exact distances", score=r)
        large = isolated(covet, folder, "million", 0)
        add("COVET", "1,000,000 simulated cells, 64 genes", "stnb", large,
            metric="Pearson with exact distances", score=large["fidelity"])  # fmt: skip

        data, rival = "STARmap with Zeisel", isolated(scenvi_envi, folder, python=python)
        add("ENVI", data, "scenvi", rival, f"training only, scaled up from {STEPS} steps")
        add("ENVI", data, "stnb", isolated(envi, folder), "the whole call")
    return rows

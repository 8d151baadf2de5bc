"""Deconvolution: stnb against rctd-py, FlashDeconv and the original SDePER, and its scaling."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import ROOT, isolated, rival_python, timed

RIVALS = ["torch", "rctd-py==0.4.0", "flashdeconv==0.1.6"]
SDEPER_LIMIT = 90  # seconds; the original needs far longer, so this gives a lower bound


def _load(folder: str) -> tuple:
    import anndata

    return tuple(anndata.read_h5ad(Path(folder, name)) for name in ("spots.h5ad", "cells.h5ad"))


def rctd_grid() -> dict:
    from rctd._likelihood import build_x_vals

    return {"rates": build_x_vals()}


def write_rctd_tables(path: Path, python: str) -> None:
    """rctd-py downloads its likelihood tables unless it is given some, so we compute them."""
    from scipy import stats

    from stnb.deconvolution.likelihood import noise_density

    rates, t = np.array(isolated(rctd_grid, python=python)["rates"]), np.arange(-30, 8, 0.01)
    poisson = np.maximum(stats.poisson.pmf(np.arange(1003)[:, None], np.exp(t)), 1e-60)
    error = t[:, None] - np.log(rates)
    tables = {
        f"Q_{s}": np.log(poisson @ (noise_density(error, s / 100) * (np.abs(error) < 20) * 0.01))
        for s in [*range(10, 71), *range(72, 201, 2)]
    }
    np.savez(path, X_vals=rates, **tables)


def rctd_py(folder: str, repeats: int = 1) -> dict:
    import rctd

    spots, cells = _load(folder)

    def call():
        reference = rctd.Reference(cells, cell_min=3, min_UMI=20)
        return rctd.run_rctd(spots, reference, "full", rctd.RCTDConfig(compile=False, UMI_min=20))

    found, times = timed(call, repeats)
    weights = np.full((spots.n_obs, len(found.cell_type_names)), np.nan)
    weights[found.pixel_mask] = found.weights / found.weights.sum(axis=1, keepdims=True)
    return times | {"types": list(found.cell_type_names), "proportions": weights}


def flashdeconv(folder: str, repeats: int = 1) -> dict:
    from flashdeconv import tl

    spots, cells = _load(folder)
    _, times = timed(lambda: tl.deconvolve(spots, cells, "cell_type"), repeats)
    table = spots.obsm["flashdeconv"]
    return times | {"types": list(table.columns), "proportions": table.to_numpy()}


def rivals_python() -> str:
    """The rivals' interpreter, with rctd-py's tables in place."""
    python = rival_python("deconvolution", RIVALS)
    tables = Path(python).parents[1] / "q_matrices.npz"
    if not tables.exists():
        write_rctd_tables(tables, python)
    os.environ["RCTD_Q_MATRICES"] = str(tables)
    return python


def ours(folder: str, repeats: int, options: dict) -> dict:
    import stnb

    spots, cells = _load(folder)
    _, times = timed(lambda: stnb.tl.deconvolve(spots, cells, "cell_type", **options), repeats)
    table = spots.obsm["proportions"]
    return times | {"types": list(table.columns), "proportions": table.to_numpy()}


def scaling(n: int, method: str) -> dict:
    import stnb

    spots = stnb.datasets.simulate(n, 500)
    cells = stnb.datasets.simulate_reference(spots)
    stnb.tl.deconvolve(spots[:200].copy(), cells, "cell_type", method=method)
    _, times = timed(lambda: stnb.tl.deconvolve(spots, cells, "cell_type", method=method), 0)
    truth, found = spots.obsm["true_proportions"], spots.obsm["proportions"]
    score = stnb.metrics.proportion_scores(truth, found)["mean_rmse"]
    return {"seconds": times["seconds"], "metric": "mean_rmse", "score": score}


def original_sdeper(folder: Path) -> dict:
    """The original's time at our settings, or the time at which it was stopped."""
    if not (python := shutil.which("python3.10")):
        return {"note": "not run: it needs python3.10 on PATH"}
    install = "from benchmarks.harness import *; print(rival_python('sdeper', ['sdeper==2.1.0']))"
    printed = subprocess.check_output([python, "-c", install], cwd=ROOT, text=True)
    spots, cells = _load(str(folder))
    tables = {
        "--query": spots.to_df().astype(int),
        "--ref": cells[:, cells.var_names.isin(spots.var_names)].to_df().astype(int),
        "--ref_anno": cells.obs[["cell_type"]],
    }
    command = [str(Path(printed.splitlines()[-1]).with_name("runDeconvolution"))]
    for flag, table in tables.items():
        table.to_csv(path := folder / f"{flag[2:]}.csv")
        command += [flag, str(path)]
    command += (
        f"--n_cores {os.cpu_count()} --n_hv_gene 200 --n_marker_per_cmp 20 --n_pseudo_spot 5000 "
        "--use_batch_norm true --filter_cell false --lambda_r 0.72 --lambda_g 0"
    ).split()
    start, threads = time.perf_counter(), os.environ | {"NUMBA_NUM_THREADS": str(os.cpu_count())}
    with open(folder / "log", "w") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=threads, stdout=log, stderr=log, start_new_session=True
        )
        try:
            if process.wait(SDEPER_LIMIT):
                raise RuntimeError(f"SDePER failed:\n{(folder / 'log').read_text()[-3000:]}")
            note = "whole command, with start-up"
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            note = "stopped unfinished: a lower bound, with start-up"
    return {"seconds": time.perf_counter() - start, "note": note}


def run() -> list[dict]:
    import pandas as pd

    import stnb
    from stnb.data.references import pool_cells, starmap_cells

    zeisel, motor = map(stnb.datasets.reference, ["zeisel", "motor_cortex"])
    cells, python, rows = starmap_cells(zeisel), rivals_python(), []
    pooled = pool_cells(cells, "cell_type", 500, sample_key="sample")
    tests = [  # only the first two are timed warm
        ("STARmap cells, Zeisel", cells, zeisel, "accuracy"),
        (
            "581 spots, own cells",
            stnb.datasets.starmap_spots(),
            stnb.datasets.starmap_visp(),
            "rmse",
        ),
        ("STARmap pooled, Zeisel", pooled, zeisel, "mean_rmse"),
        ("STARmap cells, motor cortex", starmap_cells(motor), motor, "accuracy"),
    ]
    for number, (data, spots, reference, metric) in enumerate(tests):
        truth, repeats = spots.obsm.pop("true_proportions"), int(number < 2)
        spots.obsm.pop("true_rna_shares", None)
        with tempfile.TemporaryDirectory() as folder:
            spots.write_h5ad(Path(folder, "spots.h5ad"))
            reference.write_h5ad(Path(folder, "cells.h5ad"))
            found = {
                "stnb": isolated(ours, folder, 3 * repeats, {}),
                "stnb RCTD": isolated(ours, folder, 3 * repeats, {"method": "rctd"}),
                "rctd-py": isolated(rctd_py, folder, repeats, python=python),
                "FlashDeconv": isolated(flashdeconv, folder, repeats, python=python),
            }
            if number == 0:
                options = {"method": "sdeper", "lambda_r": 0.72, "lambda_g": 0}
                found["stnb SDePER"] = isolated(ours, folder, 1, options)
                found["SDePER"] = original_sdeper(Path(folder))
        for tool, row in found.items():
            if "types" in row:
                table = pd.DataFrame(row.pop("proportions"), truth.index, row.pop("types"))
                score = stnb.metrics.proportion_scores(truth, table)[metric]
                row |= {"metric": metric, "score": score}
            if not repeats:
                del row["seconds"]
            rows.append({"task": "deconvolution", "data": data, "tool": tool, **row})
    for n in (25_000, 100_000):
        for tool, method in [("stnb", "adaptive"), ("stnb RCTD", "rctd")]:
            data = f"simulated, {n:,} spots x 500 genes"
            row = isolated(scaling, n, method)
            rows.append({"task": "deconvolution", "data": data, "tool": tool, **row})
    return rows

"""GraphST and STAGATE beside the originals, from counts to labels on DLPFC 151674.

An original would take many minutes, so it trains for `EPOCHS` epochs and only the time spent in
those is scaled up to its full schedule. Its final mclust, which needs R, is left out of its time.
"""

import tempfile
import time
from pathlib import Path

from benchmarks import harness

EPOCHS, K = 20, 7


def ours(path: str, method: str) -> dict:
    import stnb

    adata = stnb.read(path)
    _, times = harness.timed(lambda: stnb.tl.domains(adata, K, method=method))
    score = stnb.metrics.ari(adata.obs["annotation"], adata.obs["domain"])
    return {**times, "metric": "ARI", "score": score}


def _scaled_up(call, full: int) -> dict:
    """The time of `call`, plus the median time between optimiser steps for each missing epoch."""
    import numpy as np
    from torch.optim.optimizer import register_optimizer_step_post_hook

    ticks = []
    register_optimizer_step_post_hook(lambda *_: ticks.append(time.perf_counter()))
    call()  # the first call also pays for imports and compilation
    ticks.clear()
    spent = harness.timed(call, repeats=0)[1]["seconds"]
    assert len(ticks) == EPOCHS
    return {
        "seconds": spent + (full - EPOCHS) * float(np.median(np.diff(ticks))),
        "note": f"scaled up from {EPOCHS} of {full} epochs; without its mclust step",
    }


def original_graphst(path: str) -> dict:
    import anndata
    from GraphST.GraphST import GraphST

    adata = anndata.read_h5ad(path)
    return _scaled_up(lambda: GraphST(adata.copy(), epochs=EPOCHS).train(), 600)


def original_stagate(path: str) -> dict:
    import scanpy as sc
    import STAGATE_pyG

    counts = sc.read_h5ad(path)

    def call() -> None:
        adata = counts.copy()
        sc.pp.highly_variable_genes(adata, flavor="seurat_v3", n_top_genes=3000)
        sc.pp.normalize_total(adata, target_sum=1e4)
        sc.pp.log1p(adata)
        STAGATE_pyG.Cal_Spatial_Net(adata, rad_cutoff=150)
        STAGATE_pyG.train_STAGATE(adata, n_epochs=EPOCHS, device="cpu")

    return _scaled_up(call, 1000)


def run() -> list[dict]:
    import stnb

    python = harness.rival_python(
        "domains",
        ["torch", "scanpy", "pot", "scikit-misc", "torch-geometric"],
        no_deps=["graphst", "stagate-modern"],
    )
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "section.h5ad"))
        stnb.datasets.dlpfc("151674").write_h5ad(path)
        for name, original in {"GraphST": original_graphst, "STAGATE": original_stagate}.items():
            case = {"task": name, "data": "DLPFC 151674"}
            rows.append(case | {"tool": "stnb"} | harness.isolated(ours, path, name.lower()))
            rows.append(case | {"tool": name} | harness.isolated(original, path, python=python))
    return rows

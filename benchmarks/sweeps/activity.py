"""Do marker sets from half of the cells find the cell types in the other half? Against AUCell."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import RESULTS, isolated, rival_python

RIVALS = ["scanpy", "squidpy", "esda", "decoupler"]


def aucell(paths: list[str]) -> dict:
    import anndata
    import decoupler
    import scanpy as sc

    scores = []
    for path in paths:
        adata = anndata.read_h5ad(path)
        sc.pp.normalize_total(adata, target_sum=1e4)
        sc.pp.log1p(adata)
        decoupler.mt.aucell(adata, adata.uns["sets"], empty=False)
        scores.append({name: v.to_numpy() for name, v in adata.obsm["score_aucell"].items()})
    return {"scores": scores}


def main() -> None:
    from sklearn.metrics import roc_auc_score

    import stnb

    visual = stnb.datasets.starmap_visp()
    panel = visual[:, np.random.default_rng(0).permutation(visual.n_vars)[:100]].copy()
    data = {
        "STARmap visual, 1,020 genes": visual,
        "the same, 100 random genes": panel,
        "STARmap prefrontal, 166 genes": stnb.datasets.starmap_mpfc(),
        "osmFISH, 33 genes": stnb.datasets.osmfish(),
    }
    variants = {
        "activity": {},
        "10 steps": {"n_steps": 10},
        "walk alone": {"weighted": False},
        "300 cells in the graph": {"max_cells": 300},
    }
    cases, paths = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, adata in data.items():
            for split in range(3):
                order = np.random.default_rng(split).permutation(adata.n_obs)
                best = stnb.tl.markers(adata[order[::2]], "cell_type").groupby("group").head(10)
                half = adata[order[1::2]].copy()
                half.uns["sets"] = best[["group", "gene"]].set_axis(["source", "target"], axis=1)
                paths.append(str(Path(folder, f"{len(paths)}.h5ad")))
                half.write_h5ad(paths[-1])
                scores = {}
                for method, options in variants.items():
                    stnb.tl.activity(half, half.uns["sets"], **options)
                    scores[method] = half.obsm["activity"]
                cases.append((name, split, half.obs["cell_type"], scores))
        theirs = isolated(aucell, paths, python=rival_python("statistics", RIVALS))["scores"]
    rows = [
        [name, split, method, np.mean([roc_auc_score(truth == t, table[t]) for t in table])]
        for (name, split, truth, scores), rival in zip(cases, theirs)
        for method, table in ({"AUCell": rival} | scores).items()
    ]
    table = pd.DataFrame(rows, columns=["data", "split", "method", "auroc"])
    table.to_csv(RESULTS / "activity.csv", index=False, float_format="%.4f")


if __name__ == "__main__":
    main()

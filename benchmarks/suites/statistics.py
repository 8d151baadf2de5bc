"""Spatial statistics, markers and activity on DLPFC 151674, against squidpy, scanpy, esda and decoupler.

Our times include normalising the counts and building the graph. The rivals' include neither.
"""

import tempfile
import warnings
from pathlib import Path

from benchmarks.harness import isolated, rival_python, timed

RIVALS = ["scanpy", "squidpy", "esda", "decoupler"]
LOCAL_GENES, SHUFFLES = 500, 100
TASKS = {
    "moran": ("Moran's I, 5,000 genes", "squidpy"),
    "shuffles": (f"Moran's I, {SHUFFLES} permutations", "squidpy"),
    "markers": ("Wilcoxon markers, 7 groups", "scanpy"),
    "local": (f"local Getis-Ord, {LOCAL_GENES} genes", "esda"),
    "activity": ("activity of Reactome's sets", "decoupler AUCell"),
}


def ours(task: str, path: str) -> dict:
    import anndata

    import stnb

    adata = anndata.read_h5ad(path)
    warnings.filterwarnings("ignore", "Left out")
    calls = {
        "moran": lambda: stnb.tl.autocorr(adata),
        "shuffles": lambda: stnb.tl.autocorr(adata, n_permutations=SHUFFLES),
        "markers": lambda: stnb.tl.markers(adata, "annotation"),
        "local": lambda: stnb.tl.hotspots(adata, adata.var_names[:LOCAL_GENES]),
        "activity": lambda: stnb.tl.activity(adata, adata.uns["sets"]),
    }
    return timed(calls[task])[1]


def theirs(task: str, path: str) -> dict:
    import anndata
    import scanpy as sc

    adata = anndata.read_h5ad(path)
    sc.pp.normalize_total(adata, target_sum=1e4)
    sc.pp.log1p(adata)
    if task == "markers":
        options = {"method": "wilcoxon", "tie_correct": True}
        return timed(lambda: sc.tl.rank_genes_groups(adata, "annotation", **options), 1)[1]
    if task == "activity":
        import decoupler

        return timed(lambda: decoupler.mt.aucell(adata, adata.uns["sets"]), 1)[1]
    if task == "local":
        import esda
        import libpysal

        w = libpysal.weights.KNN.from_array(adata.obsm["spatial"], k=6)
        genes = adata.X[:, : LOCAL_GENES // 5].toarray().T.astype(float)
        times = timed(lambda: [esda.G_Local(y, w, permutations=0).Zs for y in genes], 1)[1]
        return {key: 5 * time for key, time in times.items()} | {
            "note": f"scaled up from {len(genes)} genes"
        }

    import squidpy as sq

    def moran(n_perms: int | None) -> None:
        sq.gr.spatial_autocorr(adata, mode="moran", n_perms=n_perms, show_progress_bar=False)

    sq.gr.spatial_neighbors_knn(adata, n_neighs=6)
    base = timed(lambda: moran(None))[1]
    if task == "moran":
        return base
    few, more = (timed(lambda n=n: moran(n), 1)[1]["seconds"] for n in (2, 10))
    return {
        "seconds": more + (more - few) / 8 * (SHUFFLES - 10),
        "note": "scaled up from 2 and 10 permutations",
    }


def run() -> list[dict]:
    import pandas as pd

    import stnb

    adata, python, rows = stnb.datasets.dlpfc("151674"), rival_python("statistics", RIVALS), []
    adata = adata[adata.obs["annotation"].notna()].copy()
    sets = pd.Series(stnb.datasets.gene_sets("reactome")).explode().dropna()
    adata.uns = {"sets": pd.DataFrame({"source": sets.index, "target": sets.to_numpy()})}
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "section.h5ad"))
        adata.write_h5ad(path)
        for task, (title, rival) in TASKS.items():
            head = {"task": title, "data": "DLPFC 151674"}
            rows.append(head | {"tool": "stnb"} | isolated(ours, task, path))
            rows.append(head | {"tool": rival} | isolated(theirs, task, path, python=python))
    return rows

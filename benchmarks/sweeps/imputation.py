"""Hidden genes: ENVI against nearest neighbours and Tangram, over five folds of the shared genes.

A fold is removed from the section before any method sees it. Tangram's predictions are kept beside
its environment, as they take most of the time.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import harness

SEEDS = 3


def tangram(folder: str) -> dict:
    """Tangram as in its tutorial: a depth-normalised reference, cell mode, 500 epochs."""
    import anndata
    import scanpy as sc
    import tangram as tg

    section, cells = (anndata.read_h5ad(Path(folder, n)) for n in ("section.h5ad", "cells.h5ad"))
    sc.pp.normalize_total(cells)
    hidden = cells[:, cells.var["hidden"]].X.toarray()
    tg.pp_adatas(cells, section, genes=list(section.var_names))
    mapping = tg.map_cells_to_space(cells, section, num_epochs=500, random_state=1, verbose=False)
    return {"imputed": mapping.X.T @ hidden}


def cached_tangram(name: str, section, reference, hidden: np.ndarray) -> np.ndarray:
    python = harness.rival_python("tangram", ["torch", "tangram-sc"])
    path = Path(python).parents[1] / f"{name}.npy"
    if not path.exists():
        reference = reference.copy()
        reference.var["hidden"] = np.isin(np.arange(reference.n_vars), hidden)
        section = section.copy()
        del section.obsm["spatial"]  # Tangram does not use it
        with tempfile.TemporaryDirectory() as folder:
            section.write_h5ad(Path(folder, "section.h5ad"))
            reference.write_h5ad(Path(folder, "cells.h5ad"))
            np.save(path, harness.isolated(tangram, folder, python=python)["imputed"])
    return np.load(path)


def folds():
    """Name, section without the fold, reference, the fold's columns there, and its true counts."""
    import stnb
    from stnb.core.genes import shared_genes

    reference = stnb.datasets.reference("zeisel")
    for name, adata in [
        ("STARmap", stnb.datasets.starmap_visp()),
        ("osmFISH", stnb.datasets.osmfish()),
    ]:
        ours, theirs = shared_genes(adata.var, reference.var)
        adata = adata[:, ours[np.argsort(theirs)]].copy()
        adata.var_names = reference.var_names[theirs := np.sort(theirs)]
        counts = adata.X.toarray()
        order = np.random.default_rng(0).permutation(adata.n_vars)
        for fold, hidden in enumerate(map(np.sort, np.array_split(order, 5))):
            section = adata[:, np.setdiff1d(order, hidden)].copy()
            yield name, fold, section, reference, theirs[hidden], counts[:, hidden], counts.sum(1)


def logged(counts: np.ndarray, totals: np.ndarray, target: float = 1e4) -> np.ndarray:
    return np.log1p(counts * (target / np.maximum(totals, 1))[:, None])


def pearson(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    a, b = (v - v.mean(axis=0) for v in (a, b))
    return (a * b).sum(axis=0) / np.sqrt((a**2).sum(axis=0) * (b**2).sum(axis=0) + 1e-20)


def simple_baselines(section, reference, hidden: np.ndarray) -> dict[str, np.ndarray]:
    """The 30 nearest reference cells by cosine on 30 components; their type's mean; total counts."""
    from sklearn.decomposition import PCA
    from sklearn.neighbors import NearestNeighbors
    from sklearn.preprocessing import scale

    x, y = (data[:, section.var_names].X.toarray().astype(float) for data in (section, reference))
    a, b = (scale(logged(v, v.sum(axis=1))) for v in (x, y))
    components = PCA(min(30, b.shape[1]), svd_solver="full").fit(b)
    search = NearestNeighbors(n_neighbors=30, metric="cosine").fit(components.transform(b))
    near = search.kneighbors(components.transform(a), return_distance=False)
    own = reference.X[:, hidden].toarray()
    target = pd.DataFrame(logged(own, y.sum(axis=1) + own.sum(axis=1)))
    types = reference.obs["cell_type"].cat.codes.to_numpy()
    voted = [np.bincount(row).argmax() for row in types[near]]
    return {
        "nearest neighbours": target.to_numpy()[near].mean(axis=1),
        "mean of transferred type": target.groupby(types).mean().loc[voted].to_numpy(),
        "total counts": np.log1p(x.sum(axis=1, keepdims=True)).repeat(len(hidden), axis=1),
    }


def run() -> pd.DataFrame:
    from scipy.stats import rankdata

    import stnb

    tables = []
    for name, fold, section, reference, hidden, counts, totals in folds():
        genes = list(reference.var_names[hidden])
        guesses = [(*item, np.nan) for item in simple_baselines(section, reference, hidden).items()]
        mapped = cached_tangram(f"{name}{fold}", section, reference, hidden)
        guesses.append(("Tangram", np.log1p(mapped), np.nan))
        for method, options in [
            *(("ENVI", {"rng": seed}) for seed in range(SEEDS)),
            ("ENVI, no niche term", {"niche_weight": 0}),
            ("ENVI, untrained", {"steps": 1}),
            ("ENVI, by its decoder", {"genes": genes}),
        ]:
            key = "sample" if "sample" in section.obs else None
            model = stnb.tl.envi(section, reference, sample_key=key, **options)
            imputed = model.impute(genes, decoder="genes" in options).to_numpy()
            guesses.append((method, np.log1p(imputed), model.trust[genes].to_numpy()))
        truth, types = logged(counts, totals), section.obs["cell_type"].to_numpy()
        for method, guess, trust in guesses:
            within = (
                v - pd.DataFrame(v).groupby(types).transform("mean").values for v in (guess, truth)
            )
            scores = {
                "pearson": pearson(guess, truth),
                "spearman": pearson(rankdata(guess, axis=0), rankdata(truth, axis=0)),
                "within_type": pearson(*within),
                "median_depth": pearson(guess, logged(counts, totals, np.median(totals))),
                "raw_counts": pearson(guess, np.log1p(counts)),
            }
            labels = {"data": name, "method": method, "gene": genes, "trust": trust}
            tables.append(pd.DataFrame(labels | scores))
    return pd.concat(tables).groupby(["data", "method", "gene"], sort=False).mean()


def summary(genes: pd.DataFrame) -> pd.DataFrame:
    """Means over genes, with a 95% bootstrap interval for ENVI's lead in Pearson."""
    rng, rows = np.random.default_rng(0), []
    for (name, method), own in genes.groupby(["data", "method"], sort=False):
        lead = genes["pearson"].xs(name).xs("ENVI").to_numpy() - own["pearson"].to_numpy()
        low, high = np.quantile(rng.choice(lead, (2000, len(lead))).mean(axis=1), [0.025, 0.975])
        row = {"data": name, "method": method, **own.drop(columns="trust").mean()}
        row |= {"lead_low": low, "lead_high": high}
        if method == "ENVI":
            thirds = own["pearson"].groupby(pd.qcut(own["trust"], 3, labels=False)).mean()
            row["trust_spearman"] = own["trust"].corr(own["pearson"], method="spearman")
            row |= {
                "mean_trust": own["trust"].mean(),
                "least_trusted": thirds[0],
                "most_trusted": thirds[2],
            }
        rows.append(row)
    return pd.DataFrame(rows).round(3)


if __name__ == "__main__":
    summary(run()).to_csv(harness.RESULTS / "imputation.csv", index=False)

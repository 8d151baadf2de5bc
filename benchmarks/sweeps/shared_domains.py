"""Domains fitted on sketches, against clustering all sections together in memory.

ARI is taken over all labelled cells of a cohort at once, so labels must agree between sections.
`worst` is the lowest share of a true domain that the best one-to-one matching of labels recovers.
"""

from collections.abc import Iterator

import anndata
import numpy as np
import pandas as pd
from anndata import AnnData
from scipy.optimize import linear_sum_assignment

import stnb
from benchmarks.harness import RESULTS
from stnb.domains import shared

SEEDS = range(3)


def _split(adata: AnnData) -> dict[str, AnnData]:
    groups = adata.obs.groupby("sample", observed=True).indices
    return {str(name): adata[rows].copy() for name, rows in groups.items()}


def cohorts(seed: int) -> Iterator[tuple[str, dict[str, AnnData], tuple[int, ...]]]:
    """Each cohort's name, its sections, and the numbers of cells per bin to try."""
    data, rng = stnb.datasets, np.random.default_rng(seed)
    patients = _split(data.simulate_patients(6, 5000, 300, batch_effect=0.4, rng=seed))
    yield "6 simulated patients", patients, (4, 16)
    fewer = {name: adata[:, rng.permutation(300)[:255]].copy() for name, adata in patients.items()}
    yield "the same, each without 15% of the genes", fewer, (4, 16)
    cells = data.simulate(40_000, 200, 6, platform="cells", pattern="nests", depth=30, rng=seed)
    cells.obs["sample"] = pd.qcut(cells.obsm["spatial"][:, 0], [0, 0.25, 1], ["small", "large"])
    yield "2 simulated sections of shallow cells", _split(cells), (4, 16, 64)
    yield "4 DLPFC slices", {str(s): data.dlpfc(s) for s in range(151673, 151677)}, (1, 4, 16)
    yield "3 STARmap sections", _split(data.starmap_mpfc()), (4,)


def sketched(sections: dict[str, AnnData], k: int, pool: int, seed: int) -> np.ndarray:
    genes, _ = shared.common_genes({name: shared.variability(a) for name, a in sections.items()})
    sketches = {name: shared.sketch(adata, genes, pool) for name, adata in sections.items()}
    atlas = shared.fit(sketches, k, rng=seed)
    for name, adata in sections.items():
        shared.apply(adata, atlas, name)
    return np.concatenate([adata.obs["domain"] for adata in sections.values()])


def scores(truth: pd.Series, found: np.ndarray) -> dict[str, float]:
    known = truth.notna().to_numpy()
    shares = pd.crosstab(truth.to_numpy()[known], found[known], normalize="index").to_numpy()
    return {
        "ari": stnb.metrics.ari(truth.to_numpy()[known], found[known]),
        "worst": shares[linear_sum_assignment(-shares)].min(),
    }


if __name__ == "__main__":
    rows = []
    for seed in SEEDS:
        for name, sections, pools in cohorts(seed):
            for adata in sections.values():
                adata.var_names_make_unique()
            joint = anndata.concat(sections, label="sample", index_unique="-")
            k = (truth := joint.obs["annotation"]).nunique()
            stnb.tl.domains(joint, k, sample_key="sample", rng=seed)
            found = {"together": joint.obs["domain"].to_numpy()}
            found |= {f"{pool} per bin": sketched(sections, k, pool, seed) for pool in pools}
            rows += [
                {"cohort": name, "fit": fit, "seed": seed, **scores(truth, labels)}
                for fit, labels in found.items()
            ]
    table = pd.DataFrame(rows)
    table.round(3).to_csv(RESULTS / "shared_domains.csv", index=False)
    print(table.groupby(["cohort", "fit"], sort=False)[["ari", "worst"]].mean().round(3))

"""The default deconvolution and RCTD on every test with a known truth."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from anndata import AnnData

import stnb
from benchmarks.harness import RESULTS
from stnb.data.references import pool_cells, starmap_cells

OSMFISH = {
    "Astro": "Astro", "Oligo": "Oligo", "Endo": "Endo", "Vascular": "Smc", "Perivascular": "Micro",
    "Microglia": "Micro", "Inhib": "Interneuron", "Pyramidal L2-3": "eL2/3", "pyramidal L4": "eL4",
    "Pyramidal L3-4": "eL4",
}  # fmt: skip


def pooled(cells: AnnData) -> AnnData:
    return pool_cells(cells, "cell_type", 500, sample_key="sample")


def mixed(cells: AnnData, sizes: tuple[int, int], depth: int) -> AnnData:
    """500 simulated spots of random dissociated cells, in six regions, thinned to about `depth`."""
    rng, groups = np.random.default_rng(0), cells.obs.groupby("cell_type", observed=True).indices
    regions = rng.dirichlet(np.ones(len(groups)), 6)
    spot = np.repeat(np.arange(500), rng.integers(*sizes, 500))
    drawn = [rng.choice(groups[rng.choice(list(groups), p=regions[i * 6 // 500])]) for i in spot]
    chosen = cells[drawn].copy()
    chosen.obsm["spatial"] = np.c_[np.divmod(spot, 25)]
    spots = pool_cells(chosen, "cell_type", 1)
    keep = min(1, depth * 500 / spots.X.sum())
    spots.X.data[:] = rng.binomial(spots.X.data.astype(int), keep)
    spots.obsm["true_proportions"] = spots.obsm["true_rna_shares"]
    return spots


def tests() -> Iterator[tuple[str, AnnData, AnnData]]:
    load = stnb.datasets.reference
    zeisel, motor = load("zeisel"), load("motor_cortex")
    cells = starmap_cells(zeisel)
    yield "STARmap cells, Zeisel", cells, zeisel
    yield "STARmap pooled, Zeisel", pooled(cells), zeisel
    yield "STARmap cells, motor cortex", starmap_cells(motor), motor
    yield "STARmap pooled, motor cortex", pooled(starmap_cells(motor)), motor
    own = stnb.datasets.starmap_visp()
    yield "581 spots, their own cells", stnb.datasets.starmap_spots(), own
    for name in ("eL4", "Astro", "Oligo"):
        spots = pooled(cells[cells.obs["cell_type"] != name].copy())
        yield f"STARmap pooled without {name}, Zeisel", spots, zeisel
    first = own[(own.obs["sample"] == "1") & (own.obs["cell_type"] != "Oligo")].copy()
    yield "Section 1 pooled without Oligo, section 2", pooled(first), own[own.obs["sample"] == "2"]

    osmfish = stnb.datasets.osmfish()
    osmfish.obs["cell_type"] = [
        next((new for old, new in OSMFISH.items() if name.startswith(old)), None)
        for name in osmfish.obs["cell_type"]
    ]
    osmfish = osmfish[osmfish.obs["cell_type"].notna()].copy()
    osmfish.obsm["true_proportions"] = pd.get_dummies(osmfish.obs["cell_type"], dtype=float)
    yield "osmFISH cells (33 genes), Zeisel", osmfish, zeisel

    breast = load("breast")
    breast.obs["cell_type"] = breast.obs["cell_type"].astype(str).replace("Plasmablasts", "B-cells")
    atlas = load("breast_atlas")
    yield "Breast mixtures, atlas", mixed(breast, (3, 11), 4000), atlas
    without = breast[breast.obs["cell_type"] != "Myeloid"]
    yield "Breast mixtures without Myeloid, atlas", mixed(without, (3, 11), 4000), atlas
    pdac = load("pdac")
    half = pdac.obs.groupby("cell_type", observed=True).cumcount() % 2 == 0
    common = pdac.obs["cell_type"].map(pdac.obs["cell_type"].value_counts()).astype(int) >= 10
    spots = mixed(pdac[half & common], (8, 26), 3000)
    yield "Pancreas mixtures, other cells", spots, pdac[~half & common]

    for effect in (0, 1):
        spots = stnb.datasets.simulate(1000, rng=5)
        reference = stnb.datasets.simulate_reference(spots, platform_effect=effect)
        yield f"Simulated, platform effect {effect}", spots, reference
    spots = spots[spots.obsm["true_proportions"]["T1"] == 0].copy()
    yield "Simulated without T1, platform effect 1", spots, reference


def main() -> None:
    warnings.filterwarnings("ignore", "Observation names are not unique")
    rows = []
    for name, adata, reference in tests():
        truth = adata.obsm["true_proportions"]
        for method in ("rctd", "adaptive"):
            stnb.tl.deconvolve(adata, reference, "cell_type", method=method)
            found = adata.obsm["proportions"]
            scores = stnb.metrics.proportion_scores(truth, found)[["rmse", "mean_rmse", "accuracy"]]
            if (truth.max(axis=1) < 1).any():
                scores["accuracy"] = np.nan
            absent = found.columns.difference(truth.columns[truth.any()])
            flagged = (adata.obs["proportions_status"] == "poorly fitted").mean()
            extra = {"absent": found[absent].mean().max(), "flagged": flagged}
            rows.append({"test": name, "method": method, **scores, **extra})
    table = pd.DataFrame(rows).round(4)
    table.to_csv(RESULTS / "deconvolution.csv", index=False)
    print(table.to_string(index=False))


if __name__ == "__main__":
    main()

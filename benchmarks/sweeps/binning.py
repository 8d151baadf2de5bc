"""The default domains of large tissue, with and without pooling its cells first."""

from unittest.mock import patch

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse
from scipy.spatial import KDTree

import stnb
from benchmarks import inputs
from benchmarks.harness import RESULTS


def shattered(spots: AnnData, n: int) -> AnnData:
    """About n square bins, among which the molecules of the spots above them are dealt out."""
    xy, rng = spots.obsm["spatial"].astype(float), np.random.default_rng(0)
    tree = KDTree(xy)
    pitch = np.median(tree.query(xy, [2])[0])
    side = pitch * np.sqrt(0.866 * len(xy) / n)
    axes = [np.arange(low, high, side) for low, high in zip(xy.min(axis=0), xy.max(axis=0))]
    grid = np.dstack(np.meshgrid(*axes)).reshape(-1, 2)
    distance, spot = tree.query(grid)
    inside = np.flatnonzero(distance < 0.6 * pitch)
    inside = inside[np.argsort(spot[inside], kind="stable")]
    sizes, x = np.bincount(spot[inside], minlength=len(xy)), sparse.coo_matrix(spots.X)
    source, gene = (np.repeat(each, x.data.astype(int)) for each in (x.row, x.col))
    target = (np.cumsum(sizes) - sizes)[source] + rng.integers(sizes[source])
    counts = sparse.csr_matrix(
        (np.ones(len(gene), "f4"), (target, gene)), (len(inside), x.shape[1])
    )
    bins = AnnData(counts, obsm={"spatial": grid[inside]})
    bins.obs["annotation"] = spots.obs["annotation"].array[spot[inside]]
    return bins


CASES = {
    "100,000 simulated cells in layers": lambda: inputs.panel(100_000, rng=21),
    "60,000 simulated cells in nests": lambda: stnb.datasets.simulate(
        60_000, 300, 9, pattern="nests", platform="cells", rng=22
    ),
    "150,000 simulated bins of 20 counts": lambda: inputs.sparse(150_000, 20, rng=23),
    "DLPFC 151673, dealt out to 200,000 bins": lambda: shattered(
        stnb.datasets.dlpfc("151673"), 200_000
    ),
}


def score(adata: AnnData) -> float:
    stnb.tl.domains(adata, adata.obs["annotation"].nunique())
    return stnb.metrics.ari(adata.obs["annotation"], adata.obs["domain"])


if __name__ == "__main__":
    rows = {}
    for name, make in CASES.items():
        adata = make()
        rows[name] = {"ARI, pooled": score(adata)}
        with patch("stnb.domains.bins.bin_size", return_value=1):
            rows[name]["ARI, cell by cell"] = score(adata)
        print(name, rows[name], flush=True)
    pd.DataFrame(rows).T.to_csv(RESULTS / "binning.csv", float_format="%.3f")

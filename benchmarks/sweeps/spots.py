"""What pooling cells into spots does to the ARI of each base method. It takes about six minutes."""

import pandas as pd

import stnb
from benchmarks import inputs
from benchmarks.harness import RESULTS
from stnb.domains.bases import BASES

TISSUES = {
    "simulated cells": inputs.panel,
    "simulated bins": inputs.sparse,
    "STARmap, tiled": inputs.tiled,
}


def scores(name: str, adata, sizes: list[int]) -> list[dict]:
    rows, truth = [], adata.obs["annotation"]
    for method in BASES:
        for size in sizes:
            options = {"cells_per_spot": size}
            stnb.tl.domains(adata, truth.nunique(), method=method, options=options)
            row = {"method": method, "tissue": name, "n": adata.n_obs, **options}
            rows.append(row | {"ari": stnb.metrics.ari(truth, adata.obs["domain"])})
            print(*rows[-1].values(), sep="\t", flush=True)
    return rows


if __name__ == "__main__":
    rows = scores("osmFISH", stnb.datasets.osmfish(), [1, 10])
    for name, make in TISSUES.items():
        rows += scores(name, make(16_000), [1, 10]) + scores(name, make(100_000), [10])
    pd.DataFrame(rows).to_csv(RESULTS / "spots.csv", index=False, float_format="%.3f")

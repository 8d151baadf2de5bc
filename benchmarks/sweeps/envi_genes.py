"""What does ENVI lose by reading only the most telling genes?

Hidden genes are imputed after 10 steps of training, as more steps do not improve imputation. They
are scored against their true rates in a simulation, and against their measurements in STARmap.
"""

from functools import partial
from unittest import mock

import numpy as np
import pandas as pd
from scipy.stats import pearsonr

import stnb
from benchmarks.harness import RESULTS
from stnb.core.genes import shared_genes
from stnb.core.inputs import features
from stnb.niches import envi


def trial(data: str, adata, reference, truth: pd.DataFrame, most: int) -> list[dict]:
    adata, rows = adata[:, ~adata.var_names.isin(truth.columns)].copy(), []
    for n in (most, len(shared_genes(adata.var, reference.var)[0])):
        with mock.patch.object(envi, "telling_genes", partial(envi.telling_genes, most=n)):
            imputed = envi.envi(adata, reference, steps=10).impute(truth.columns)
        r = pearsonr(np.log1p(imputed), truth).statistic
        rows.append({"data": data, "genes": n, "pearson": np.nanmean(r)})
    return rows


if __name__ == "__main__":
    tissue = stnb.datasets.simulate(1000, 18_000, 4, platform="cells", depth=150)
    markers = tissue.var_names[tissue.var["marker_of"].notna()][:100]
    rates = np.log1p(1e4 * tissue.varm["profiles"].loc[markers, tissue.obs["cell_type"]].T)
    rows = trial("simulated", tissue, stnb.datasets.simulate_reference(tissue, 400), rates, 2048)

    cortex, zeisel = stnb.datasets.starmap_visp(1), stnb.datasets.reference("zeisel")
    hidden = cortex.var_names[shared_genes(cortex.var, zeisel.var)[0]][::5]
    rows += trial("STARmap", cortex, zeisel, features(cortex, hidden), 200)
    pd.DataFrame(rows).to_csv(RESULTS / "envi_genes.csv", index=False, float_format="%.4f")

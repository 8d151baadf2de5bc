"""Accuracy of domain methods on every labelled section. Name methods to redo only their rows.

K is the number of label values. No method is given the image, except the bases of EnSDD that use one.
"""

import logging
import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd
from anndata import AnnData
from sklearn.mixture import GaussianMixture

import stnb
from benchmarks.harness import RESULTS
from stnb.core.embeddings import top_eigen
from stnb.core.graphs import row_normalize
from stnb.data.visium import DLPFC_SLICES
from stnb.domains.consensus import ensdd_consensus
from stnb.domains.tissue import tissue_of
from stnb.domains.votes import wide_vote


def sections() -> Iterator[tuple[str, str, AnnData]]:
    data = stnb.datasets
    for name in DLPFC_SLICES[8:]:
        yield "DLPFC, counts", name, data.dlpfc(name)
    for name in DLPFC_SLICES:
        yield "DLPFC, components", name, data.dlpfc(name, components=True)
    yield "Breast cancer", "Block A", data.breast_cancer()
    yield "Anterior brain", "anterior", data.mouse_brain_anterior(components=True)
    for name in ("BZ5", "BZ9", "BZ14"):
        yield "Prefrontal cortex", name, data.starmap_mpfc(name)
    yield "Visual cortex", "1", data.starmap_visp(1)
    yield "osmFISH", "osmFISH", data.osmfish()
    for name in ("A1", "C1", "D1", "F1", "H1"):
        yield "HER2ST", name, data.her2st(name)


def linear_recipe(adata: AnnData, k: int, seed: int) -> np.ndarray:
    """A strong, simple baseline: neighbour covariance, two averagings, nine mixtures, a vote."""
    tissue, rows = tissue_of(adata)
    x = tissue.expression(3000)
    if not isinstance(x, np.ndarray):
        x = x.toarray()
        x /= x.std(axis=0)
    x = x - x.mean(axis=0)
    near = tissue.layout.knn(6)
    x = (
        top_eigen(lambda v: x.T @ ((near + near.T) @ (x @ v.astype(np.float32))), x.shape[1], 20)[
            1
        ].T
        @ x.T
    )
    step = row_normalize(near, self_weight=1)
    x = step @ (step @ x.T)
    maps = [
        GaussianMixture(k, covariance_type="tied", random_state=3 * seed + start).fit_predict(
            x[:, :d]
        )
        for d in (8, 12, 20)
        for start in range(3)
    ]
    labels = np.zeros(adata.n_obs, dtype=int)
    labels[rows] = wide_vote(ensdd_consensus(np.array(maps), k, rng=seed)[0], tissue.layout, 18)
    return labels


def scores(truth: pd.Series, labels: pd.Series | np.ndarray) -> dict[str, float]:
    return {"ari": stnb.metrics.ari(truth, labels), "purity": stnb.metrics.purity(truth, labels)}


def right_by_confidence(obs: pd.DataFrame) -> dict[str, float]:
    """The share of spots that carry their domain's commonest label, in each half by confidence."""
    obs = obs.dropna(subset="annotation").astype({"domain": str, "annotation": str})
    commonest = pd.crosstab(obs["domain"], obs["annotation"]).idxmax(axis=1)
    right = obs["domain"].map(commonest) == obs["annotation"]
    top = obs["domain_confidence"].rank(method="first", pct=True) > 0.5
    return {"right_if_confident": right[top].mean(), "right_otherwise": right[~top].mean()}


def measure(method: str) -> Iterator[dict]:
    for data, section, adata in sections():
        truth = adata.obs["annotation"]
        # EnSDD costs thirty times the rest, so it gets three seeds only on the DLPFC counts.
        for seed in range(1 if method == "ensdd" and data != "DLPFC, counts" else 3):
            row = {
                "data": data,
                "section": section,
                "seed": seed,
            }
            if method == "linear":
                yield (
                    row
                    | {"method": method}
                    | scores(truth, linear_recipe(adata, truth.nunique(), seed))
                )
                continue
            stnb.tl.domains(adata, truth.nunique(), method=method, rng=seed)
            yield (
                row
                | {"method": method}
                | scores(truth, adata.obs["domain"])
                | right_by_confidence(adata.obs)
            )
            for name, labels in adata.obsm["domain_members"].items():
                if name != method:
                    weight = adata.uns["domain"]["members"].loc[name, "weight"]
                    yield (
                        row
                        | {"method": name, "member": True, "weight": weight}
                        | scores(truth, labels)
                    )
        print(method, data, section, flush=True)


if __name__ == "__main__":
    logging.getLogger("stnb").setLevel(logging.ERROR)
    for method in sys.argv[1:] or ["ensemble", "linear", "banksy", "ensdd"]:
        table = pd.DataFrame(measure(method))
        member = table.pop("member").notna() if "member" in table else None
        if method == "ensemble":  # many members: keep their averages only
            members = (
                table[member].groupby(["method", "data"], sort=False)[["ari", "weight"]].mean()
            )
            members.to_csv(RESULTS / "ensemble_members.csv", float_format="%.4f")
            table = table[~member].drop(columns="weight")
        table.to_csv(RESULTS / f"domains_{method}.csv", index=False, float_format="%.4f")

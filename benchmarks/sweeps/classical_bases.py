"""What each departure of the five classical domain methods does to ARI on two DLPFC slices."""

from importlib import import_module
from unittest import mock

import numpy as np
import pandas as pd

import stnb
from benchmarks.harness import RESULTS
from stnb.domains import prepare
from stnb.domains.tissue import tissue_of

VARIANTS = {
    "bayesspace": {
        "200 sweeps": {"sweeps": 200},
        "50,000 sweeps": {"sweeps": 50_000},
        "20 components": {"n_components": 20},
        "no spatial prior": {"gamma": 0},
    },
    "drsc": {"all 5,000 genes": {"n_genes": 5000}, "one round": {"rounds": 1}},
    "banksy": {
        "6 neighbours": {"n_neighbors": 6},
        "λ = 0": {"mixing": 0},
        "λ = 0.8": {"mixing": 0.8},
    },
    "spagcn": {
        "no image": {"image": False},
        "no training": {"epochs": 0},
        "no vote": {"refine": False},
    },
    "stlearn": {"no image": {"weights": "expression"}, "distance alone": {"weights": "distance"}},
}
COUNTS_ONLY = {"50,000 sweeps", "all 5,000 genes"}


def score(method: str, sections: dict, **options: object) -> dict[str, float]:
    """Mean ARI of three seeds on each section, and the mean SD between seeds."""
    run, scores = getattr(import_module(f"stnb.domains.{method}"), method), {}
    for name, (tissue, truth) in sections.items():
        found = [run(tissue, [7], rng=seed, **options)[0] for seed in range(3)]
        scores[name] = [stnb.metrics.ari(truth, labels) for labels in found]
    table = pd.DataFrame(scores)
    return {**table.mean(), "SD": np.mean(table.std())}


if __name__ == "__main__":
    counts, components, rows = {}, {}, {}
    for name in ("151673", "151674"):
        for sections, suffix in ((counts, ""), (components, " components")):
            adata = stnb.datasets.dlpfc(name, components=bool(suffix))
            tissue, kept = tissue_of(adata)
            sections[name + suffix] = tissue, adata.obs["annotation"].iloc[kept]
    for method, variants in VARIANTS.items():
        for variant, options in {"default": {}, **variants}.items():
            sections = counts if variant in COUNTS_ONLY else counts | components
            rows[method, variant] = score(method, sections, **options)
        with mock.patch.object(prepare, "rein_in", lambda x: x):
            rows[method, "outliers left as they are"] = score(method, components)
    table = pd.DataFrame(
        rows.values(), pd.MultiIndex.from_tuples(rows, names=["method", "variant"])
    )
    table.round(3).to_csv(RESULTS / "classical_bases.csv")

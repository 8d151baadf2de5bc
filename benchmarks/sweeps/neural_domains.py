"""Accuracy of the four neural methods on the DLPFC slices that have counts.

The default recipes take a few minutes in all, and the published ones about ten more.
"""

from importlib import import_module

import pandas as pd

import stnb
from benchmarks.harness import RESULTS
from stnb.domains.tissue import tissue_of

SECTIONS = ("151673", "151674", "151675", "151676")
# (method, name of the recipe): (options, number of seeds)
RECIPES = {
    ("graphst", "default"): ({}, 3),
    ("graphst", "exact"): ({"exact": True}, 1),
    ("stagate", "default"): ({}, 3),
    ("stagate", "exact"): ({"exact": True}, 1),
    ("sigra", "default"): ({}, 3),
    ("sigra", "default, no image"): ({"image": False}, 3),
    ("spavae", "default"): ({}, 3),
}


def score(method: str, recipe: str, section: str, seed: int) -> dict:
    adata = stnb.datasets.dlpfc(section)
    tissue, rows = tissue_of(adata)
    find = getattr(import_module(f"stnb.domains.{method}"), method)
    labels = find(tissue, [7], rng=seed, **RECIPES[method, recipe][0])[0]
    ari = stnb.metrics.ari(adata.obs["annotation"].iloc[rows], labels)
    return {"method": method, "recipe": recipe, "section": section, "seed": seed, "ari": ari}


if __name__ == "__main__":
    table = pd.DataFrame(
        score(method, recipe, section, seed)
        for (method, recipe), (_, seeds) in RECIPES.items()
        for section in SECTIONS
        for seed in range(seeds)
    )
    table.to_csv(RESULTS / "neural_domains.csv", index=False, float_format="%.4f")

"""Accuracy of the four neural methods on the DLPFC slices that have counts.

It takes about ten minutes. The published STAGATE is slow, so it gets one slice and one seed.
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
    ("graphst", "exact"): ({"exact": True}, 3),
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
        for section in (SECTIONS[:1] if (method, recipe) == ("stagate", "exact") else SECTIONS)
        for seed in range(seeds)
    )
    table.to_csv(RESULTS / "neural_domains.csv", index=False, float_format="%.4f")

"""Expression from H&E, leaving one patient out: methods × features × losses × targets × seeds.

Downloads ResNet-18. DLPFC is a check on tissue that played no part in choosing the default.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import stnb
from benchmarks.harness import RESULTS
from stnb.core import inputs
from stnb.histology.features import Extractor, scaled_slide
from stnb.histology.problem import Section, choose_target, gene_scores
from stnb.histology.ridge import with_neighbours

CACHE, ENCODER = Path(tempfile.gettempdir(), "stnb-features"), "microsoft/resnet-18"
COHORTS = {
    "her2st": {"A1": "A", "B4": "B", "C2": "C", "C3": "C"},
    "dlpfc": {"151673": "first", "151675": "second"},  # one donor, so sections are left out
}
NAMES = {"gtn": "GTN", "apgtn": "AP-GTN", "asgnn": "asGNN"}


def load(cohort: str, name: str) -> AnnData:
    adata = getattr(stnb.datasets, cohort)(name)
    adata.obs["patient"] = COHORTS[cohort][name]
    slide = scaled_slide(adata, np.arange(adata.n_obs), None)
    for kind in ["stains", "morphological", "convolutional"] if cohort == "her2st" else ["stains"]:
        encoder = ENCODER if kind == "convolutional" else None
        adata.obsm[kind] = np.hstack(Extractor(kind, encoder=encoder, cache=CACHE)(slide))
    adata.obsm["colour"] = adata.obsm["stains"][:, :6]
    return adata


def plain_ridge(train: list, test: list, target: str, key: str, kappa: float) -> list[pd.Series]:
    """Textbook ridge with neighbours, without centring by section. A huge κ gives the mean."""

    def table(adata: AnnData) -> tuple:
        return inputs.counts(adata), adata.var_names

    def design(adata: AnnData) -> np.ndarray:
        x = adata.obsm[key].astype(float)
        return with_neighbours(Section(adata.obsm["spatial"], x, x, x))

    y = choose_target([table(a) for a in train], 250, target)
    x = np.vstack([design(a) for a in train])
    model = make_pipeline(StandardScaler(), Ridge(kappa * len(x)))
    model.fit(x, np.vstack([y(*table(a)) for a in train]))
    return [gene_scores([model.predict(design(a)).round(9)], [y(*table(a))]).mean() for a in test]


def ours(train: list, test: list, target: str, **options) -> list[pd.Series]:
    model = stnb.tl.fit_histology(train, target=target, **options)
    return [model.score(adata).mean() for adata in test]


def designs(cohort: str, target: str) -> Iterator[tuple[str, str, str, int, Callable]]:
    """Method, features, loss, seed, and the function that scores them."""
    yield "training mean", "none", "MSE", 0, partial(plain_ridge, key="colour", kappa=1e20)
    yield "plain ridge", "colour", "MSE", 0, partial(plain_ridge, key="colour", kappa=1)
    yield "ridge", "stains", "MSE", 0, partial(ours, method="ridge", use_rep="stains")
    if cohort == "dlpfc":
        return
    yield "plain ridge", "stains", "MSE", 0, partial(plain_ridge, key="stains", kappa=1)
    yield (
        "plain ridge",
        "convolutional",
        "MSE",
        0,
        partial(plain_ridge, key="convolutional", kappa=10),
    )
    yield (
        "ridge, not centred",
        "stains",
        "MSE",
        0,
        partial(ours, method="ridge", use_rep="stains", center=False),
    )
    for key in ("morphological", "convolutional"):
        yield "ridge", key, "MSE", 0, partial(ours, method="ridge", use_rep=key)
    yield "ridge", "combined", "MSE", 0, partial(ours, method="ridge", encoder=ENCODER, cache=CACHE)
    for seed in range(3):
        run = partial(ours, rng=seed)
        yield "default", "stains", "blend", seed, partial(run, use_rep="stains")
        yield (
            "ST-Net head",
            "convolutional",
            "MSE",
            seed,
            partial(run, method="stnet", use_rep="convolutional"),
        )
        yield (
            "HisToGene, small",
            "pixels",
            "MSE",
            seed,
            partial(run, method="histogene", use_rep="colour"),
        )
        losses = {"MSE": 0, "MSE + r": 1} if target == "published" else {"MSE + r": 1}
        for method, key, loss in product(NAMES, ["morphological", "convolutional"], losses):
            options = {"correlation": losses[loss]}
            yield (
                NAMES[method],
                key,
                loss,
                seed,
                partial(run, method=method, use_rep=key, options=options),
            )


def main() -> None:
    rows = []
    for cohort, patients in COHORTS.items():
        sections = {name: load(cohort, name) for name in patients}
        if cohort == "dlpfc":  # each file is a different subset of the genes
            first, second = (adata.var_names.unique() for adata in sections.values())
            shared = first.intersection(second)
            sections = {n: a[:, a.var_names.isin(shared)].copy() for n, a in sections.items()}
        for target, patient in product(["published", "normalized"], sorted({*patients.values()})):
            held = [name for name in sections if patients[name] == patient]
            train = [adata for name, adata in sections.items() if name not in held]
            for *design, run in designs(cohort, target):
                for name, found in zip(held, run(train, [sections[n] for n in held], target)):
                    rows.append([cohort, target, *design, patient, name, *found])
            print(cohort, target, patient, flush=True)
            columns = [
                "cohort",
                "target",
                "method",
                "features",
                "loss",
                "seed",
                "patient",
                "section",
                "mse",
                "pearson",
            ]
            table = pd.DataFrame(rows, columns=columns)
            table.to_csv(RESULTS / "histology.csv", index=False, float_format="%.4f")


if __name__ == "__main__":
    main()

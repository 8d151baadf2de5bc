"""Expression from H&E.

These methods read a patch of 154 µm under each spot, so a million spots would be a slide of 10 by
10 cm. 4,000 spots are one Visium section, and 100,000 are two whole slides at Visium's spacing, or
a training cohort of 25 sections. The number of genes matters little, as 250 are predicted.
"""

import tempfile

import numpy as np

from stnb import tl

GRID = ["panel:4000", "panel:100000"]
MICRONS = 5  # per pixel, as in Visium's `hires` image


def _as_spots(adata):
    """Stretch the tissue until it has one cell per 100 × 100 µm, and enlarge its picture to match."""
    entry, stretch = adata.uns["spatial"]["simulated"], 100 / 15
    microns = stretch / entry["scalefactors"]["tissue_lowres_scalef"]
    zoom = round(microns / MICRONS)
    entry["images"]["lowres"] = entry["images"]["lowres"].repeat(zoom, 0).repeat(zoom, 1)
    entry["scalefactors"]["tissue_lowres_scalef"] *= zoom
    entry["scalefactors"]["microns_per_pixel"] = stretch
    return entry["images"]["lowres"], microns / zoom


def _model(adata, **options):
    """A model from a strip of the tissue, in which every method has weight."""
    _as_spots(adata)
    strip = adata[np.argsort(adata.obsm["spatial"][:, 0])[:1000]]
    model = tl.fit_histology(strip, options={"epochs": 5}, **options)
    model.validation["weight"] = 1 / len(model.validation)
    return model


def fit_histology(adata):
    """tl.fit_histology"""
    _as_spots(adata)
    return lambda: tl.fit_histology(adata)


def fit_ridge(adata):
    """tl.fit_histology, ridge"""
    _as_spots(adata)
    return lambda: tl.fit_histology(adata, method="ridge")


def score(adata):
    """Histology model: predict and score"""
    model = _model(adata)
    return lambda: model.score(adata)


def histology_domains(adata):
    """tl.histology_domains"""
    model = _model(adata, method="apgtn")
    return lambda: tl.histology_domains(adata, model, 8)


def prototypes(adata):
    """tl.prototypes"""
    model = _model(adata, method="apgtn")
    return lambda: tl.prototypes(adata, model)


def tissue_grid(adata):
    """tl.tissue_grid"""
    image, microns = _as_spots(adata)
    return lambda: tl.tissue_grid(image, microns, spacing=100)


def load_histology(adata):
    """Histology model: save, then tl.load_histology"""
    model = _model(adata)

    def call():
        with tempfile.TemporaryDirectory() as folder:
            model.save(f"{folder}/model.npz")
            tl.load_histology(f"{folder}/model.npz")

    return call

"""COVET, ENVI and their extensions."""

import tempfile

import numpy as np

import stnb
from stnb import tl


def _reference(adata):
    """Simulated cells of the section's types; for real tissue, 1,000 of its own cells."""
    if "profiles" in adata.varm:
        return stnb.datasets.simulate_reference(adata)
    return adata[:1000].copy()


def covet(adata):
    """tl.covet"""
    return lambda: tl.covet(adata)


def _fitted(adata):
    """Store COVET's recipe from a corner of the tissue. Niches are rebuilt for all cells."""
    corner = adata[np.argsort(adata.obsm["spatial"].max(axis=1))[:2000]].copy()
    tl.covet(corner)
    adata.uns["covet"] = corner.uns["covet"]


def niche_distances(adata):
    """tl.niche_distances, one cell to all"""
    _fitted(adata)
    return lambda: tl.niche_distances(adata, 0, np.arange(adata.n_obs))


def niche_drivers(adata):
    """tl.niche_drivers"""
    _fitted(adata)
    return lambda: tl.niche_drivers(adata, adata.obsm["spatial"][:, 1])


def niche_composition(adata):
    """tl.niche_composition"""
    return lambda: tl.niche_composition(adata, "annotation")


def multiscale_niches(adata):
    """tl.multiscale_niches"""
    return lambda: tl.multiscale_niches(adata)


def signalling(adata):
    """tl.signalling, 32 pairs"""
    pairs = list(zip(adata.var_names[:32], adata.var_names[32:64]))
    return lambda: tl.signalling(adata, pairs, "annotation")


def envi(adata):
    """tl.envi"""
    reference = _reference(adata)
    return lambda: tl.envi(adata, reference)


def load_envi(adata):
    """ENVI model: save, tl.load_envi, impute 100 genes, transfer"""
    model = tl.envi(adata, _reference(adata), steps=5)

    def call():
        with tempfile.TemporaryDirectory() as folder:
            model.save(f"{folder}/model.npz")
            again = tl.load_envi(f"{folder}/model.npz")
        return again.impute(adata.var_names[:100]), again.transfer(adata.obsm["spatial"])

    return call

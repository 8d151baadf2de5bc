"""Reading and writing, and a pathologist's regions."""

import json
import tempfile
from pathlib import Path

import numpy as np

import stnb
from stnb.data.writers import write_table

SIMULATED_ONLY = ("table",)

_SCRATCH = tempfile.TemporaryDirectory()
_FOLDER = Path(_SCRATCH.name)


def write_h5ad(adata):
    """write, h5ad"""
    return lambda: stnb.write(adata, _FOLDER / "a.h5ad", overwrite=True)


def write_zarr(adata):
    """write, zarr"""
    return lambda: stnb.write(adata, _FOLDER / "a.zarr", overwrite=True)


def read_h5ad(adata):
    """read, h5ad"""
    write_h5ad(adata)()
    return lambda: stnb.read(_FOLDER / "a.h5ad")


def read_zarr(adata):
    """read, zarr"""
    write_zarr(adata)()
    return lambda: stnb.read(_FOLDER / "a.zarr")


def table(adata):
    """a CSV of proportions"""
    proportions = adata.obsm["true_proportions"].reset_index(names="barcode")
    return lambda: write_table(proportions, _FOLDER / "proportions.csv")


def loupe(adata):
    """tl.add_regions, Loupe"""
    adata.obs[["annotation"]].to_csv(_FOLDER / "regions.csv", index_label="Barcode")
    return lambda: stnb.tl.add_regions(adata, _FOLDER / "regions.csv")


def qupath(adata):
    """tl.add_regions, QuPath (30 outlines of 1,000 points)"""
    rng, span = np.random.default_rng(0), adata.obsm["spatial"].max(axis=0)
    angle, features = np.linspace(0, 2 * np.pi, 1000), []
    for number in range(30):
        radius = rng.uniform(0.05, 0.3) * (1 + 0.2 * np.sin(7 * angle))
        ring = (rng.random(2) + radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]) * span
        geometry = {"type": "Polygon", "coordinates": [ring.tolist()]}
        features.append({"geometry": geometry, "properties": {"name": f"region {number}"}})
    (_FOLDER / "regions.geojson").write_text(json.dumps({"features": features}))
    return lambda: stnb.tl.add_regions(adata, _FOLDER / "regions.geojson")

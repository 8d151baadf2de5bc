"""Deconvolution by each method, imputation on a finer grid, and the scores."""

from collections.abc import Callable

import pandas as pd
from anndata import AnnData

import stnb


def _call(adata: AnnData, **options: str) -> Callable:
    """Simulated tissue has its simulated reference; real tissue has 1,000 of its own cells."""
    if "profiles" in adata.varm:
        cells, key = stnb.datasets.simulate_reference(adata, 400), "cell_type"
    else:
        cells, key = adata[:1000].copy(), "annotation"
    return lambda: stnb.tl.deconvolve(adata, cells, key, **options)


def deconvolve(adata: AnnData) -> Callable:
    """tl.deconvolve"""
    return _call(adata)


def rctd(adata: AnnData) -> Callable:
    """tl.deconvolve, rctd"""
    return _call(adata, method="rctd")


def doublets(adata: AnnData) -> Callable:
    """tl.deconvolve, rctd in doublet mode"""
    return _call(adata, method="rctd", mode="doublet")


def sdeper(adata: AnnData) -> Callable:
    """tl.deconvolve, sdeper"""
    return _call(adata, method="sdeper")


def enhance(adata: AnnData) -> Callable:
    """tl.enhance, 10 genes"""
    adata.obsm["proportions"] = pd.get_dummies(adata.obs["annotation"], dtype=float)
    return lambda: stnb.tl.enhance(adata, adata.var_names[:10])


def proportion_scores(adata: AnnData) -> Callable:
    """metrics.proportion_scores"""
    truth = pd.get_dummies(adata.obs["annotation"], dtype=float)
    estimate = 0.9 * truth + 0.1 / truth.shape[1]
    return lambda: stnb.metrics.proportion_scores(truth, estimate)

"""Quality checks, markers, enrichment, spatial statistics and gene-set activity."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from anndata import AnnData

import stnb


def _sets(adata: AnnData) -> dict[str, pd.Index]:
    """50 random sets, each of a tenth of the genes or 100."""
    rng, size = np.random.default_rng(0), min(100, adata.n_vars // 10)
    return {f"set {i}": adata.var_names[rng.permutation(adata.n_vars)[:size]] for i in range(50)}


def _genes(adata: AnnData) -> pd.Index:
    """Ten abundant genes."""
    return adata.var_names[np.argsort(-np.ravel(adata.X[:4000].sum(axis=0)))[:10]]


def qc(adata: AnnData) -> Callable:
    """tl.qc"""
    return lambda: stnb.tl.qc(adata)


def markers(adata: AnnData) -> Callable:
    """tl.markers"""
    return lambda: stnb.tl.markers(adata, "annotation")


def compare(adata: AnnData) -> Callable:
    """tl.compare, 10 scores"""
    scores = np.random.default_rng(0).normal(size=(adata.n_obs, 10))
    adata.obsm["scores"] = pd.DataFrame(scores, adata.obs_names).add_prefix("score ")
    return lambda: stnb.tl.compare(adata, "scores", "annotation")


def name_domains(adata: AnnData) -> Callable:
    """tl.name_domains, 50 sets"""
    sets = _sets(adata)
    return lambda: stnb.tl.name_domains(adata, "annotation", sets)


def enrich(adata: AnnData) -> Callable:
    """tl.enrich, 50 sets"""
    table, sets = stnb.tl.markers(adata[:4000], "annotation"), _sets(adata)
    return lambda: stnb.tl.enrich(table, sets)


def autocorr(adata: AnnData) -> Callable:
    """tl.autocorr"""
    return lambda: stnb.tl.autocorr(adata)


def hotspots(adata: AnnData) -> Callable:
    """tl.hotspots, 10 genes"""
    genes = _genes(adata)
    return lambda: stnb.tl.hotspots(adata, genes)


def colocalize(adata: AnnData) -> Callable:
    """tl.colocalize, 10 genes"""
    genes = _genes(adata)
    return lambda: stnb.tl.colocalize(adata, genes)


def activity(adata: AnnData) -> Callable:
    """tl.activity, 50 sets"""
    sets = _sets(adata)
    return lambda: stnb.tl.activity(adata, sets)

"""The base methods, EnSDD, and what is done with a finished map."""

import numpy as np

import stnb


def _domains(adata, method):
    return lambda: stnb.tl.domains(adata, adata.obs["annotation"].nunique(), method=method)


def _with_noisy_maps(adata, names):
    """Copies of the annotation, in each of which a fifth of the labels is shuffled."""
    rng, truth = np.random.default_rng(0), adata.obs["annotation"]
    for name in names:
        shuffled = truth.iloc[rng.permutation(adata.n_obs)].array
        adata.obs[name] = truth.where(rng.random(adata.n_obs) > 0.2, shuffled)


def bayesspace(adata):
    """tl.domains, bayesspace"""
    return _domains(adata, "bayesspace")


def drsc(adata):
    """tl.domains, drsc"""
    return _domains(adata, "drsc")


def graphst(adata):
    """tl.domains, graphst"""
    return _domains(adata, "graphst")


def stagate(adata):
    """tl.domains, stagate"""
    return _domains(adata, "stagate")


def spagcn(adata):
    """tl.domains, spagcn"""
    return _domains(adata, "spagcn")


def stlearn(adata):
    """tl.domains, stlearn"""
    return _domains(adata, "stlearn")


def sigra(adata):
    """tl.domains, sigra"""
    return _domains(adata, "sigra")


def spavae(adata):
    """tl.domains, spavae"""
    return _domains(adata, "spavae")


def banksy(adata):
    """tl.domains, banksy"""
    return _domains(adata, "banksy")


def ensdd(adata):
    """tl.domains, ensdd"""
    return _domains(adata, "ensdd")


def consensus(adata):
    """tl.consensus of eight maps"""
    _with_noisy_maps(adata, "abcdefgh")
    return lambda: stnb.tl.consensus(adata, list("abcdefgh"), adata.obs["annotation"].nunique())


def ecotones(adata):
    """tl.ecotones"""
    return lambda: stnb.tl.ecotones(adata, "annotation")


def match_domains(adata):
    """tl.match_domains"""
    _with_noisy_maps(adata, "a")
    return lambda: stnb.tl.match_domains(adata, "a", "annotation")

"""The default ensemble."""

import stnb


def default(adata):
    """tl.domains"""
    return lambda: stnb.tl.domains(adata, adata.obs["annotation"].nunique())


def chosen(adata):
    """tl.domains, number chosen"""
    return lambda: stnb.tl.domains(adata)

"""Whole commands, from reading the file to writing the report, without Python's start."""

import tempfile
from pathlib import Path

import numpy as np

import stnb
from stnb.run.cli import app
from stnb.run.report import report as write_report

SIMULATED_ONLY = ("deconvolve",)

_SCRATCH = tempfile.TemporaryDirectory()
_FOLDER = Path(_SCRATCH.name)


def _command(adata, name, *options):
    """The command reads its own copy, so the survey's is given up."""
    stnb.write(adata, path := _FOLDER / "input.h5ad")
    adata.X = None
    arguments = [name, path, "-o", _FOLDER / "out", "--overwrite", *options]

    def call():
        app(list(map(str, arguments)), standalone_mode=False)
        assert (_FOLDER / "out/report.html").stat().st_size < 3e6  # a file that one can send

    return call


def domains(adata):
    """stnb domains"""
    return _command(adata, "domains", "-k", 8)


def markers(adata):
    """stnb markers"""
    return _command(adata, "markers", "-g", "annotation")


def activity(adata):
    """stnb activity, 50 sets"""
    rng, size = np.random.default_rng(0), min(100, adata.n_vars // 10)
    sets = ([f"set {i}", "", *rng.choice(adata.var_names, size, replace=False)] for i in range(50))
    (path := _FOLDER / "sets.gmt").write_text("\n".join(map("\t".join, sets)))
    return _command(adata, "activity", "--gene-sets", path)


def deconvolve(adata):
    """stnb deconvolve"""
    stnb.write(stnb.datasets.simulate_reference(adata), path := _FOLDER / "cells.h5ad")
    return _command(adata, "deconvolve", "--reference", path)


def niches(adata):
    """stnb niches"""
    return _command(adata, "niches", "-k", 8)


def report(adata):
    """The report"""
    stnb.tl.qc(adata)
    markers = stnb.tl.markers(adata[:4000], "annotation")
    adata.obs["annotation_confidence"] = np.random.default_rng(0).random(adata.n_obs)
    adata.uns["true_proportions"] = {"params": {}, "version": stnb.__version__}
    return lambda: write_report(adata, {"annotation": markers})

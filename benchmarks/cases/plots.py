"""Every plot, drawn and saved as a PNG file at 150 dpi.

A plot's cost does not depend on how good a result is, so results are made in the quickest way:
from the annotation, or fitted on 2,000 cells and repeated for the rest. Cold times include
loading compiled code and fonts, but not the import of matplotlib.
"""

from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from stnb import datasets, pl, tl

SIMULATED_ONLY = (
    "enrichment",
    "hotspots",
    "colocalization",
    "pies",
    "proportions_by_domain",
    "niche_matrix",
    "predictions",
)


def _saved(plot, *arguments, **options):
    def call():
        plot(*arguments, **options)
        plt.gcf().savefig(BytesIO(), dpi=150)
        plt.close()

    plt.switch_backend("agg")
    return call


def _few(adata):
    return adata[:2000].copy()


def _spread(adata, few):
    """Give each cell the results of the nearest cell of `few`."""
    source = KDTree(few.obsm["spatial"]).query(adata.obsm["spatial"])[1]
    for name in few.obs.columns.difference(adata.obs.columns):
        adata.obs[name] = few.obs[name].array[source]
    for name in set(few.obsm) - set(adata.obsm):
        adata.obsm[name] = few.obsm[name].iloc[source].set_axis(adata.obs_names)
    adata.uns |= few.uns
    return adata


def _with_domains(adata, k=8):
    tl.domains(few := _few(adata), k)
    return _spread(adata, few)


def labels(adata):
    """pl.spatial, labels"""
    return _saved(pl.spatial, adata, "annotation")


def gene(adata):
    """pl.spatial, a gene"""
    return _saved(pl.spatial, adata, adata.var_names[0])


def qc(adata):
    """pl.qc"""
    tl.qc(adata)
    return _saved(pl.qc, adata)


def methods(adata):
    """pl.methods"""
    return _saved(pl.methods, _with_domains(adata), truth="annotation")


def weights(adata):
    """pl.weights"""
    return _saved(pl.weights, _with_domains(adata), truth="annotation")


def confidence(adata):
    """pl.confidence"""
    return _saved(pl.confidence, _with_domains(adata))


def choice(adata):
    """pl.choice"""
    return _saved(pl.choice, _with_domains(adata, None))


def sankey(adata):
    """pl.sankey"""
    return _saved(pl.sankey, _with_domains(adata, [4, 8]), ["domain_4", "domain_8", "annotation"])


def dotplot(adata):
    """pl.dotplot"""
    return _saved(pl.dotplot, adata, "annotation", tl.markers(_few(adata), "annotation"))


def enrichment(adata):
    """pl.enrichment"""
    sets = adata.var.groupby("programme", observed=True).groups
    return _saved(pl.enrichment, tl.enrich(tl.markers(_few(adata), "annotation"), sets))


def hotspots(adata):
    """pl.hotspots"""
    tl.hotspots(few := _few(adata), ["T1", "T2", "T3"])
    return _saved(pl.hotspots, _spread(adata, few))


def boxplot(adata):
    """pl.boxplot"""
    return _saved(pl.boxplot, adata, adata.var_names[:3], "annotation")


def colocalization(adata):
    """pl.colocalization"""
    return _saved(pl.colocalization, tl.colocalize(_few(adata), "true_proportions"))


def profile(adata):
    """pl.profile"""
    tl.ecotones(few := _few(adata), "annotation", features=[])
    ecotone = few.obs["ecotone"].mode()[0]
    return _saved(pl.profile, _spread(adata, few), adata.var_names[:3], ecotone=ecotone)


def pies(adata):
    """pl.pies"""
    return _saved(pl.pies, adata, "true_proportions")


def proportions_by_domain(adata):
    """pl.proportions_by_domain"""
    return _saved(pl.proportions_by_domain, adata, "annotation", key="true_proportions")


def niche_matrix(adata):
    """pl.niche_matrix"""
    tl.covet(adata)
    return _saved(pl.niche_matrix, adata, adata.obs["annotation"] == "D1")


def predictions(adata):
    """pl.predictions, at most 100,000 spots"""
    adata = adata[:100_000].copy()  # two whole slides; it predicts every gene of the model
    adata.obsm["X_image"] = adata.obsm["true_proportions"].to_numpy()  # stands in for the patches
    return _saved(
        pl.predictions, adata, tl.fit_histology(_few(adata), method="ridge", use_rep="X_image")
    )


def refined_graph(adata):
    """pl.refined_graph"""
    xy, codes = adata.obsm["spatial"], adata.obs["annotation"].cat.codes.to_numpy()
    i, j = np.repeat(np.arange(len(xy)), 6), KDTree(xy).query(xy, 7)[1][:, 1:].ravel()
    for name, edges in [("kept", codes[i] == codes[j]), ("cut", codes[i] != codes[j])]:
        links = (np.ones(edges.sum(), bool), (i[edges], j[edges]))
        adata.obsp[f"histology_domain_{name}"] = sparse.csr_array(links, (len(xy), len(xy)))
    return _saved(pl.refined_graph, adata)


def prototype_patches(adata):
    """pl.prototype_patches"""
    spots = datasets.simulate(500, 100)  # the plot shows a few patches, whatever the section
    model = tl.fit_histology(spots, method="apgtn", options={"epochs": 2})
    return _saved(pl.prototype_patches, tl.prototypes(spots, model, 4))

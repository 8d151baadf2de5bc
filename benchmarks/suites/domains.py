"""The default ensemble beside pybanksy and CellCharter, and the other methods."""

import tempfile
from pathlib import Path

from benchmarks import harness


def ours(path: str, k: int | list[int] | None, method: str, repeats: int) -> dict:
    import stnb

    adata = stnb.read(path)
    _, times = harness.timed(lambda: stnb.tl.domains(adata, k, method=method), repeats)
    labels = adata.obs[f"domain_{k[1]}" if isinstance(k, list) else "domain"]
    return {**times, "metric": "ARI", "score": stnb.metrics.ari(adata.obs["annotation"], labels)}


def _scored(adata, labels, times: dict) -> dict:
    from sklearn.metrics import adjusted_rand_score

    truth = adata.obs["annotation"].cat.codes.to_numpy()
    score = adjusted_rand_score(truth[truth >= 0], labels[truth >= 0])
    return {**times, "metric": "ARI", "score": score}


def pybanksy(path: str, k: int, repeats: int) -> dict:
    import scanpy as sc
    from banksy.embed_banksy import generate_banksy_matrix
    from banksy.initialize_banksy import initialize_banksy
    from sklearn.decomposition import PCA
    from sklearn.mixture import GaussianMixture

    counts = sc.read_h5ad(path)
    counts.obs[["x", "y"]] = counts.obsm["spatial"]

    def call():
        adata = counts.copy()
        sc.pp.highly_variable_genes(adata, flavor="seurat_v3", n_top_genes=2000)
        sc.pp.normalize_total(adata)
        adata = adata[:, adata.var["highly_variable"]].copy()
        quiet = {f"plt_{plot}": False for plot in ("edge_hist", "nbr_weights", "theta")}
        graphs = initialize_banksy(adata, ("x", "y", "spatial"), 18, max_m=1, **quiet)
        matrix = generate_banksy_matrix(adata, graphs, [0.2], 1, verbose=False)[1]
        scores = PCA(20, random_state=0).fit_transform(matrix.X)
        return GaussianMixture(k, covariance_type="tied", random_state=0).fit_predict(scores)

    return _scored(counts, *harness.timed(call, repeats))


def cellcharter(path: str, k: int, repeats: int) -> dict:
    """Its tutorial's recipe, with principal components in place of the far slower scVI."""
    import cellcharter as cc
    import scanpy as sc
    import squidpy as sq

    counts = sc.read_h5ad(path)

    def call():
        adata = counts.copy()
        sc.pp.normalize_total(adata)
        sc.pp.log1p(adata)
        sc.pp.pca(adata, 10)
        sq.gr.spatial_neighbors(adata, coord_type="generic", delaunay=True)
        cc.gr.remove_long_links(adata)
        cc.gr.aggregate_neighbors(adata, n_layers=3, use_rep="X_pca")
        model = cc.tl.Cluster(
            k, trainer_params={"accelerator": "cpu", "enable_progress_bar": False}
        )
        model.fit(adata)
        return model.predict(adata).codes

    return _scored(counts, *harness.timed(call, repeats))


def run() -> list[dict]:
    import stnb
    from benchmarks import inputs

    rivals = {
        "pybanksy": (
            pybanksy,
            harness.rival_python("banksy", ["pybanksy", "scanpy", "scikit-misc"]),
        ),
        "CellCharter": (cellcharter, harness.rival_python("cellcharter", ["cellcharter"])),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        stnb.write(stnb.datasets.dlpfc("151674"), cortex := str(Path(folder, "dlpfc.h5ad")))
        for data, path, k, repeats in [
            ("DLPFC 151674", cortex, 7, 3),
            ("100,000 simulated cells", inputs.path("panel", 100_000), 8, 1),
            ("100,000 STARmap cells, tiled", inputs.path("tiled", 100_000), 4, 1),
        ]:
            case = {"task": "Default domains", "data": data}
            rows.append(
                case | {"tool": "stnb"} | harness.isolated(ours, path, k, "ensemble", repeats)
            )
            for tool, (rival, python) in rivals.items():
                rows.append(
                    case | {"tool": tool} | harness.isolated(rival, path, k, repeats, python=python)
                )
        path, case = cortex, {"data": "DLPFC 151674", "tool": "stnb"}
        for task, k, method in [
            ("Default domains, K = 5, 7, 10 and 14", [5, 7, 10, 14], "ensemble"),
            ("Default domains, K chosen", None, "ensemble"),
            ("EnSDD, eight bases", 7, "ensdd"),
            ("BayesSpace", 7, "bayesspace"),
            ("DR-SC", 7, "drsc"),
        ]:
            rows.append(case | {"task": task} | harness.isolated(ours, path, k, method, 1))
    return rows

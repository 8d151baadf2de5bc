"""The default ensemble beside pybanksy, the other methods, and the command as a whole process."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import harness


def ours(path: str, k: int | list[int] | None, method: str, repeats: int) -> dict:
    import stnb

    adata = stnb.read(path)
    _, times = harness.timed(lambda: stnb.tl.domains(adata, k, method=method), repeats)
    labels = adata.obs[f"domain_{k[1]}" if isinstance(k, list) else "domain"]
    return {**times, "metric": "ARI", "score": stnb.metrics.ari(adata.obs["annotation"], labels)}


def pybanksy(path: str, k: int, repeats: int) -> dict:
    import scanpy as sc
    from banksy.embed_banksy import generate_banksy_matrix
    from banksy.initialize_banksy import initialize_banksy
    from sklearn.decomposition import PCA
    from sklearn.metrics import adjusted_rand_score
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

    labels, times = harness.timed(call, repeats)
    truth = counts.obs["annotation"].cat.codes.to_numpy()
    score = adjusted_rand_score(truth[truth >= 0], labels[truth >= 0])
    return {**times, "metric": "ARI", "score": score}


def command(*arguments: str) -> dict:
    program = [Path(sys.executable).with_name("stnb"), *arguments]
    _, times = harness.timed(lambda: subprocess.run(program, check=True, capture_output=True))
    return {**times, "note": "whole process, with imports"}


def run() -> list[dict]:
    import stnb

    python = harness.rival_python("banksy", ["pybanksy", "scanpy", "scikit-misc"])
    inputs = {
        "DLPFC 151674": (stnb.datasets.dlpfc("151674"), 7, 3),
        "100,000 simulated cells": (
            stnb.datasets.simulate(100_000, 300, 8, platform="cells", rng=11),
            8,
            1,
        ),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for data, (adata, k, repeats) in inputs.items():
            adata.write_h5ad(path := str(Path(folder, f"{k}.h5ad")))
            case = {"task": "Default domains", "data": data}
            rows.append(
                case | {"tool": "stnb"} | harness.isolated(ours, path, k, "ensemble", repeats)
            )
            rows.append(
                case
                | {"tool": "pybanksy"}
                | harness.isolated(pybanksy, path, k, repeats, python=python)
            )
        path, case = str(Path(folder, "7.h5ad")), {"data": "DLPFC 151674", "tool": "stnb"}
        for task, k, method in [
            ("Default domains, K = 5, 7, 10 and 14", [5, 7, 10, 14], "ensemble"),
            ("Default domains, K chosen", None, "ensemble"),
            ("EnSDD, eight bases", 7, "ensdd"),
            ("BayesSpace", 7, "bayesspace"),
            ("DR-SC", 7, "drsc"),
        ]:
            rows.append(case | {"task": task} | harness.isolated(ours, path, k, method, 1))
        job = command("domains", path, "-k", "7", "-o", f"{folder}/out", "--overwrite")
        rows.append(case | {"task": "`stnb domains`"} | job)
        rows.append({"task": "`stnb --help`", "tool": "stnb"} | command("--help"))
    return rows

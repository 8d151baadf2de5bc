"""Large inputs for the benchmarks. Each is made once, and kept in the temporary folder."""

import tempfile
from pathlib import Path

import anndata
import numpy as np
from anndata import AnnData

import stnb

FOLDER = Path(tempfile.gettempdir(), "stnb-inputs")
DESCRIPTIONS = {
    "panel": "simulated cells, 300 genes",
    "sparse": "simulated bins, 18,000 genes",
    "tiled": "STARmap cells, tiled",
}


def panel(n: int, rng: int = 11) -> AnnData:
    """Scattered single cells in eight layers, in no spatial order."""
    return stnb.datasets.simulate(n, 300, 8, platform="cells", rng=rng)


def sparse(n: int, depth: float = 150, rng: int = 12) -> AnnData:
    """Square bins as shallow as Visium HD's at 8 µm, in no spatial order."""
    adata = stnb.datasets.simulate(n, 18_000, 8, pattern="nests", depth=depth, rng=rng)
    row, column = np.divmod(np.arange(n), int(np.ceil(np.sqrt(n))))
    adata.obsm["spatial"] = 100.0 * np.c_[1 + column, 1 + row]
    del adata.uns["spatial"]
    return adata[np.random.default_rng(rng).permutation(n)].copy()


def tile(section: AnnData, n: int) -> AnnData:
    """Copies of a section, too far apart to touch, as one section of n cells."""
    copies, xy = -(-n // section.n_obs), section.obsm["spatial"]
    places = np.c_[np.divmod(np.arange(copies), int(np.ceil(np.sqrt(copies))))]
    adata = anndata.concat([section] * copies, index_unique="-")
    adata.obsm["spatial"] = (xy + 1.3 * np.ptp(xy, axis=0) * places[:, None]).reshape(-1, 2)
    return adata[:n].copy()


def tiled(n: int) -> AnnData:
    """A real section of prefrontal cortex with four labelled layers, many times over."""
    adata = tile(stnb.datasets.starmap_mpfc("BZ5"), n)
    del adata.obs["sample"]
    return adata


def path(kind: str, n: int) -> str:
    """The file of one of the `DESCRIPTIONS` at this size."""
    if not (file := FOLDER / f"{kind}_{n}.h5ad").exists():
        FOLDER.mkdir(exist_ok=True)
        stnb.write({"panel": panel, "sparse": sparse, "tiled": tiled}[kind](n), file)
    return str(file)

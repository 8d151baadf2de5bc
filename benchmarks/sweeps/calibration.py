"""How often each default test rejects 1,000 simulated nulls at 5%, and finds 100 planted effects."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import ndimage, sparse

import stnb
from benchmarks.harness import RESULTS

NULLS, PLANTED = 1000, 100
NAMES = np.array([f"g{i}" for i in range(NULLS + PLANTED)])
Rows = Iterator[tuple[str, str, str, np.ndarray]]  # family, case, test, p (nulls, then planted)


def places(platform: str, rng: np.random.Generator) -> np.ndarray:
    xy = stnb.datasets.simulate(2500, 1, 1, platform=platform, rng=rng).obsm["spatial"]
    return (xy - xy.min(axis=0)) / np.ptp(xy, axis=0).max()


def section(rate: np.ndarray, xy: np.ndarray, rng: np.random.Generator, **obs) -> AnnData:
    """Poisson counts at varying depth, with one abundant gene that stands for all others."""
    rate = np.c_[rate, np.full(len(xy), 5 * rate.sum(axis=1).mean())]
    counts = rng.poisson(rate * rng.lognormal(0, 0.3, (len(xy), 1)))
    adata = AnnData(sparse.csr_matrix(counts, dtype=np.float32), obs, obsm={"spatial": xy})
    adata.var_names = [f"g{i}" for i in range(rate.shape[1])]
    return adata


def fields(xy: np.ndarray, scale: float, count: int, rng: np.random.Generator) -> np.ndarray:
    """Independent noise, blurred with a Gaussian whose SD is `scale` of the section's width."""
    pad, out = 12, []
    for _ in range(count):
        side = 2 * pad + int(3 / scale) + 2
        field = ndimage.gaussian_filter(rng.normal(size=(side, side)), 3)
        out.append(ndimage.map_coordinates(field, pad + xy.T * 3 / scale, prefilter=False))
    return np.array(out).T * 3 * np.sqrt(4 * np.pi)


def pair_pvalues(adata: AnnData, a: np.ndarray, b: np.ndarray, null: str = "smooth") -> np.ndarray:
    found = []
    for start in range(0, len(a), 100):
        left, right = a[start : start + 100], b[start : start + 100]
        table = stnb.tl.colocalize(adata, left, right, null=null)
        found.append(table["pval"].to_numpy().reshape(len(left), -1).diagonal())
    return np.concatenate(found)


def rare_genes(rng: np.random.Generator) -> Rows:
    for platform in ("spots", "cells"):
        xy = places(platform, rng)
        nest = np.hypot(*(xy - 0.4).T) < 0.13
        for mean in (0.002, 0.005, 0.02, 0.1):
            rate = np.full((len(xy), len(NAMES)), mean)
            rate[nest, NULLS:] += 1
            adata = section(np.c_[rate, rate], xy, rng, nest=nest)
            case = "rare genes", f"{platform}, mean count {mean}"
            table = stnb.tl.markers(adata, "nest", groups=True).set_index("gene")
            yield *case, "markers", table["pval"][NAMES].to_numpy()
            for stat in ("moran", "geary", "getis"):
                yield *case, stat, stnb.tl.autocorr(adata, NAMES, stat=stat)["pval"].to_numpy()
            stnb.tl.hotspots(adata, NAMES)
            local = adata.obsm["hotspots"][[f"{name}:pval" for name in NAMES]].to_numpy()
            cells = rng.choice(np.flatnonzero(nest), len(NAMES))
            yield *case, "hotspots", local[cells, np.arange(len(NAMES))]
            twins = adata.var_names[len(NAMES) : -1].to_numpy()
            yield *case, "colocalize", pair_pvalues(adata, NAMES, twins)


def patient_effects(rng: np.random.Generator) -> Rows:
    for n, paired in [(3, True), (6, True), (6, False), (10, False)]:
        for mean in (0.02, 2):
            patient = np.repeat(np.arange(n), rng.integers(200, 600, n))
            inside = rng.random(len(patient)) < rng.uniform(0.1, 0.5, n)[patient]
            side = (inside if paired else patient % 2).astype(int)
            effects = rng.normal(0, 0.3, (n, 1, len(NAMES))) + rng.normal(
                0, rng.uniform(0.05, 0.4, len(NAMES)), (n, 2, len(NAMES))
            )
            effects[:, 1, NULLS:] += np.log(4)
            rate = mean * rng.lognormal(0, 0.5, len(NAMES)) * np.exp(effects[patient, side])
            rate = np.c_[rate, np.full(len(rate), 5000 * mean)]
            adata = section(rate, rng.random((len(side), 2)), rng, side=side, patient=patient)
            design = f"{n} paired" if paired else f"{n // 2} against {n // 2}"
            case = "patient effects", f"{design}, mean count {mean}"
            for test, key in [("markers", "patient"), ("markers on spots", None)]:
                table = stnb.tl.markers(adata, "side", groups=1, sample_key=key).set_index("gene")
                yield *case, test, table["pval"][NAMES].to_numpy()
            table = stnb.tl.compare(adata, NAMES, "side", groups=1, sample_key="patient")
            yield *case, "compare", table.set_index("feature")["pval"][NAMES].to_numpy()


def smooth_pairs(rng: np.random.Generator) -> Rows:
    for platform in ("spots", "cells"):
        xy = places(platform, rng)
        for scale in (0.02, 0.05, 0.1, 0.2):
            x, y = (fields(xy, scale, len(NAMES), rng) for _ in range(2))
            y[:, NULLS:] = x[:, NULLS:]
            if platform == "spots":
                adata = AnnData(obsm={"spatial": xy})
                noisy = np.c_[x, y] + rng.normal(0, 0.5, (len(xy), 2 * len(NAMES)))
                adata.obs = pd.DataFrame(noisy, adata.obs_names).add_prefix("g")
            else:
                adata = section(2 * np.exp(0.7 * np.c_[x, y]), xy, rng)
            twins = np.array([f"g{len(NAMES) + i}" for i in range(len(NAMES))])
            kind = "scores on spots" if platform == "spots" else "counts in cells"
            case = "smooth pairs", f"{kind}, {scale:.0%} of the width"
            yield *case, "colocalize", pair_pvalues(adata, NAMES, twins)
            yield *case, "colocalize by shuffles", pair_pvalues(adata, NAMES, twins, "shuffle")


def interfaces(rng: np.random.Generator) -> Rows:
    for platform in ("spots", "cells"):
        xy = places(platform, rng)
        depth = (xy[:, [0]] - 0.5 + 0.05 * np.sin(8 * xy[:, [1]])) * 50  # in spots
        share = 1 / (1 + np.exp(depth / 0.7))
        a, b = rng.lognormal(0, 0.7, (2, len(NAMES)))
        a[NULLS:] = b[NULLS:] = 1
        flat = np.ones((len(xy), len(NAMES)))
        grounds = {"two sides mixed": share * a + (1 - share) * b, "no difference": flat}
        for scale in (0.02, 0.05, 0.2):
            pattern = np.exp(0.5 * fields(xy, scale, len(NAMES), rng))
            grounds[f"unrelated patterns, {scale:.0%} of the width"] = pattern
        for name, rate in grounds.items():
            rate[:, NULLS:] *= 1 + 2 * np.exp(-((depth / 1.5) ** 2))
            adata = section(rate, xy, rng, side=depth[:, 0] > 0)
            stnb.tl.ecotones(adata, "side")
            table = adata.uns["ecotone"]["features"].set_index("feature")
            yield "interfaces", f"{platform}, {name}", "ecotones", table["pval"][NAMES].to_numpy()


if __name__ == "__main__":
    rng, rows = np.random.default_rng(0), []
    for family in (rare_genes, patient_effects, smooth_pairs, interfaces):
        for *case, p in family(rng):
            null = p[:NULLS][~np.isnan(p[:NULLS])]
            rows.append([*case, np.mean(null <= 0.05), np.mean(p[NULLS:] <= 0.05)])
    table = pd.DataFrame(rows, columns=["family", "case", "test", "rejected", "found"])
    table.to_csv(RESULTS / "calibration.csv", index=False, float_format="%.3f")

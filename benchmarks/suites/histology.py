"""What asGNN costs, in plain GTN fits, and peak memory with three 92-megapixel images.

Each case loads HER2ST A1, B4, C2 and C3, and fits on all four from images and counts. The unit of
cost leaves out the features, which would otherwise flatter the ratio.
"""

from benchmarks import harness


def fit(method: str) -> dict:
    import numpy as np

    import stnb
    from stnb.histology.features import Extractor, scaled_slide

    sections = [stnb.datasets.her2st(name) for name in ("A1", "B4", "C2", "C3")]
    model, times = harness.timed(lambda: stnb.tl.fit_histology(sections, method=method), 1)
    for adata in sections:
        (adata.obsm["stains"],) = Extractor()(scaled_slide(adata, np.arange(adata.n_obs), None))
    _, alone = harness.timed(
        lambda: stnb.tl.fit_histology(sections, method=method, use_rep="stains"), 0
    )
    score = model.scores["pearson"].mean()
    return {**times, "metric": "validation Pearson", "score": score, "alone": alone["seconds"]}


def run() -> list[dict]:
    found = {method: harness.isolated(fit, method) for method in ("gtn", "auto", "asgnn")}
    unit = found["gtn"]["alone"]
    return [
        {
            "task": "expression from H&E",
            "data": "HER2ST, 4 sections",
            "tool": f"stnb {method}",
            "note": f"training costs {row.pop('alone') / unit:.1f} plain GTN fits",
            **row,
        }
        for method, row in found.items()
    ]

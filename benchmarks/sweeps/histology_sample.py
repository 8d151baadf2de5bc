"""What does a network lose by training on a sample? Eight DLPFC slices train, and three test.

Most of these slices are distributed without counts, so their annotated layers stand in for genes.
"""

import warnings
from dataclasses import replace

import pandas as pd

import stnb
from benchmarks.harness import RESULTS
from stnb.histology.asgnn import fit_full_graph, predict_graph
from stnb.histology.blending import sample_of
from stnb.histology.features import Extractor, fit_scaling
from stnb.histology.problem import Settings, gene_scores
from stnb.histology.sections import components, look, parts_of, scaled

TRAINING = [151507, 151508, 151509, 151669, 151670, 151671, 151673, 151674]
VALIDATION, TEST = [151675], [151510, 151672, 151676]

if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    parts = list(
        parts_of([stnb.datasets.dlpfc(str(n)) for n in TRAINING + VALIDATION + TEST], None)
    )
    blocks, raw, _ = zip(*(look(*part, Extractor(), None, False) for part in parts))
    scaling, settings = fit_scaling(blocks[:8], True, 64), Settings()
    layers = [pd.get_dummies(adata.obs["annotation"].astype(object)) for adata, _, _ in parts]
    targets = [table.reindex(columns=layers[0].columns, fill_value=False) for table in layers]
    sections = [
        replace(components(scaled(section, scaling), scaling), y=(y - y.mean()).to_numpy(float))
        for section, y in zip(raw, targets)
    ]
    rows = []
    for most in (3000, 12_000, 10**6):
        training = sample_of(sections[:8], most)
        weights = fit_full_graph(training, sections[8:9], settings, 0)
        predicted = [predict_graph(weights, section, settings) for section in sections[9:]]
        scores = gene_scores(predicted, [section.y for section in sections[9:]]).mean()
        rows.append({"spots": sum(len(section.xy) for section in training), **scores})
    pd.DataFrame(rows).to_csv(RESULTS / "histology_sample.csv", index=False, float_format="%.4f")

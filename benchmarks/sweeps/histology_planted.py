"""Does asGNN find planted boundaries, and does that help it predict? Simulated mosaics."""

import numpy as np
import pandas as pd

from benchmarks.harness import RESULTS
from stnb.histology.asgnn import fit_asgnn, fit_full_graph, planted, predict_graph, refined
from stnb.histology.problem import Settings, gene_scores
from stnb.histology.refine import cut

METHODS = {
    "GTN": (fit_full_graph, Settings()),
    "AP-GTN": (fit_asgnn, Settings(rounds=1, start="identity")),
    "asGNN, start only": (fit_asgnn, Settings(rounds=1)),
    "asGNN": (fit_asgnn, Settings()),
}


def trial(noise: float, seed: int) -> list[dict]:
    made = planted(11, seed, noise)
    sections, rows = [section for section, _ in made], []
    for method, (fit, settings) in METHODS.items():
        weights = fit(sections[:4], sections[4:6], settings, seed)
        predicted = [predict_graph(weights, section, settings) for section in sections[6:]]
        scores = gene_scores(predicted, [section.y for section in sections[6:]]).mean()
        shares = []
        for section, region in made[6:] if "w" in weights else []:
            dropped = section.graph - refined(section, weights, settings)[1]
            crossing = section.graph - cut(section.graph, region)
            shares.append(dropped.multiply(crossing).sum() / dropped.sum())
        share = np.mean(shares) if shares else np.nan
        rows.append(
            {"noise": noise, "seed": seed, "method": method, **scores, "on_boundary": share}
        )
    return rows


if __name__ == "__main__":
    table = pd.DataFrame([r for noise in (0.15, 0.35) for s in range(3) for r in trial(noise, s)])
    table.to_csv(RESULTS / "histology_planted.csv", index=False, float_format="%.4f")

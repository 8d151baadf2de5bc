"""The README's table, from the tables of benchmarks."""

import pandas as pd

from tools.execute import ROOT

RESULTS = ROOT / "benchmarks/results"


def _accuracy() -> pd.Series:
    """Each method's mean ARI over the data sets, as on the page of benchmarks."""
    names = ("ensemble", "ensdd", "banksy")
    runs = pd.concat(pd.read_csv(RESULTS / f"domains_{name}.csv") for name in names)
    groups = runs.groupby(["method", "data", "section"])["ari"].mean().groupby(["method", "data"])
    table = groups.mean().unstack()
    table["DLPFC, components"] = groups.median().unstack()["DLPFC, components"]
    return table.mean(axis=1)


def headline() -> str:
    table = pd.read_csv(RESULTS / "benchmarks.csv")

    def runs(task: str, data: str, *tools: str) -> str:
        rows = table[(table["task"] == task) & table["data"].str.startswith(data)]
        texts = []
        for tool in tools:
            row = rows[rows["tool"] == tool].iloc[0]
            seconds = row["seconds"]
            time = (
                f"{seconds / 60:.0f} min" if seconds > 100 else f"{seconds:.{int(seconds < 10)}f} s"
            )
            score = f" ({row['score']:.2f})" if row["metric"] in ("ARI", "accuracy") else ""
            texts.append(f"{tool} {time}{score}".removeprefix("stnb "))
        return "; ".join(texts)

    def both(task: str, data: str, *rivals: str) -> tuple[str, str]:
        return runs(task, data, "stnb"), runs(task, data, *rivals)

    ari, peers = _accuracy(), ("CellCharter", "pybanksy")
    rows = {
        "Domains on a Visium section, DLPFC 151674 (ARI)": both("Default domains", "DLPFC", *peers),
        "GraphST on that section (ARI)": both("GraphST", "DLPFC", "GraphST"),
        "Domains on 100,000 simulated cells (ARI)": both("Default domains", "100,000 sim", *peers),
        "Domains on a million simulated cells (ARI)": both("domains", "1,000,000 sim"),
        "Domains: mean ARI over eight labelled data sets": (
            f"{ari['ensemble']:.3f}",
            f"{ari.drop('ensemble').max():.3f} for the best of ten published methods, as implemented here",
        ),
        "Cell types across platforms (accuracy)": both(
            "deconvolution", "STARmap cells, Zeisel", "rctd-py", "FlashDeconv"
        ),
        "Marker genes": both("Wilcoxon markers, 7 groups", "DLPFC", "scanpy"),
        "Niches of 20,000 cells": both("COVET", "20,000", "scenvi"),
    }
    lines = [f"| {name} | {ours} | {others} |" for name, (ours, others) in rows.items()]
    return "\n".join(["| Task, on two cores | stnb | Beside |", "|---|---|---|", *lines])

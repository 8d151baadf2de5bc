"""From 100,000 to a million cells: how time grows, what memory it takes, what accuracy it costs."""

from collections.abc import Callable

from benchmarks import harness

TASKS = ("domains", "autocorr", "markers", "activity", "deconvolve", "covet")
QUICK = ("autocorr", "markers")  # these are repeated at every size


def _call(task: str, adata) -> Callable[[], object]:
    import stnb

    arguments = {
        "domains": lambda: [8],
        "markers": lambda: ["annotation"],
        "activity": lambda: [{f"set {s}": list(adata.var_names[s::20]) for s in range(20)}],
        "deconvolve": lambda: [stnb.datasets.simulate_reference(adata), "cell_type"],
    }.get(task, list)()
    return lambda: getattr(stnb.tl, task)(adata, *arguments)


def _ari(adata) -> float:
    import stnb

    return stnb.metrics.ari(adata.obs["annotation"], adata.obs["domain"])


def warm(task: str, small: str, path: str) -> dict:
    """A call on a small input comes first, so that imports flatter no ratio."""
    import stnb

    _call(task, stnb.read(small))()
    adata = stnb.read(path)
    _, times = harness.timed(_call(task, adata), 3 if adata.n_obs < 200_000 or task in QUICK else 0)
    x = adata.X
    stored = (x.data.nbytes + x.indices.nbytes + x.indptr.nbytes) / 2**20
    return {"seconds": times["seconds"], "input_mb": stored} | (
        {"metric": "ARI", "score": _ari(adata)} if task == "domains" else {}
    )


def tiled(name: str, argument: str | None, components: bool) -> dict:
    import stnb
    from benchmarks import inputs

    options = {"components": True} if components else {}
    section = getattr(stnb.datasets, name)(*filter(None, [argument]), **options)
    k = section.obs["annotation"].nunique()
    adata = inputs.tile(section, 1_000_000)
    stnb.tl.domains(section, k)
    _, times = harness.timed(lambda: stnb.tl.domains(adata, k), 0)
    note = f"the single section scores {_ari(section):.3f}"
    return {"seconds": times["seconds"], "metric": "ARI", "score": _ari(adata), "note": note}


def run() -> list[dict]:
    from benchmarks import inputs

    rows, small = [], inputs.path("panel", 4000)
    for task in TASKS:
        for n in (100_000, 1_000_000):
            row = {"task": task, "data": f"{n:,} simulated cells, 300 genes"}
            rows.append(row | harness.isolated(warm, task, small, inputs.path("panel", n)))
        rows[-1]["note"] = f"{rows[-1]['seconds'] / rows[-2]['seconds']:.1f} times as long"
    row = harness.isolated(warm, "domains", small, inputs.path("sparse", 400_000))
    row["note"] = f"the counts take {row['input_mb']:.0f} MB"
    rows.append(row | {"task": "domains", "data": "400,000 simulated bins, 18,000 genes"})
    for data, source in {
        "osmFISH": ("osmfish", None, False),
        "DLPFC 151674 components": ("dlpfc", "151674", True),
        "STARmap BZ5": ("starmap_mpfc", "BZ5", False),
        "STARmap BZ9": ("starmap_mpfc", "BZ9", False),
    }.items():
        row = {"task": "domains", "data": f"{data}, tiled to 1,000,000"}
        rows.append(row | harness.isolated(tiled, *source))
    return [row | {"tool": "stnb"} for row in rows]

"""Run a notebook, and keep the executed copy under a key that changes with all it depends on."""

import hashlib
import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

ROOT = Path(__file__).parents[1]


def digest(*patterns: str) -> str:
    files = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


def executed_copy(notebook: nbformat.NotebookNode) -> Path:
    text = "".join(cell.source for cell in notebook.cells)
    inputs = digest("stnb/**/*.py", "benchmarks/results/*.csv")
    return ROOT / ".cache/executed" / inputs / f"{hashlib.sha256(text.encode()).hexdigest()}.ipynb"


def execute(notebook: nbformat.NotebookNode, folder: Path) -> CellExecutionError | None:
    """Run the notebook in place from its folder. Return the error that stopped it, if any."""
    environment = os.environ | {
        # numba's own cache misses edits to kernels in other modules
        "NUMBA_CACHE_DIR": str(ROOT / ".cache/numba" / digest("stnb/**/*.py")),
        "STNB_DATA": os.environ.get("STNB_DATA") or str(ROOT / ".cache/data"),
        "TQDM_DISABLE": "1",
        "OMP_WAIT_POLICY": "passive",
    }
    client = NotebookClient(notebook, timeout=900, extra_arguments=["--log-level=ERROR"])
    try:
        client.execute(cwd=str(folder), env=environment)
    except CellExecutionError as error:
        return error
    copy = executed_copy(notebook)
    copy.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, copy)
    return None

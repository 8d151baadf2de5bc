"""Put the benchmarks' headlines in the index notebook, and its text in README.md. `--check` only compares."""

import re
import sys

import nbformat

from tools.execute import ROOT
from tools.headline import headline

if __name__ == "__main__":
    index = nbformat.read(ROOT / "nbs/index.ipynb", 4)
    cells = [cell for cell in index.cells if cell.cell_type == "markdown"]
    before = [cell.source for cell in cells]
    for cell in cells:
        cell.source = re.sub(
            r"(?s)(<!-- headline -->).*(<!-- end -->)", rf"\1\n\n{headline()}\n\n\2", cell.source
        )
    after = [cell.source for cell in cells]
    text = re.sub(
        r"\]\((?!https?:|#)", "](nbs/", "\n\n".join(after) + "\n"
    )  # links are relative to the notebook
    if "--check" not in sys.argv:
        nbformat.write(index, ROOT / "nbs/index.ipynb")
        (ROOT / "README.md").write_text(text, encoding="utf-8")
    elif before != after or (ROOT / "README.md").read_text(encoding="utf-8") != text:
        sys.exit("README.md differs from nbs/index.ipynb or the benchmarks. Run `make readme`.")

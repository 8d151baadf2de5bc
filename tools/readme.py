"""Write README.md from the text of the index notebook. `--check` only compares."""

import re
import sys

import nbformat

from tools.execute import ROOT

if __name__ == "__main__":
    cells = nbformat.read(ROOT / "nbs/index.ipynb", 4).cells
    text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown") + "\n"
    text = re.sub(r"\]\((?!https?:|#)", "](nbs/", text)  # links are relative to the notebook
    if "--check" not in sys.argv:
        (ROOT / "README.md").write_text(text)
    elif (ROOT / "README.md").read_text() != text:
        sys.exit("README.md differs from nbs/index.ipynb. Run `make readme`.")

"""Quarto's filter: a notebook on standard input becomes a page, with its outputs."""

import inspect
import json
import re
import sys
from importlib import import_module
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell, new_raw_cell

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tools.execute import execute, executed_copy

DIRECTIVE = re.compile(r"(?m)^#\| *(default_exp .*|hide|exports?)$\n?")
NAMESPACES = {"tl": (), "pl": (), "metrics": (), "workshop": (), "datasets": ("read", "write")}


def with_outputs(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Stored outputs if there are any, else those of the last test run, else fresh ones."""
    if any(cell.get("outputs") for cell in notebook.cells):
        return notebook
    if (copy := executed_copy(notebook)).exists():
        return nbformat.read(copy, 4)
    if (error := execute(notebook, Path.cwd())) and error.ename != "MissingData":
        raise error
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [each for each in cell.outputs if each.output_type != "error"]
    return notebook


def describe(name: str, function) -> str:
    """A function's signature and numpy-style docstring as Markdown."""
    text = inspect.getdoc(function) or ""
    text = re.sub(r"(?m)^(.+)\n---+$", r"**\1**\n", text)
    text = re.sub(r"(?m)^(\S.*)\n {4}", r"\n\1\n:   ", text)
    text = re.sub(r"(?m)^>>> (.+\n?)+", lambda m: f"```python\n{m[0].rstrip()}\n```\n", text)
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    call = f"{name}{inspect.Signature(bare)}"
    page = function.__module__.removeprefix("stnb.").replace(".", "/")
    return (
        f"## {name.rpartition('.')[2]}\n\n```{{.python .code-overflow-wrap}}\n{call}\n```\n\n"
        f"{text}\n\n[How it works]({page}.ipynb)"
    )


def reference(namespace: str) -> list[str]:
    module, top = import_module(f"stnb.{namespace}"), import_module("stnb")
    entries = [describe(f"stnb.{name}", getattr(top, name)) for name in NAMESPACES[namespace]]
    return entries + [describe(f"stnb.{namespace}.{n}", getattr(module, n)) for n in module.__all__]


def page(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    title, _, summary = notebook.cells[0].source.removeprefix("# ").partition("\n\n> ")
    cells = [new_raw_cell(f"---\ntitle: {json.dumps(title)}\nsubtitle: {json.dumps(summary)}\n---")]
    for cell in notebook.cells[1:]:
        directive = DIRECTIVE.match(cell.source) if cell.cell_type == "code" else None
        kind = directive[1].split() if directive else ["shown"]
        if kind[0] == "default_exp" and kind[1] in NAMESPACES:
            cells += map(new_markdown_cell, reference(kind[1]))
        elif kind[0] in ("shown", "exports"):
            cell.source = DIRECTIVE.sub("", cell.source)
            if cell.cell_type == "code":  # the log is for someone running the cell, not a reader
                cell.outputs = [each for each in cell.outputs if each.get("name") != "stderr"]
                if "# Your answer" in cell.source:  # an exercise of the workshop
                    cell.source = '#| code-fold: true\n#| code-summary: "Solution"\n' + cell.source
                    cell.outputs = []
            cells.append(cell)
    notebook.cells = cells
    return notebook


if __name__ == "__main__":
    print(nbformat.writes(page(with_outputs(nbformat.read(sys.stdin, 4)))))

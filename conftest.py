"""Each notebook is one test. Executed copies are kept, and the site is rendered from them."""

import os

import nbformat
import pytest

from stnb.run.workshop_copies import learner_copy
from tools.execute import execute


def pytest_collect_file(parent, file_path):
    if file_path.suffix == ".ipynb":
        return NotebookFile.from_parent(parent, path=file_path)


class NotebookFile(pytest.File):
    def collect(self):
        yield Notebook.from_parent(self, name=self.path.stem)
        if self.path.match("workshop/[1-9]*"):
            yield Notebook.from_parent(self, name="untouched")  # the learner's copy must run too


class Notebook(pytest.Item):
    def runtest(self):
        notebook = nbformat.read(self.path, 4)
        if self.name == "untouched":
            notebook = nbformat.from_dict(learner_copy(notebook))
        error = execute(notebook, self.path.parent)
        if error and error.ename == "MissingData" and not os.environ.get("STNB_REQUIRE_DATA"):
            pytest.skip(
                f"passed until a cell that lacks something (see `make data`): {error.evalue}"
            )
        if error:
            pytest.fail(str(error), pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name

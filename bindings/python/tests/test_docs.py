import re

import nbclient
import nbformat
import pytest


def test_the_notebook_runs_and_shows_its_answers(root, tmp_path):
    notebook = nbformat.read(root / "docs/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/svg+xml", "text/html"} <= {kind for it in outputs for kind in it.get("data", {})}
    assert (tmp_path / "lesson.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(root, tmp_path, monkeypatch, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert any("assert" in block for block in blocks)
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {"__name__": page})

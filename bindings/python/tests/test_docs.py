import importlib.metadata
import re

import nbclient
import nbformat
import pytest


def test_the_notebook_runs_and_shows_its_answers(root, tmp_path):
    notebook = nbformat.read(root / "docs/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for it in outputs for kind in it.get("data", {})}
    assert {"image/svg+xml", "image/png", "text/html"} <= kinds
    assert (tmp_path / "lesson.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "bindings/python/README.md"])
def test_the_manuals_examples_run(root, tmp_path, monkeypatch, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert any("assert" in block for block in blocks)
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {"__name__": page})


def test_the_packages_description_has_no_relative_link():
    description = importlib.metadata.metadata("laststone")["Description"]
    assert "import laststone" in description
    assert re.findall(r"\]\((?!https://).*?\)", description) == []

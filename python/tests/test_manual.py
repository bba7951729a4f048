"""The examples of the manual."""

import doctest
import runpy
from pathlib import Path

import gardner
import nbformat
from distributed import Client, LocalCluster
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


def test_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python-module.md").read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0))
    assert results.attempted > 0 and results.failed == 0


def test_the_notebook(tmp_path):
    notebook = nbformat.read(ROOT / "examples/python/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", [output["output_type"]])}
    assert kinds == {"text/plain", "text/html", "image/svg+xml", "image/gif", "stream", "error"}


def test_a_search_on_dask_equals_one_search():
    search = runpy.run_path(str(ROOT / "examples/python/soups_on_dask.py"))["search"]
    rule = gardner.rule("B3/S23")
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        with Client(cluster) as client:
            found = search(client, "k_test", range(5, 300), rule, shard=70)
    expected = gardner.soup_search("k_test", range(5, 300), rule=rule)
    assert found == expected and list(found["census"].values()) == list(expected["census"].values())

"""Runs notebooks, and stores in each the values that its cells show, for readers and for nbval to compare.

    python -m tests.stored_outputs notebooks/lesson-2.ipynb

A view is not stored, as it means nothing without its kernel.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

COMPARED = "nbval-check-output"


def store(path):
    notebook = nbformat.read(path, 4)
    place = {"metadata": {"path": str(Path(path).parent)}}
    NotebookClient(notebook, resources=place, record_timing=False, store_widget_state=False).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            if any("application/vnd.jupyter.widget-view+json" in each.get("data", ()) for each in cell.outputs):
                cell.outputs = []
            tags = [tag for tag in cell.metadata.pop("tags", []) if tag != COMPARED] + [COMPARED] * bool(cell.outputs)
            cell.metadata.update({"tags": tags} if tags else {})
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        store(name)

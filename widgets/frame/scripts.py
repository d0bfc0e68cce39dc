"""The browser's halves of the widgets."""

from pathlib import Path


def script(*names: str) -> str:
    """These files of `js/` as one module. A widget's script travels as text, so it cannot import another."""
    folder = Path(__file__).with_name("js")
    return "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in names)

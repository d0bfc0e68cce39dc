"""Scripts and style sheets. Each lies beside its Python. Its name is its path, as in "table/scrubber"."""

from pathlib import Path

WIDGETS = Path(__file__).parents[1]


def script(*names: str) -> str:
    """These scripts as one module. A widget's script travels as text, so it cannot import another."""
    return "\n".join((WIDGETS / f"{name}.js").read_text(encoding="utf-8") for name in names)


def sheet(*names: str) -> str:
    """These style sheets as one."""
    return "".join((WIDGETS / f"{name}.css").read_text(encoding="utf-8") for name in names)

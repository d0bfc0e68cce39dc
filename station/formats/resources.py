"""Where the notebooks and seeds are: in the checkout if there is one, else inside the installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# An editable install also carries a bundled copy, which goes stale, so the checkout comes first.
IN_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").is_file() and (_PACKAGE.parent / "seeds").is_dir()
_ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "_bundled"

NOTEBOOKS = _ROOT / "notebooks"
SEEDS = _ROOT / "seeds"

"""The servers behind `station app` and `station lab`."""

import sys

# jsonschema would spend seconds on this grammar at every start, for a format that no Jupyter schema uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

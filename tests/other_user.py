"""Permissions mean nothing to root, so tests of them run their code as an ordinary user."""

import os
import subprocess
import sys

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions and devices")

# Root becomes "nobody", keeping only the right to read, since Python and pytest's folders may be private.
_READ = "+dac_read_search"
_AS_NOBODY = f"setpriv --reuid=65534 --regid=65534 --clear-groups --inh-caps={_READ} --ambient-caps={_READ}"


def run_unprivileged(code, **settings):
    prefix = _AS_NOBODY.split() if os.geteuid() == 0 else []
    return subprocess.run([*prefix, sys.executable, "-c", code], capture_output=True, text=True, **settings)

"""A Jupyter server extension that makes Voila there look and behave as in `station app`.

`station lab` switches it on, and so does jupyter_config.json, which binder/postBuild installs.
"""

import os
from typing import Any

from station.serve import pages
from station.serve.janitor import Janitor


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: Any) -> None:
    """Runs before any extension loads, so Voila finds these settings."""
    pages.install_template()
    server.config.VoilaConfiguration.update(pages.voila_settings())
    server.tornado_settings = {**server.tornado_settings, **pages.NO_CDN}


def _load_jupyter_server_extension(server: Any) -> None:
    # Kernels inherit these, and widgets.links builds its links from them.
    os.environ["STATION_SERVER_URL"] = server.base_url
    os.environ["STATION_SERVER_ROOT"] = server.root_dir
    server.io_loop.add_callback(Janitor(server.kernel_manager).start)

"""Where a table's parts go: the board on the left and all else on its right, or one column on a small screen."""

from collections.abc import Sequence

import ipywidgets as ipw

from widgets.frame.panel import styled
from widgets.table.face import TableFace

Parts = Sequence[ipw.Widget]


def table_grid(
    face: TableFace,
    refusal: ipw.Widget,
    *,
    above: Parts = (),
    switches: Parts = (),
    more: Parts = (),
    under: Parts = (),
) -> ipw.Box:
    """What to do and what has happened come first. `more` and the odds scroll in the room that is left."""
    now = ipw.VBox([face.prompt, face.moves, styled(refusal, "sl-refusal"), face.standing, face.story])
    scrolling = styled(ipw.VBox([*more, face.odds]), "sl-area-more")
    left = ipw.VBox([face.canvas, styled(ipw.VBox(under), "sl-area-under")])
    right = ipw.VBox([*above, styled(now, "sl-area-now"), styled(ipw.VBox([*switches, scrolling]), "sl-area-rest")])
    return styled(ipw.Box([left, right]), "sl-grid")

"""A slider over the whole game."""

from collections.abc import Callable

import anywidget
import traitlets

from widgets.frame.assets import script
from widgets.frame.panel import Panel


class Scrubber(anywidget.AnyWidget):
    """Speaks only when a person moves it.

    An IntSlider whose `max` grows sends its old value back, which would rewind a game while the bots play.
    """

    _esm = script("table/scrubber")
    place = traitlets.Tuple((0, 0)).tag(sync=True)  # The step, and the last step.

    def __init__(self, panel: Panel, on_step: Callable[[int], object]) -> None:
        super().__init__()
        self.on_msg(panel.guard(lambda _widget, message, _buffers: on_step(min(message["step"], self.place[1]))))

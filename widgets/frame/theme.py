"""The look of a page: the palette's colours, and the style sheets that use them."""

from station.drawing.palette import ACCENT, BAD, FONT, GLOW, GOOD, INK, LINE, MUTED, PAPER, SPACE, WARM, WASH
from widgets.frame.assets import sheet


def style_sheet(*names: str) -> str:
    """A <style> element with the colours, `frame/base.css` and the other named sheets."""
    colours = {"ink": INK, "muted": MUTED, "paper": PAPER, "wash": WASH, "line": LINE, "accent": ACCENT}
    colours |= {"good": GOOD, "bad": BAD, "warm": WARM, "space": SPACE, "glow": GLOW, "font": FONT}
    variables = "".join(f"--sl-{name}:{value};" for name, value in colours.items())
    return f"<style>:root{{{variables}}}{sheet('frame/base', *names)}</style>"

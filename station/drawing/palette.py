"""The colours of boards, charts and pages."""

from zlib import crc32

# Pages and charts. Panels carry their own background, so they read in JupyterLab's dark theme too.
INK = "#1b2340"
MUTED = "#566080"
PAPER = "#ffffff"
WASH = "#f1f4fb"
LINE = "#d3d9ea"
ACCENT = "#3551d1"
GOOD = "#12794f"
BAD = "#c0332b"
WARM = "#b45f06"
SERIES = (ACCENT, "#e07b12", "#14a08a", "#b5478f", "#6d7690", "#8a4fc7")  # Lines and bars, in this order.
PALE = "#b9c3e8"  # Bars that are not the point.
SHADE = "#d3dcff"  # Behind the outcomes of an event.
INTERVAL = "#9aabee"
NARROW = 480  # Pixels. A chart narrower than this is on a phone.

# Boards.
SPACE = "#0e1530"
HULL = "#27345e"
STEEL = "#8394c4"
STARLIGHT = "#eef2ff"
GLOW = "#5ff2d6"

FONT = 'system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'

SEATS = ("#62c8ff", "#ff8fd0", "#c6f06b", "#c3a6ff", "#f8f9ff")
SEAT_LINES = ("#1478c4", "#d12f8d", "#5c8f0a", "#7a4fd6", "#566080")  # The same, dark enough for a chart.

_CANDIES = {
    "yellow": "#f7d138",
    "red": "#e23b3b",
    "green": "#2fa653",
    "blue": "#2f7de1",
    "orange": "#f78a1e",
    "brown": "#86573a",
    "purple": "#8a4fc7",
    "pink": "#f58fbb",
    "white": "#f4f1ea",
    "black": "#30323b",
    "grey": "#9399a6",
    "gray": "#9399a6",
    "tan": "#d2a679",
    "beige": "#e3d3b0",
    "cyan": "#4fd8ec",
    "gold": "#d4a017",
    "indigo": "#4b3fb5",
    "lime": "#a6dd3c",
    "magenta": "#d633b5",
    "maroon": "#8c2439",
    "navy": "#24408f",
    "silver": "#c9ced8",
    "teal": "#12858a",
    "turquoise": "#35cdb8",
    "violet": "#b07cf0",
}
_SPARE = ("#1fa8a0", "#b5478f", "#7d8f2a", "#6d6fd6", "#b9803a", "#55809c")


def is_colour(name: str) -> bool:
    """Does this name have a paint of its own?"""
    return name in _CANDIES


def candy_colour(name: str) -> str:
    """The paint for a candy. "red ball" is red, and a name with no known colour always gets the same spare one."""
    if name.isdecimal():  # So that a die's faces differ.
        return _SPARE[int(name[-6:]) % len(_SPARE)]
    paints = (_CANDIES[word] for word in name.split() if word in _CANDIES)
    return next(paints, _SPARE[crc32(name.encode()) % len(_SPARE)])


def ink_on(paint: str) -> str:
    """Dark or white, whichever reads better on this paint."""
    red, green, blue = bytes.fromhex(paint[1:])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else PAPER

"""TeX as MathML, which browsers typeset with nothing to fetch."""

from html import escape
from xml.etree.ElementTree import tostring


def mathml(tex: str, display: str = "inline") -> str:
    """The formula as HTML, or its TeX as code if it cannot be read."""
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(tex, display=display)
    except Exception:  # Its errors share no base class.
        return f"<code>{escape(tex)}</code>"
    for element in math.iter():
        for link_or_style in ("href", "style"):
            element.attrib.pop(link_or_style, None)
    return tostring(math, encoding="unicode").replace("&amp;#x", "&#x")  # Signs come as references; `<` stays text.

"""A board's words as HTML over its picture, since a browser's Translate reads neither canvas nor SVG."""

import re
from dataclasses import replace
from html import escape

from station.drawing.scene import Label, Scene, Shape

_WORD = re.compile(r"[^\W\d_]{3}")  # Names such as B2, and numbers, stay in the picture.
_SHIFT = {"start": 0, "center": -50, "end": -100}


def _is_words(shape: Shape) -> bool:
    return isinstance(shape, Label) and bool(_WORD.search(shape.text))


def wordless(scene: Scene) -> Scene:
    return replace(scene, shapes=[shape for shape in scene.shapes if not _is_words(shape)])


def words_html(scene: Scene) -> str:
    """To lie over the wordless picture. Screen readers have the position as text instead."""
    spans = "".join(
        f'<span style="left:{each.x / scene.width:.2%};top:{each.y / scene.height:.2%};color:{escape(each.fill)};'
        f"font-size:{100 * each.size / scene.width:.2f}cqw;font-weight:{700 if each.bold else 400};"
        f'transform:translate({_SHIFT[each.align]}%,-50%)">{escape(each.text)}</span> '
        for each in scene.shapes
        if isinstance(each, Label) and _is_words(each)
    )
    return f'<div class="sl-over-board tex2jax_ignore mathjax_ignore" aria-hidden="true">{spans}</div>'


def picture(scene: Scene, about: str) -> str:
    """A still picture with its words. It needs the sheet "games/worded"."""
    return f'<div class="sl-worded">{wordless(scene).to_svg(about)}{words_html(scene)}</div>'

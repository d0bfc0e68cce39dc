"""A scene's words as HTML that lies over its picture, so that they can be selected and a browser can translate them."""

import re
from dataclasses import replace
from html import escape

from station.drawing.lettering import label_width
from station.drawing.scene import Label, Scene, svg_of
from widgets.frame.markup import detail

WORD = re.compile(r"[^\W\d_]{3}|\b(?:no|or|up)\b")  # Numbers, and the initials on a candy, stay drawn.
LONG_FRACTION = re.compile(r"/\d{4}")


def lift_words(scene: Scene) -> tuple[Scene, list[Label], str]:
    """The scene without its words, the labels that were taken out, and their HTML. A paragraph is one piece of text."""
    blocks: list[list[Label]] = []
    for shape in scene.shapes:
        if isinstance(shape, Label):
            if shape.runs_on and blocks:
                blocks[-1].append(shape)
            else:
                blocks.append([shape])
    blocks = [lines for lines in blocks if any(line.before or line.after or WORD.search(line.text) for line in lines)]
    lifted = [line for lines in blocks for line in lines]
    taken = set(map(id, lifted))
    rest = replace(scene, shapes=[shape for shape in scene.shapes if id(shape) not in taken])
    return rest, lifted, "".join(_block(lines, scene) for lines in blocks)


def svg_and_words(scene: Scene, description: str) -> tuple[str, str]:
    """A whole SVG file, with its words marked so that a page can hide them, and the HTML to show in their place."""
    _, lifted, html = lift_words(scene)
    body = "".join(
        f'<g class="words">{svg_of([shape])}</g>' if isinstance(shape, Label) and shape in lifted else svg_of([shape])
        for shape in (*scene.shapes, *scene.frame(1))
    )
    return Scene(scene.width, scene.height, paper=scene.paper).to_svg(description, sized=True, over=body), html


def worded_picture(scene: Scene, description: str) -> str:
    """The scene as HTML, as wide as its place."""
    rest, _, html = lift_words(scene)
    words = f'<div class="sl-lettering mathjax_ignore" aria-hidden="true">{html}</div>'
    return f'<div class="sl-lettered">{rest.to_svg(description)}{words}</div>'


def _block(lines: list[Label], scene: Scene) -> str:
    """Every length is a share of the picture, so the words keep their places at any size."""
    first, width = lines[0], max(map(label_width, lines)) + lines[0].size / 2
    left = first.x - width * {"start": 0, "center": 0.5, "end": 1}[first.align]
    left, right = max(left, 0), min(left + width, scene.width)
    style = (
        f"left:{left / scene.width:.2%};width:{(right - left) / scene.width:.2%};"
        f"top:{(first.y + lines[-1].y) / 2 / scene.height:.2%};--size:{100 * first.size / scene.width:.3f}cqw;"
        f"text-align:{first.align};color:{first.fill};opacity:{first.alpha:g}"
    )
    text = escape("\n".join(line.text for line in lines))
    before = detail(escape(first.before)) if LONG_FRACTION.search(first.before) else escape(first.before)
    after = first.after and detail(f"<small>{escape(first.after)}</small>")
    return f'<div style="{escape(style)}">{before}{f"<b>{text}</b>" if first.bold else text}{after}</div>'

"""The ways to take work away: a file, a resume code and a hand-in link."""

from html import escape

import ipywidgets as ipw

from station.course.work import Work
from station.pages import page_of
from widgets.frame.files import download_link
from widgets.frame.host import host

LONGEST_LINK = 2_000  # Platforms and mail programs cut or refuse links from about here.
_KEPT = '<p class="sl-muted">A browser can erase your work, so keep the file or the code. “My work” opens either.</p>'
_NO_NAME = "<p><b>This work has no name yet.</b> Type yours before you hand it in.</p>"
# The newer clipboard API needs https, which a classroom server does not have.
_COPY = "this.nextSibling.select(); this.textContent = document.execCommand('copy') ? 'Copied' : 'Press Ctrl+C'"


class Saver(ipw.HTML):
    """Offers the work as a file, a resume code and any hand-in link, even with no server. It can show in many places.

    It is plain HTML because an anywidget that is slow to start stops hearing from the kernel, and would go stale.
    """

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-saver")
        self.code = ""

    def offer(self, work: Work) -> None:
        self.code = work.to_code()
        link = host().work_link(page_of(work.definition, work.lesson)[0], self.code)
        self.value = (
            f"<div>{download_link('Download my work', work.filename, work.to_json())}"
            f"{_copier('Resume code', self.code, 'sl-copy-code')}"
            f"{_copier('Hand-in link', link, 'sl-copy-link') if link else ''}</div>"
            f"{_length_warning(link) if link else ''}"
            f"{_NO_NAME if link and not work.name else _KEPT}"
        )


def _copier(label: str, text: str, kind: str) -> str:
    return (
        f'<span class="{kind}"><button class="jupyter-button" onclick="{_COPY}">Copy my {label.lower()}</button>'
        f'<textarea readonly translate="no" rows="1" aria-label="{label}">{escape(text)}</textarea></span>'
    )


def _length_warning(link: str) -> str:
    """It is there even when hidden, so that the browser can show it with no kernel."""
    hidden = " hidden" if len(link) <= LONGEST_LINK else ""
    return (
        f'<p class="sl-long-link" data-limit="{LONGEST_LINK}"{hidden}>'
        f"Your link is over {LONGEST_LINK:,} characters long, so it may get cut. "
        "Press “Download my work”, and hand in the file.</p>"
    )

"""A design that came in a share link, and the banner that offers the way back to it."""

import ipywidgets as ipw

from station.design.draft import Draft
from station.design.sharing import unpack_with_report
from station.errors import StationError
from widgets.frame.panel import Notice, show, styled
from widgets.workbench.bench import Bench
from widgets.workbench.design import Design


class SentDesign(ipw.HBox):
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.sent: tuple[Design, dict[str, int]] | None = None  # With its games and seed.
        words = Notice()
        words.say("This is not the design as it was sent: it has the changes that you made in this browser.", "warn")
        why = "Before the design as it was sent"
        self.as_sent = bench.button("Show it as it was sent", lambda: bench.replacing(why, self._go_back), primary=True)
        super().__init__([words, self.as_sent])
        show(styled(self, "sl-row", "sl-other-rules"), False)

    def open_link(self, link: str) -> None:
        try:
            variant, report = unpack_with_report(link)
            design = Design.read({"values": Draft.of(variant).values, "bots": report.get("bots", [])})
            self._bench.read_settings(report)
        except StationError as error:
            self._bench.notice.say(f"The design in this link could not be opened. {error}", "bad")
            return
        self._bench.history.design = design
        self.sent = self._on_the_bench()

    def follow(self) -> None:
        if self._on_the_bench() == self.sent:
            show(self, False)

    def _on_the_bench(self) -> tuple[Design, dict[str, int]]:
        design = self._bench.history.design
        return Design(design.draft, design.bots), self._bench.settings

    def _go_back(self) -> None:
        if self.sent:
            design, settings = self.sent
            self._bench.history.put(design)
            self._bench.read_settings(settings)

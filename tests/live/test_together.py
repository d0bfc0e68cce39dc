"""The page of shared tables, tied straight to a class."""

import json

import station
from station.course.work import Work
from station.design.sharing import pack
from station.errors import StationError
from station.live import news, requests
from station.live.hand_ins import hear
from station.live.messages import FROM_A_PAGE
from station.live.tables import ClassTables
from tests.examples import complaints, within
from tests.lessons.pages import words
from widgets import SharedTables
from widgets.live.lobby import Lobby
from widgets.live.shared_board import SharedBoard


def page_of(group, name):
    page, who = SharedTables(), group.join(name, name).id

    def send(message):
        try:
            number = requests.at_a_table(group, FROM_A_PAGE.validate_json(json.dumps(message)), who, False, set())
        except StationError as error:
            return page.line.hear({"kind": "refused", "why": str(error)})
        if number:
            page.line.hear({"kind": "table", **news.game(group, group.tables.all[number], who, set())})
        else:
            page.line.hear({"kind": "lobby", "bag": news.class_bag(group), **news.lobby(group, who, set())})

    page.line.send = send
    page.line.hear({"kind": "status", "online": True, "heard": True, **news.status(group, group.roster[who])})
    return page


def test_a_design_is_told_from_its_preset_and_names_stay_text(group, open_at):
    design = station.load("classic").replace(draws=4, players=2)
    open_at(f"http://laptop.test/together.html?variant={pack(design)}")
    page = page_of(group, "<img>")
    assert [label for label, _ in page.lobby.rules.options[:2]] == [
        "Station Escape: Classic, changed",
        "Station Escape: Classic",
    ]
    page.lobby.open_table()
    assert group.tables.all[1].variant == design.replace(name="Classic, changed")
    other = page_of(group, "Ben")
    assert "<img>" in words(other.lobby) and "<img>" not in other.lobby.tables.html + page.board.seats.html


def test_a_refused_move_says_why_and_a_returning_player_finds_their_game(group):
    page = page_of(group, "Ana")
    page.lobby.open_table()
    page.ask("begin", table=1)
    page.board.act("start Z9")
    assert "Z9" in page.board.refusal.text.upper()
    page.board.act("start B1")
    again = page_of(group, "Ana")
    assert again.board.game.moves == ["start B1"] and within(again, SharedBoard) == [again.board]


def test_the_classs_bag_is_offered_in_lesson_6(group):
    group.set(lesson=6)
    for name, counts in (("Ana", "red 30, blue 20"), ("Ben", "red 5, green 40")):
        hear(group, group.join(name, name), "a", 1, Work(lesson=6, kept={"counts": counts}))
    page_of(group, "Cy").lobby.open_table()
    assert group.tables.all[1].variant.bag == {"red": 35, "blue": 20, "green": 40}


def test_with_no_class_the_page_says_so():
    page = SharedTables()
    page.line.hear({"kind": "absent"})
    assert "GitHub Pages has none" in page.about.value and complaints(page) == []
    assert within(page, Lobby | SharedBoard) == []


def test_own_rules_reach_a_shared_table_and_outlast_a_restart(group, open_at):
    cards = [{"name": "Ana's leak", "when": "round_ends", "put": ["gas"]}]
    design = station.load("crew").replace(name="Ours", cards=cards, chambers={"B3": {"launches": False}}, max_rounds=2)
    open_at(f"http://laptop.test/together.html?variant={pack(design)}")
    page = page_of(group, "Ana")
    page.lobby.players.value = 4
    with page.reporting():
        page.lobby.open_table()
    assert "do not work with 4 players" in page.notice.text and not group.tables.all
    page.lobby.players.value = 3
    page.lobby.open_table()
    assert "engineer" in page.board.seats.html
    page.ask("begin", table=1)
    page.board.act("start B1")

    tables, ana = ClassTables(group.file, group.id), group.tables.all[1].record.opener
    assert tables.all[1].variant == design and tables.all[1].game.moves == ["start B1"]
    while not tables.all[1].is_over:
        with tables.changing(1) as table:
            table.step()
    assert "Everyone wins" in tables.results()[0].figures
    tables.leave_out(ana, True)
    assert not any(name in tables.all[1].variant.describe() for name in ("Ours", "Ana", "engineer"))
    tables.leave_out(ana, False)
    assert tables.all[1].variant == design

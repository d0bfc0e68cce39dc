"""A whole game of Beat the odds, with a teacher, a projector and three students, and the server killed in mid-round."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from station.beat.look import plain_points
from station.beat.packs import shipped_packs
from station.beat.scoring import deserved, points
from tests.browser.checks import serious_faults
from tests.browser.relay import Relay
from tests.browser.test_lessons import predict, step
from tests.browser.test_live_class import in_class, room  # noqa: F401

PACK = shipped_packs()[0]


def slide(page, value):
    page.get_by_label("Your guess, as a percentage").fill(str(value))


def guess(page, value):
    slide(page, value)
    expect(page.get_by_text(f"{value}% is in")).to_be_visible()


def go_on(projector, *stages):
    for stage in stages:
        projector.keyboard.press("PageDown")
        expect(projector.locator(".bo-show")).to_have_attribute("data-stage", stage)


@pytest.mark.parametrize("room", ["voila"], indirect=True)
def test_a_whole_game(room):  # noqa: F811
    room.start()
    teacher, projector = room.teacher, room.projector
    teacher.get_by_label("Hold them at").select_option("")
    with Relay(room.server.port) as wifi:
        ana = in_class(room.arrive("Ana", wifi.port, width=390, height=800), "Ana")
        ben = in_class(room.arrive("Ben"), "Ben")
        predict(ben)
        step(ben, "explain")
        ben.get_by_label("Your explanation").fill("Half a thought")

        teacher.get_by_role("button", name="Play Beat the odds").dblclick()
        teacher.get_by_role("button", name=PACK.title).dblclick()
        expect(projector.get_by_text("2 players")).to_be_visible()
        go_on(projector, "guessing")
        expect(ben.get_by_label("Your guess, as a percentage")).to_be_focused()
        for keys, value in (("\n", 50), ("63\n", 63), ("20", 20)):
            ben.keyboard.type(keys)
            expect(ben.get_by_text(f"{value}% is in")).to_be_visible()
        guess(ana, 10)
        teacher.get_by_text("Who is who").click()
        expect(teacher.locator("#who-is-who p").last).to_be_in_viewport()
        assert serious_faults(ana) + serious_faults(projector) + serious_faults(teacher) == []
        wifi.cut()
        slide(ana, 90)
        expect(ana.get_by_text("your 90% is not in yet")).to_be_visible()
        go_on(projector, "guesses")
        wifi.mend()
        expect(ana.get_by_text("Your 90% did not count")).to_be_visible()
        go_on(projector, "draw", "chance")
        outcomes = ["It happened" in projector.locator(".bo-stage").inner_text()]
        go_on(projector, "leaders", "guessing")

        cy = room.arrive("Cy")
        guess(cy, 60)
        guess(ben, 20)
        room.server.kill()
        slide(ana, 70)
        expect(ana.get_by_text("your 70% is not in yet")).to_be_visible()
        room.start_again()
        for page, name, value in ((ana, "Ana", 70), (ben, "Ben", 20), (cy, "Cy", 60)):
            in_class(page, name)
            expect(page.get_by_text(f"{value}% is in")).to_be_visible()
        expect(projector.get_by_text("The server has gone")).to_be_hidden()

        for at in range(1, len(PACK.rounds)):
            if at > 1:
                go_on(projector, "leaders", "guessing")
                guess(ana, 70), guess(ben, 20), guess(cy, 60)
            go_on(projector, "guesses", "draw", "chance")
            outcomes.append("It happened" in projector.locator(".bo-stage").inner_text())
        go_on(projector, "podium", "luck")
        for page, first, later in ((ana, 10, 70), (ben, 20, 20), (cy, 50, 60)):
            said = [first, *[later] * (len(outcomes) - 1)]
            won = sum(map(points, said, outcomes), Fraction(0))
            fair = sum(map(deserved, said, (each.situation.chance for each in PACK.rounds)), Fraction(0))
            expect(page.get_by_role("heading", name="You scored")).to_have_text(
                f"You scored {plain_points(won)} points"
            )
            expect(page.locator(".bo-player dd").first).to_have_text(plain_points(fair))
        go_on(projector, "calibration")
        projector.get_by_role("button", name="Back to the lesson").click()
        expect(ben.get_by_role("dialog")).to_have_count(0)
        expect(ben.get_by_label("Your explanation")).to_have_value("Half a thought")
        expect(projector.get_by_role("heading", name="Join 7B")).to_be_visible()
        ana.context.close()
    assert "Uncaught exception" not in room.server.log

from playwright.sync_api import expect

from tests.browser.boards import shown


def test_the_dots_under_the_pawns_show_only_when_asked_for(visit):
    page = visit("play-circle")
    page.get_by_label("Rules").select_option("Real doubt")
    page.get_by_role("button", name="Quick set-up").click()
    page.get_by_role("button", name="Quick set-up").wait_for(state="hidden")
    odds = shown(page, ".sl-odds")
    expect(odds).to_contain_text("A space picked at random")
    expect(odds.locator("table, .sl-known")).to_have_count(0)
    page.get_by_label("Work out the dots").check()
    expect(odds.locator("tbody tr")).to_have_count(18)

"""A 320 px phone, with its text as it comes and turned up by half."""

from tests.builders import Night
from tests.tables.site import fill

LINES = """(part) => {
  const words = document.createRange();
  words.selectNodeContents(part);
  return new Set([...words.getClientRects()].map((box) => Math.round(box.top))).size;
}"""
IS_ON_TOP = """(key) => {
  const { left, top, width } = key.getBoundingClientRect();
  return key.contains(document.elementFromPoint(left + width / 2, top + 8));
}"""


def test_names_stay_whole_and_the_score_covers_no_key(phone):
    fill(Night())
    player = phone()
    page = player.page
    page.set_viewport_size({"width": 320, "height": 480})
    player.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})

    player.open("/")
    assert page.locator(".standings .team span", has_text="Plough").evaluate(LINES) == 1

    player.open("/score/new/block-to-100/")
    player.tap("Start")
    player.tap("Player 1")
    assert page.get_by_role("heading", name="Pips left").evaluate(LINES) <= 2
    cancel = page.get_by_role("link", name="Cancel")
    cancel.evaluate("(key) => scrollBy(0, key.getBoundingClientRect().top)")
    assert cancel.bounding_box()["y"] < page.locator(".scoreboard").bounding_box()["height"]
    assert cancel.evaluate(IS_ON_TOP)


def test_the_longest_name_of_a_game_stays_whole(phone):
    player = phone()
    player.page.set_viewport_size({"width": 320, "height": 480})
    player.open("/score/")
    assert player.page.get_by_text("Concentration").evaluate(LINES) == 1

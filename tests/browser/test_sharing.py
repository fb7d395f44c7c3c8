from league.seasons.presets import PRESETS
from tests.tables.leagues import Letters


def test_an_open_round_up_and_embedded_table_bring_in_a_result(phone):
    league = Letters("ABCD", PRESETS["fives-close-loss"].rulebook)
    league.play("AB54")
    reader, website = phone(clock=True), phone(clock=True)
    reader.open(f"{league.address}round-up/")
    website.open("/embed/letters/")
    league.play("CD90")

    reader.waits_for_news()
    reader.page.wait_for_selector("#round-up:has-text('C 9, D 0')")
    reader.tap("Copy")
    reader.sees("Copied")

    website.waits_for_news()
    website.page.wait_for_selector("tbody tr:first-child[data-team=c]")
    assert website.texts("td.points") == ["3", "3", "1", "0"]
    assert website.context.cookies() == []

"""The share page, the embedded table, and cups in the feeds."""

from tests.builders import words
from tests.tables.sharing.leagues import (
    address,
    singles_cup,
)


def test_a_cup_of_players_is_shared_but_is_no_division(client, night):
    tie = singles_cup(night)
    assert str(tie) in client.get(address(night, "season-calendar")).text
    assert (
        f"SINGLES CUP\nAnn Ash won.\n\nResults, Semi-final, Tue 7 Oct\n{tie.home} "
        in client.get(address(night, "round-up")).text
    )
    first = client.get(address(night, "api-matches")).json()["matches"][0]
    assert (first["competition"]["kind"], first["home"]["slug"]) == ("cup", None)
    assert tie.home.name in client.get(address(night, "download-csv", "cups")).text
    assert tie.home.name not in client.get(address(night, "download-csv", "results")).text


def test_the_embedded_table_is_the_sites_own_and_its_links_leave_the_frame(client, night):
    night.result("Swan", "Plough", darts=(4, 1), doms=(2, 2))
    response = client.get("/embed/test-league/")
    assert "1 Swan 1 1 0 0 6 3 2 1 3 W" in words(response)
    assert '<base target="_blank">' in response.text


def test_the_code_for_a_website_keeps_the_leagues_name_as_text(client, night):
    night.league.name = '"><script>'
    night.league.save()
    page = client.get(address(night, "share")).text
    assert "&lt;iframe src=&quot;http://testserver/embed/test-league/&quot;" in page
    assert "title=&quot;&amp;quot;&amp;gt;&amp;lt;script&amp;gt; table&quot;" in page

"""The table that another site embeds, and the code that it is given."""

from tests.builders import signed_in, words
from tests.tables.sharing.leagues import (
    address,
)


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


def test_the_embedded_table_is_the_same_whoever_is_signed_in(client, night):
    theirs = signed_in(night.secretary).get("/embed/test-league/")
    assert theirs["ETag"] == client.get("/embed/test-league/")["ETag"]
    assert "Cookie" not in theirs["Vary"]

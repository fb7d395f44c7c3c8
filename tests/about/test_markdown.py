import pytest
from bs4 import BeautifulSoup

from league.about.markdown import formatted


def soup(text):
    return BeautifulSoup(formatted(text).html, "html.parser")


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[tap](javascript:alert(1))",
        "[tap](JaVaScRiPt&#58;alert(1))",
        "[tap](data:text/html,x)",
        "[tap](//example.org)",
        "<javascript:alert(1)>",
    ],
)
def test_typed_tags_and_unsafe_links_stay_text(typed):
    page = soup(typed)
    assert [tag.name for tag in page.find_all()] == ["p"]
    assert page.text.strip() == typed


def test_a_picture_from_elsewhere_is_never_loaded():
    assert soup("![us](https://example.org/us.png)").find("img") is None


def test_safe_links_work_however_they_are_typed():
    page = soup("[a](www.example.org) [b](/score/) www.example.com, me@example.org <b>")
    assert [
        link["href"].removeprefix("http://").removeprefix("https://") for link in page("a")
    ] == [
        "www.example.org",
        "/score/",
        "www.example.com",
        "mailto:me@example.org",
    ]
    assert page.text.strip().endswith("<b>")


def test_a_pasted_rule_book_keeps_its_numbers_and_lines_and_gets_contents():
    text = "## A\n1. One\n4. Four\n## B\n    Indented\nNext\n### Small\n## C\n## *D*"
    page = soup(text)
    assert [item["value"] for item in page("li")] == ["1", "4"]
    assert page.find("pre") is None
    assert len(page("br")) == 1
    assert [each.name for each in page(["h1", "h2", "h3"])] == ["h2", "h2", "h3", "h2", "h2"]
    assert [page.find(id=h.anchor).text for h in formatted(text).contents] == [*"ABCD"]

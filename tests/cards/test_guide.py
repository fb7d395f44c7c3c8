import re
from pathlib import Path

from django.utils.html import strip_tags

from tests.builders import signed_in

GUIDE = "/cards/guide/"
MANUAL = Path(__file__).parents[2] / "docs" / "captain.md"


def test_the_manual_says_what_the_page_says(client, db):
    page = re.search(r"<article.*</article>", client.get(GUIDE).text, re.DOTALL)[0]
    manual = MANUAL.read_text(encoding="utf-8").split("\n---\n")[0]
    assert re.findall("[A-Za-z]+", manual) == re.findall("[A-Za-z]+", strip_tags(page))


def test_a_captain_finds_the_guide_from_the_card(night):
    assert GUIDE in signed_in(night.home_captain).get(night.card.get_absolute_url()).text

"""Turns a page's Markdown into HTML that holds no typed tag, no picture and no unsafe link."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import urlize
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

SAFE_LINK = re.compile(r"(https?://|mailto:|tel:|#|/(?![/\\]))", re.IGNORECASE)
HEADINGS_FOR_CONTENTS = 4


class Heading(NamedTuple):
    anchor: str
    words: str


class Formatted(NamedTuple):
    html: SafeString
    contents: list[Heading]  # empty for a short page
    summary: str  # the first paragraph, as plain words


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(f"https://{url}" if url.startswith("www.") else url)

    def validateLink(self, url: str) -> bool:
        return bool(SAFE_LINK.match(url))


# Only these. Text pasted from a document is often indented, which would otherwise be code.
_markdown = _Markdown("zero", {"html": False, "breaks": True}).enable(
    ["heading", "list", "blockquote", "hr", "emphasis", "link", "autolink", "newline", "escape"]
)


def formatted(text: str) -> Formatted:
    tokens = _markdown.parse(text)
    headings = _fit_headings(tokens)
    summary = next((_words(b) for a, b in pairwise(tokens) if a.type == "paragraph_open"), "")
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # rule 7 stays rule 7, even if there is no rule 6
        _link_addresses(token.children or [])
    html = mark_safe(_markdown.renderer.render(tokens, _markdown.options, {}))
    return Formatted(html, headings if len(headings) >= HEADINGS_FOR_CONTENTS else [], summary)


def _fit_headings(tokens: Sequence[Token]) -> list[Heading]:
    """Put the headings under the page's title, and return those of the top level."""
    top = min((token.tag for token in tokens if token.type == "heading_open"), default="")
    found: list[Heading] = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == top:
            found.append(Heading(f"part-{len(found) + 1}", _words(tokens[index + 1])))
            token.attrSet("id", found[-1].anchor)
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h2" if token.tag == top else "h3"
    return found


def _link_addresses(inline: Sequence[Token]) -> None:
    """Make links of addresses that were simply typed, as a notice does."""
    depth = 0
    for token in inline:
        depth += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type == "text" and not depth:
            token.type, token.content = "html_inline", urlize(token.content, autoescape=True)


def _words(inline: Token) -> str:
    parts = (" " if each.type.endswith("break") else each.content for each in inline.children or [])
    return "".join(parts)

"""Draws a table as a picture, for a chat or a link's preview."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from league.tables.standings import Row, Standings

# Pillow's own font has no accents, and a server may have no others.
FONTS = Path(__file__).parent / "fonts"
BAIZE, BRASS, IVORY, STRIPE = "#12402b", "#e2b552", "#fffcf2", "#f5efdc"
INK, QUIET = "#1c211d", "#565b50"
WIDTH, MARGIN, TEAM_AT, COLUMN = 1080, 40, 116, 76
SHORTEST = 566  # a preview crops anything wider than 1.91 to 1
MOST_PARTS = 3
BADGE, LARGE_BADGE = 132, 260


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"OpenSans-{'Bold' if bold else 'Regular'}.ttf", size)


def wrap(text: str, face: ImageFont.FreeTypeFont, width: int) -> list[str]:
    """Lines that fit, broken between words or, if one is too long, inside it."""
    text = " ".join(text.split())
    if face.getlength(text) <= width:
        return [text]
    lines = [""]
    for letter in text:
        line = lines.pop() + letter
        if face.getlength(line.rstrip()) <= width:
            lines.append(line)
        else:
            full, _, rest = line.rpartition(" ")
            lines += [full, rest] if full else [line[:-1], letter]
    return [line.strip() for line in lines]


def draw_table(
    table: Standings | None, title: str, dateline: str, badge: bytes | None = None
) -> bytes:
    """A table as a picture. Before a season has a division, it is only a heading."""
    bands = [
        _heading(title, dateline, badge),
        _band(6, BRASS),
        *(_table_bands(table) if table else ()),
        _band(20, IVORY),
    ]
    picture, top = _band(max(sum(band.height for band in bands), SHORTEST), IVORY), 0
    for band in bands:
        picture.paste(band, (0, top))
        top += band.height
    return _as_png(picture)


def draw_banner(title: str, badge: bytes | None) -> bytes:
    """The league's name under its badge. A chat that shows a square keeps the middle."""
    picture, face = _band(SHORTEST, BAIZE), font(52 if len(title) < 50 else 40, bold=True)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((16, 16, WIDTH - 17, SHORTEST - 17), 28, outline=BRASS, width=6)
    lines = wrap(title, face, WIDTH - 4 * MARGIN)
    above = LARGE_BADGE + 24 if badge else 0
    top = (SHORTEST - above - _depth(lines, face)) // 2
    if badge:
        picture.paste(_emblem(badge, LARGE_BADGE), ((WIDTH - LARGE_BADGE) // 2, top))
    for number, line in enumerate(lines):
        at = (WIDTH // 2, top + above + _depth(lines[:number], face))
        pen.text(at, line, IVORY, face, anchor="ma")
    return _as_png(picture)


def _heading(title: str, dateline: str, badge: bytes | None) -> Image.Image:
    left = MARGIN + (BADGE + 24 if badge else 0)
    large, small = font(48, bold=True), font(30)
    first, second = (
        wrap(text, face, WIDTH - MARGIN - left)
        for text, face in ((title, large), (dateline, small))
    )
    band = _band(60 + _depth(first, large) + _depth(second, small), BAIZE)
    pen = ImageDraw.Draw(band)
    _write(pen, first, large, IVORY, left, 30)
    _write(pen, second, small, BRASS, left, 30 + _depth(first, large))
    if badge:
        band.paste(_emblem(badge, BADGE), (MARGIN, (band.height - BADGE) // 2))
    return band


def _emblem(badge: bytes, edge: int) -> Image.Image:
    """On a white tile, since a dark badge would be lost on the baize."""
    tile, rim = Image.new("RGB", (edge, edge), BAIZE), edge // 20
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, edge - 1, edge - 1), edge // 8, "white")
    with Image.open(io.BytesIO(badge), formats=["PNG"]) as stored:
        small = stored.convert("RGBA").resize((edge - 2 * rim, edge - 2 * rim))
    tile.paste(small, (rim, rim), small)
    return tile


def _as_png(picture: Image.Image) -> bytes:
    # WhatsApp drops a preview over 300 kB, and a palette keeps a long table well under that.
    png = io.BytesIO()
    picture.quantize(128, Image.Quantize.MAXCOVERAGE).save(png, "PNG")
    return png.getvalue()


def _table_bands(table: Standings) -> Iterator[Image.Image]:
    heading = f"{table.division}: {table.table.name}"
    yield _paragraph(heading, font(36, bold=True), INK, IVORY, above=20)
    columns = [_figures(table, row) for row in table.rows]
    if not columns:
        return
    small = font(24, bold=True)
    labels = [label for label, _ in columns[0]]
    widths = [max(COLUMN, round(small.getlength(label)) + 24) for label in labels]
    yield _row("", "Team", labels, widths, IVORY, heading=True)
    for number, (row, figures) in enumerate(zip(table.rows, columns, strict=True)):
        position = f"{row.position}{'=' * row.shared}"
        cells = [str(figure) for _, figure in figures]
        yield _row(position, row.entrant.name, cells, widths, (STRIPE, IVORY)[number % 2])
    for note in table.notes:
        yield _paragraph(note, font(24), QUIET, IVORY, above=10)


def _figures(table: Standings, row: Row) -> list[tuple[str, int]]:
    record = row.record
    if 0 < len(table.parts) <= MOST_PARTS:
        names = [wrap(part.name, font(24), 110)[0] for part in table.parts]
        middle = list(zip(names, row.part_points, strict=True))
    else:
        middle = [("W", record.won), ("D", record.drawn), ("L", record.lost)]
    games = [("F", record.games_for), ("A", record.games_against)]
    return [("P", record.played), *middle, *games, ("Pts", record.points)]


def _row(
    position: str,
    team: str,
    cells: Sequence[str],
    widths: Sequence[int],
    paper: str,
    *,
    heading: bool = False,
) -> Image.Image:
    size, ink = (24, QUIET) if heading else (32, INK)
    plain, bold = font(size, bold=heading), font(size, bold=True)
    left = WIDTH - MARGIN - sum(widths)
    lines = wrap(team, bold, left - TEAM_AT)
    face = bold if len(lines) < 3 else font(24, bold=True)
    lines = wrap(team, face, left - TEAM_AT)
    band = _band(_depth(lines, face) + 24, paper)
    pen, middle = ImageDraw.Draw(band), band.height // 2
    pen.text((MARGIN, middle), position, QUIET, plain, anchor="lm")
    _write(pen, lines, face, ink, TEAM_AT, 12)
    for cell, width, each in zip(cells, widths, [*[plain] * (len(cells) - 1), bold], strict=True):
        left += width
        pen.text((left, middle), cell, ink, each, anchor="rm")
    return band


def _paragraph(
    text: str, face: ImageFont.FreeTypeFont, ink: str, paper: str, above: int
) -> Image.Image:
    lines = wrap(text, face, WIDTH - 2 * MARGIN)
    band = _band(above + _depth(lines, face), paper)
    _write(ImageDraw.Draw(band), lines, face, ink, MARGIN, above)
    return band


def _write(
    pen: ImageDraw.ImageDraw,
    lines: Sequence[str],
    face: ImageFont.FreeTypeFont,
    ink: str,
    left: int,
    top: int,
) -> None:
    for number, line in enumerate(lines):
        pen.text((left, top + _depth(lines[:number], face)), line, ink, face)


def _depth(lines: Sequence[str], face: ImageFont.FreeTypeFont) -> int:
    return len(lines) * sum(face.getmetrics())


def _band(height: int, paper: str) -> Image.Image:
    return Image.new("RGB", (WIDTH, height), paper)

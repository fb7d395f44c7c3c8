"""Small sheets for tests, and reading them with no database."""

import datetime as dt
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest

from league.sheets.findings import Choices
from league.sheets.parse import reading
from league.sheets.parse.files import File
from league.sheets.parse.rows import Context

ONE_SCORE = "date,home,away,score"
TWO_SCORES = "date,home,away,darts,doms"


def sheet(*rows, header=ONE_SCORE):
    return "\n".join([header, *rows]) + "\n"


BY_GAME = "Home,Away,Game,Home player,Away player,Winner,Legs"
# Darts 3-2, doms 1-3.
GAMES = [
    "Red Lion A,Crown B,1,Ann Ash,Eve Elm,,2-1",
    ",,2,B. Beech,Fred,,2-0",
    ",,3,Cedar,Gail G,A,",
    ",,4,Des Damson,Hal Holly,Crown B,1-2",
    ",,5,Ann Ash & Bob Beech,Eve Elm / Ian Ivy,home,",
    ",,6,Ann Ash,Eve Elm,Ann Ash,",
    ",,7,Bob Beech,Fred Fir,,54-61",
    ",,8,Cath Cedar,Gail Gorse,away,",
    ",,9,Ann Ash and Des Damson,Hal Holly + I Ivy,away,",
]
CARD = sheet(*GAMES, header=BY_GAME)


def tonight(darts, doms="1-3"):
    return sheet(f"Red Lion A,Crown B,{darts},{doms}", header="home,away,darts,doms")


def reading_of(content, context=None, choices=None):
    data = content if isinstance(content, bytes) else content.encode()
    return reading.read(File("results.csv", data), context or Context(), choices or Choices())


def blocks_of(content, context=None, choices=None):
    return reading_of(content, context, choices).blocks


def read(content, season=""):
    """The good rows, and the findings."""
    found = reading_of(content, Context(season))
    return found.matches, found.findings


def open_questions(findings):
    return [asked.question for asked in findings.asked.values() if asked.answer is None]


def xlsx(tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    return saved(book)


def xls(tabs):
    xlwt = pytest.importorskip("xlwt")
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in tabs.items():
        tab = book.add_sheet(name)
        for line, row in enumerate(rows):
            for column, value in enumerate(row):
                tab.write(line, column, value, *[as_date] * isinstance(value, dt.date))
    return saved(book)


def ods(tabs):
    def cell(value):
        if isinstance(value, dt.date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value or '')}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    def table(name, rows):
        cells = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(cells)}</table:table>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    body = f"<office:spreadsheet>{''.join(map(table, tabs, tabs.values()))}</office:spreadsheet>"
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{body}</office:body>"
            "</office:document-content>",
        )
    return stream.getvalue()


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()

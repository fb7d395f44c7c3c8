"""Templates keep the order of features that `lint-imports` holds the Python to."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / "templates"
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
[FROM_THE_TOP] = (
    each["layers"] for each in CONTRACTS["contracts"] if each.get("containers") == ["league"]
)
LIBRARIES = {file.stem: file.parts[-3] for file in ROOT.glob("league/*/templatetags/*.py")}
TEMPLATE_NAME = re.compile(r"""["']([\w/{}-]+\.html)""")


def feature_of(template):
    """The pages at the top, such as base.html, are for every feature to use."""
    return template.split("/")[0] if "/" in template else "common"


def used_from_above(feature, text):
    """The templates and tag libraries that this text names, of features above its own."""
    loaded = " ".join(re.findall(r"{%\s*load (.*?)%}", text)).split()
    used = {name: feature_of(name) for name in TEMPLATE_NAME.findall(text)}
    used |= {name: LIBRARIES[name] for name in loaded if name in LIBRARIES}
    above = FROM_THE_TOP[: FROM_THE_TOP.index(feature)]
    return [name for name, owner in used.items() if owner in above]


def test_no_template_extends_includes_or_loads_from_a_feature_above_its_own():
    names = [file.relative_to(TEMPLATES).as_posix() for file in TEMPLATES.rglob("*.html")]
    assert "cards/card.html" in names
    crossings = [
        (name, used)
        for name in names
        for used in used_from_above(feature_of(name), (TEMPLATES / name).read_text("utf-8"))
    ]
    assert crossings == []


@pytest.mark.parametrize("feature", FROM_THE_TOP)
def test_no_view_or_tag_draws_a_template_of_a_feature_above_its_own(feature):
    code = [file.read_text("utf-8") for file in (ROOT / "league" / feature).rglob("*.py")]
    assert code
    assert used_from_above(feature, "".join(code)) == []


def test_a_crossing_is_noticed_and_a_use_of_a_lower_feature_is_not():
    page = """{% extends "base.html" %}{% load play static tables %}
    {% include "cups/cup.html#part" %}{% include 'office/menu.html' %}
    {% include "play/board.html" %}
    """
    assert used_from_above("cards", page) == ["cups/cup.html", "office/menu.html", "tables"]

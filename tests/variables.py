"""Catches a template that reads a missing variable. The test that drew it then fails.

Django logs every failed lookup. The only one allowed is of something optional, which a template
shows by testing it: with `{% if %}` or `{% firstof %}`, or by the `default` or `yesno` filter.
Even there, a name must be one that the project sets somewhere, and an attribute must exist
unless its owner is None, a dictionary or a list.
"""

import inspect
import logging
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import django
from django.template import Context, VariableDoesNotExist

PROJECT = Path(__file__).parent.parent
DJANGO = Path(django.__file__).parent
TESTED = re.compile(r"^(if|firstof) |\|(default|yesno)\b")
SET = re.compile(r"""["'](\w+)["']|\b(\w+)=(?!=)|\b(?:as|for) (\w+)""")

_missing = []


class Filter(logging.Filter):
    """It only takes notes, because `{% if %}` would swallow an exception."""

    def filter(self, record):
        error = record.exc_info and record.exc_info[1]
        if isinstance(error, VariableDoesNotExist) and (node := _node_being_drawn()):
            _note(node, *error.params)
        # Writing out a failed lookup would print the whole context, and run its queries.
        return record.levelno > logging.DEBUG


def _note(node, name, owner):
    if TESTED.search(node.token.contents) and _may_be_absent(name, owner):
        return
    if not node.origin.name.startswith(str(DJANGO)):
        lacks = "is not set" if isinstance(owner, Context) else f"is not in {type(owner)}"
        place = f"{node.origin.template_name}, line {node.token.lineno}"
        _missing.append(f'{place}: "{name}" {lacks}, in: {node.token.contents}')


def take_missing():
    """Each missing variable that has been read since the last call, in words."""
    found, _missing[:] = list(dict.fromkeys(_missing)), []
    return found


def _node_being_drawn():
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "render_annotated":
        frame = frame.f_back
    return frame and frame.f_locals["self"]


def _may_be_absent(name, owner):
    if isinstance(owner, Context):
        return name in _names_set()
    return owner is None or isinstance(owner, Mapping) or name.isdigit()


@cache
def _names_set():
    files = [*PROJECT.glob("league/**/*.py"), *PROJECT.glob("templates/**/*.html")]
    names = {"".join(found) for file in files for found in SET.findall(file.read_text("utf-8"))}
    return names | {"user", "request"}  # Django sets these, when there is a request

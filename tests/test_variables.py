import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.template import Context, Template

from tests.variables import PROJECT, take_missing


def missing_from(source):
    Template(source).render(Context({"team": SimpleNamespace(name="Swan", pub=None), "asked": {}}))
    return take_missing()


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("{{ saved }}", "saved"),
        ("{{ team.nmae }}", "nmae"),
        ("{{ team.pub.name }}", "name"),
        ("{{ team.nmae|default:'Nobody' }}", "nmae"),
        ("{% if team.nmae %}{% endif %}", "nmae"),
        ("{% if team and svaed %}{% endif %}", "svaed"),
        ("{% if not team %}{% elif svaed %}{% endif %}", "svaed"),
        ("{% if team.name == team.name|add:team.nmae %}{% endif %}", "nmae"),
        ("{% for each in teams %}{% endfor %}", "teams"),
        ("{% with pub=team.pbu %}{% endwith %}", "pbu"),
        ("{% if team %}{{ saved }}{% endif %}", "saved"),
    ],
)
def test_a_missing_variable_is_caught_wherever_it_is_read(source, name):
    (found,) = missing_from(source)
    assert f'line 1: "{name}" is not' in found


@pytest.mark.parametrize(
    "source",
    [
        "{% if saved %}{% endif %}",
        "{{ saved|default:'' }}",
        "{% firstof saved team.name %}",
        "{% if team.pub.name %}{% endif %}",
        "{% if asked.division %}{% endif %}",
    ],
)
def test_something_optional_may_be_absent_where_it_is_tested(source):
    assert missing_from(source) == []


def test_a_missing_variable_fails_the_test_that_drew_it(tmp_path):
    (tmp_path / "conftest.py").write_text("from tests.conftest import pytest_runtest_call")
    (tmp_path / "test_page.py").write_text(
        "from django.template import Context, Template\n"
        "def test_page(): Template('{{ saved }}').render(Context())\n"
    )
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml"]
    ran = subprocess.run([*command, tmp_path], cwd=PROJECT, capture_output=True, text=True)
    assert "1 failed" in ran.stdout
    assert '"saved" is not set' in ran.stdout

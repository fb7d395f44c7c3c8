import doctest
import re
from pathlib import Path

from scoring import GAMES, read_log
from scoring.rules import option_keys

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_library_examples_run():
    examples = doctest.DocTestParser().get_doctest(
        page("scoring-library.md").replace("```", ""), {}, "scoring-library.md", None, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_example_log_scores_as_the_page_says():
    example = re.search(r"```\n(.*?)```", page("move-log.md"), re.DOTALL)[1]
    assert read_log(example).scores == (6, 3)


def test_the_rules_page_names_every_game_and_option():
    assert [name for name in (*GAMES, *option_keys()) if f"`{name}`" not in page("rules.md")] == []

import doctest
import re
from pathlib import Path

from scoring import GAMES, Option, options, read_log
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


def test_the_rules_page_names_every_game_and_shared_option():
    """One game's own house rule brings its words with it, so the page may leave it out."""
    shared = [each.key for each in vars(options).values() if isinstance(each, Option)]
    assert "target" in shared
    assert [name for name in (*GAMES, *shared) if f"`{name}`" not in page("rules.md")] == []


def test_the_rules_page_lists_only_what_there_is():
    listed = set(re.findall(r"^\| `([a-z-]+)` \|", page("rules.md"), re.MULTILINE))
    assert "arms" in listed
    assert listed <= {*GAMES, *option_keys()}

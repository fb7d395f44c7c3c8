import json
import subprocess
import sys
from pathlib import Path

from scoring.cli import main
from tests.scoring.helpers import log

GOOD = log("fives-and-threes", "N holds 6-6 3-0 2-1; S holds 6-3 5-5 4-4; N 6-6; S 6-3; N 3-0")
BAD = log("block", "N 6-0; S 5-5")


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-16")
    return str(folder / name)


def test_json_gives_a_line_for_each_file(tmp_path, capsys):
    files = [saved(tmp_path, "bad.dom", BAD), "missing.dom", saved(tmp_path, "good.dom", GOOD)]
    assert main(["--json", *files]) == 1
    bad, missing, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert bad["error"] == {"line": 4, "message": "S cannot play 5-5: the open ends are 6 and 0"}
    assert "cannot be read" in missing["error"]["message"]
    assert (good["file"], good["scores"], good["finished"]) == (files[2], [8, 8], False)
    assert good["hands"] == [
        {
            "ending": "blocked",
            "winner": None,
            "points": [8, 8],
            "pips_left": [3, 18],
            "pegged": [4, 8, 4],
        }
    ]


def test_a_fault_is_reported_with_its_file_and_line(tmp_path, capsys):
    assert main([saved(tmp_path, "bad.dom", BAD)]) == 1
    assert "bad.dom:4: S cannot play 5-5" in capsys.readouterr().err


def test_standard_input_gives_a_score_sheet():
    run = subprocess.run(
        [sys.executable, "-m", "scoring", "-"],
        input=GOOD,
        capture_output=True,
        text=True,
        check=True,
        cwd=Path(__file__).parents[2],
    )
    assert "ends 15, pegs 8" in run.stdout
    assert run.stdout.endswith("N 8, S 8: it is unfinished\n")

from scoring import MoveLog
from scoring import replays as steps


def test_a_step_of_a_long_log_works_out_only_itself(night, client, monkeypatch):
    hands = "hand\nN 6-6\nblocked\nN left 30\nS left 30\n" * 700
    night.enter(6, MoveLog(1, f"game: block\nplayers: N, S\n{hands}", 0))
    address = f"{night.match.get_absolute_url()}games/6/legs/1/"
    client.get(address)
    worked_out, step = [], steps._step
    monkeypatch.setattr(steps, "_step", lambda *args: worked_out.append(1) or step(*args))
    monkeypatch.setattr("league.play.totals.score_game", None)  # it would fail if called
    page = client.get(address, {"step": 1502}).text
    assert "Hand 301 · step 1502 of 3500" in page
    assert (len(worked_out), page.count(">Hand ")) == (1, 1 + 53)

import datetime as dt

from league.access.actors import HOST
from league.tables.models import Notice
from league.tables.operations import put_up_notice
from tests.builders import Night, words

NOTICES = "/office/test-league/notices/"


def test_a_notice_is_written_changed_taken_down_and_put_back(night, desk, client):
    def home():
        return words(client.get("/leagues/test-league/", follow=True))

    assert "From the secretary" not in home()
    for _ in range(2):
        desk.post(NOTICES, {"text": "AGM <b>on</b> Monday"})
    assert home().count("AGM <b>on</b> Monday") == 1
    address = f"{NOTICES}{night.league.notices.get().pk}/"
    desk.post(address, {"text": "AGM on Friday"})
    assert "AGM on Friday" in home()
    desk.post(f"{address}pin/", {"down": ""})
    assert "AGM" not in home()
    desk.post(f"{address}pin/", {"up": ""})
    assert "AGM on Friday" in home()


def test_a_notice_comes_down_after_its_last_day(night, desk):
    today = night.league.today()
    yesterday = today - dt.timedelta(1)
    assert "That day has passed" in words(
        desk.post(NOTICES, {"text": "AGM", "last_day": yesterday})
    )
    desk.post(NOTICES, {"text": "AGM", "last_day": today})
    assert night.league.notices.get().is_up
    night.league.notices.update(last_day=yesterday)
    assert not night.league.notices.get().is_up


def test_a_line_break_counts_as_one_character(night, desk):
    assert "at most 600" in words(desk.post(NOTICES, {"text": "x" * 601}))
    desk.post(NOTICES, {"text": "xx" + "\r\nx" * 299})
    assert len(night.league.notices.get().text) == 600


def test_another_leagues_notice_is_out_of_reach(night, desk):
    rival = Night(name="Rival League").league
    notice = rival.notices.create(text="AGM", posted_on=rival.today())
    assert desk.post(f"{NOTICES}{notice.pk}/", {"text": "No AGM"}).status_code == 404


def test_a_notice_is_cleaned_but_keeps_its_lines(night):
    put_up_notice(Notice(league=night.league), "AGM\u202e\nat 8\x07", None, by=HOST)
    assert night.league.notices.get().text == "AGM\nat 8"

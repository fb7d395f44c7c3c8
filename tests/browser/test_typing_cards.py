from league.cards.models import Score
from league.seasons.presets import PRESETS
from tests.builders import Night


def test_an_ordinary_week_takes_only_scores_tab_and_enter(phone):
    night = Night(PRESETS["fives-close-loss"].rulebook)
    night.add_match("Plough", "Swan")
    desk = phone()
    desk.open_as(night.secretary, "/office/test-league/week/")
    for score, key in (("5-4", "Tab"), ("3-6", "Enter")):
        desk.page.keyboard.type(score)
        desk.page.keyboard.press(key)
    desk.sees("2 matches saved")
    assert list(Score.objects.order_by("card").values_list("home", "away")) == [(5, 4), (3, 6)]

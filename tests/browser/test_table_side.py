"""Scoring a game with no league and no account, within the tap budgets."""

from league.scorer.models import TableGame
from scoring import GAMES, read_log


def set_up(phone, game, *names, **rules):
    scorer = phone()
    scorer.open("/score/")
    scorer.tap(GAMES[game].title, within="main", exact=False)
    for seat, name in enumerate(names, 1):
        if not scorer.page.get_by_label(f"Player {seat}").is_visible():
            scorer.tap_text("More players")
        scorer.page.get_by_label(f"Player {seat}").fill(name)
    scorer.tap_text("Legs and house rules")
    for key, value in rules.items():
        box = scorer.page.locator(f'[name="rule-{key}"]')
        if box.count() > 1:
            box.and_(scorer.page.locator(f'[value="{value}"]')).check()
        else:
            box.fill(value)
    scorer.tap("Start")
    return scorer


def test_a_leg_of_fives_and_threes_takes_a_tap_a_tile_and_can_be_watched_and_replayed(phone):
    scorer = set_up(phone, "fives-and-threes", "Ann", "Bob", target="13")
    scorer.tap("Referee it tile by tile")
    watcher = phone(clock=True)
    watcher.open(TableGame.objects.get().get_absolute_url())

    before = scorer.taps
    scorer.tap("6-6")
    assert scorer.page.locator(".tile-keys .key").count() == 6
    scorer.tap("6-3")
    scorer.sees("6-6 and 3 make 15: 8")
    scorer.page.reload()
    # Each hand pegs 4 to its leader and 8 to the other, and then nobody can go.
    rest = ["4-3", "5-4", "Knock", "Knock"]
    for key in [*rest, "6-6", "6-3", *rest, "3-0"]:
        scorer.tap(key)
    assert (scorer.scores(), scorer.taps - before) == ([13, 12], 13)
    scorer.sees("Ann won")

    watcher.waits_for_news()
    watcher.sees("Ann won")
    watcher.tap("Replay leg 1")
    watcher.tap("Next")
    watcher.sees("6-6 and 3 make 15: 8")
    assert (
        watcher.page.get_by_role("img", name="The line: 3-6 6-6")
        .or_(watcher.page.get_by_role("img", name="The line: 6-6 6-3"))
        .is_visible()
    )
    with watcher.page.expect_download() as download:
        watcher.tap("Download the log")
    assert read_log(download.value.path().read_text()).scores == (13, 12)


def test_a_tile_that_fits_two_ends_takes_one_more_tap(phone):
    scorer = set_up(phone, "fives-and-threes", "Ann", "Bob")
    scorer.tap("Referee it tile by tile")
    for key in ("6-6", "6-1", "5-1"):
        scorer.tap(key)
    before = scorer.taps
    scorer.tap("6-5")
    scorer.tap("On 6")
    assert (scorer.scores(), scorer.taps - before) == ([4, 2], 2)  # 5 and 5 make 10


def test_a_mexican_train_sheet_adds_up_its_rounds_at_three_taps_a_count(phone):
    scorer = set_up(phone, "mexican-train", "Ann", "Bob", "Cath", rounds="2")
    for ending, counts in (("Bob", (31, 8)), ("Blocked", (5, 40, 12))):
        before = scorer.taps
        scorer.tap(ending)
        for count, key in zip(counts, [*["Next"] * (len(counts) - 1), "Save"], strict=True):
            scorer.type_number(count)
            scorer.tap(key)
        assert scorer.taps - before <= 1 + 3 * len(counts)
    assert scorer.texts(".rounds td") == ["31", "Out", "8", "5", "40", "12", "36", "40", "20"]
    scorer.sees("Cath won")


def test_a_leg_of_501_takes_four_taps_a_visit_and_gives_averages_and_feats(phone):
    scorer = set_up(phone, "darts", "Ann", "Bob", start="501")

    def throw(score):
        before = scorer.taps
        scorer.type_number(score)
        scorer.tap("Save")
        assert scorer.taps - before <= 4

    throw(179)
    scorer.sees("179 is not a possible score")
    for score in (180, 45, 140, 60, 81, 26):
        throw(score)
    scorer.sees("Ann needs 100: T20 D20")
    throw(99)
    assert scorer.scores() == [100, 370]
    throw(41)
    scorer.tap("Out in 2")
    scorer.sees("Ann won")
    scorer.tap_text("More")
    scorer.tap("The whole score sheet, and replays")
    scorer.sees("Ann 107.4, Bob 43.0")  # 501 in 14 darts, and 172 in 12
    scorer.sees("Ann: 180")
    scorer.sees("Ann: 100 finish")


def test_minus_starts_a_new_number_in_place_of_the_old(phone):
    scorer = set_up(phone, "triominoes", "Ann", "Bob")
    scorer.type_number(12)
    scorer.tap("Save")
    scorer.type_number(9)
    scorer.tap("Save")
    assert scorer.scores() == [12, 9]
    scorer.tap_text("Change an entry")
    scorer.press(scorer.page.locator("#entries a").first)
    scorer.tap("Minus")
    scorer.type_number(5)
    scorer.tap("Save")
    assert scorer.scores() == [12, -5]


def test_no_name_in_a_crowd_is_cut_short(phone):
    names = ["Grandma", "Grandad", "Christopher", "Christine", "Bartholomew", "Jo", "Mary Anne"]
    scorer = set_up(phone, "mexican-train", *names)
    scorer.tap("Blocked")
    cut = """(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1)
      .map((part) => part.innerText)"""
    parts = scorer.page.locator("html, .scoreboard p, .scoreboard span, .rounds th, .counts label")
    assert parts.count() > 3 * len(names)
    assert parts.evaluate_all(cut) == []

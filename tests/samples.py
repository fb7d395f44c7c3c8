"""A leg of fives and threes to 61, worked by hand."""

# The ends add up to 12 (4), 15 (8), 16 and 17 (nothing); then nobody can go.
HAND = """hand
{leader} 6-6
{second} 6-3
{leader} 4-3
{second} 5-4
{leader} knock
{second} knock
"""


def fives_log(home, away):
    """The lead passes each hand, so after ten both have 5 × 4 + 5 × 8 = 60.

    In the eleventh, `home` leads 3-0, whose 3 pegs the last hole: 61 to 60.
    """
    pair = HAND.format(leader=home, second=away) + HAND.format(leader=away, second=home)
    return f"game: fives-and-threes\nplayers: {home}, {away}\n{pair * 5}hand\n{home} 3-0\n"

"""The demo's league, teams, streets and players. Every name here is made up."""

LEAGUE = "Tapwell & District Darts & Doms"
SEASON = "Winter season"

# In the order of the schedule, where places 1 and 2, and 3 and 4, are never at home together.
# That is where a pub's A and B teams go, so that they can share its board.
DIVISIONS = {
    "Division 1": [
        "Black Swan",
        "Red Lion A",
        "Red Lion B",
        "Crown A",
        "Crown B",
        "Fox & Hounds",
    ],
    "Division 2": [
        "Miners Arms",
        "Plough A",
        "Plough B",
        "King's Head A",
        "King's Head B",
        "Navigation",
    ],
}
STREETS = ["High Street", "Mill Lane", "Station Road", "Canal Side", "Church Walk", "The Green"]
FIRST_NAMES = """
    Alan Anita Barry Bev Brenda Carol Clive Colin Dave Dawn Dennis Doreen Eddie Frank Gail Geoff
    Harj Hazel Ian Jackie Jean Keith Ken Les Lorna Mick Moira Neil Pat Priya Ray Rita Ron Sandra
    Stan Sue Terry Tom Val Winston
""".split()  # noqa: SIM905
SURNAMES = """
    Ashby Bell Booth Clegg Cole Dyson Firth Gill Hart Holt Hoyle Kaur Lamb Lowe Marsh Nash Ogden
    Pike Platt Quinn Reid Rudd Shaw Singh Tate Thorpe Vale Ward Webb Yates
""".split()  # noqa: SIM905
SQUAD_SIZE = 7

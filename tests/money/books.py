"""A league with a book, and what its teams owe."""

from league.access.actors import HOST
from league.cards.match_score import to_payload
from league.cards.operations import state_and_send
from league.clubs.links import invite_treasurer
from league.clubs.operations import appoint
from league.money import operations
from league.money.queries import Accounts, fines_to_decide
from scoring.match import StatedScore
from tests.builders import signed_in
from tests.visitor import Visitor

SCORE = {"darts": (3, 2), "doms": (2, 2)}
STATED = {key: StatedScore(games) for key, games in SCORE.items()}


class Treasury:
    def __init__(self, night):
        self.night, self.league = night, night.league
        self.book = operations.set_up_book(self.league, "GBP", "Pay 00-00-00 12345678", by=HOST)
        self.treasurer = invite_treasurer(self.league, "Tess", by=night.secretary).role.account
        self.address = f"/office/{self.league.slug}/money/"

    def team(self, name):
        return self.league.teams.get(name=name)

    def visit(self, path=""):
        return Visitor(self.address + path, signed_in(self.treasurer))

    def charge(self, kind, amount, **terms):
        return operations.add_charge(self.league, kind, amount, by=self.treasurer, **terms)

    def pay(self, name, amount, **details):
        details |= {"payer": self.team(name), "method": "cash", "by": self.treasurer}
        return operations.record(self.league, "payment", amount, **details)

    def send_by_phone(self, home, away, date):
        match = self.night.add_match(home, away, date)
        captain = appoint(self.league, self.team(home), by=HOST)
        state_and_send(match, to_payload(STATED), by=captain)
        return match

    def accounts(self):
        accounts = Accounts(self.book, self.league.seasons.first())
        every = accounts.lines()
        for payer, whole in accounts.balances.items():  # a statement reads less, to the same end
            alone = accounts.statement(payer)
            assert [line.key for line in alone.lines] == [e.key for e in every if e.payer == payer]
            assert alone.balance == whole.balance
        assert accounts.carried_forward == accounts.worth, "The book does not balance."
        return accounts

    def owed(self):
        return {s.payer.name: s.balance for s in self.accounts().balances.values() if s.balance}

    def proposed(self):
        fines = fines_to_decide(self.league).oldest
        return sorted((fine.payer.name, fine.title, fine.amount) for fine in fines)

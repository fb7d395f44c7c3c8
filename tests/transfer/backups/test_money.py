from league.access.actors import HOST
from league.clubs.links import revoke_link
from tests.money.books import Treasury


def test_a_restore_brings_back_the_book_and_not_a_revoked_treasurer(night, command, kept, tmp_path):
    money = Treasury(night)
    money.pay("Swan", 500)
    command("backup", tmp_path / "friday")
    money.pay("Plough", 700)
    revoke_link(money.league.all_roles().treasurers().get(), by=HOST)

    command("restore", tmp_path / "friday")
    assert money.owed() == {"Swan": -500}
    assert not money.league.all_roles().get(is_treasurer=True).account.is_active

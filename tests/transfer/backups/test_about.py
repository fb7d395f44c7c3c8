import io

from league.about import operations
from league.access.actors import HOST
from tests.about.test_pages import ABOUT, PDF, add_page, attach, picture
from tests.builders import signed_in, words


def test_a_restore_brings_back_the_leagues_own_pages(night, command, client, tmp_path):
    league = night.league
    operations.set_badge(league, io.BytesIO(picture()), by=HOST)
    page = add_page(league, "Minutes", "Read them.")
    pdf = attach(page, "Dispute", private=True).get_absolute_url()
    operations.save_officer(league, None, job="Chair", name="Zoe Zed", by=HOST)
    operations.save_meeting(league, None, title="The AGM", date=league.today(), by=HOST)
    badge = league.badge_png()
    command("backup", tmp_path / "friday")
    for each in (page, league.officers.get(), league.meetings.get()):
        operations.remove(each, by=HOST)
    signed_in(night.secretary).post(f"/office/{league.slug}/about/badge/", {"remove": ""})
    assert client.get(f"{ABOUT}badge").status_code == 404

    command("restore", tmp_path / "friday")
    shown = words(client.get(ABOUT))
    assert all(each in shown for each in ("Minutes", "Zoe Zed", "The AGM"))
    assert "Read them." in words(client.get(f"{ABOUT}minutes/"))
    assert client.get(f"{ABOUT}badge").content == badge
    assert signed_in(night.home_captain).get(pdf).content == PDF
    assert client.get(pdf).status_code == 404

import io

from league.about.operations import attach_document, save_meeting, save_officer, save_page
from league.access.actors import HOST
from tests.config.access import ANYONE, SECRETARY, only

RULES = {
    **only(ANYONE, "about about-page about-document about-picture badge"),
    **only(SECRETARY, "edit-about edit-badge new-page edit-page"),
    **only(SECRETARY, "new-officer edit-officer new-meeting edit-meeting"),
}


def values(name, night):
    league = night.league
    page = save_page(league, None, "History", "Founded.", captains_only=False, by=HOST)
    document = attach_document(page, "AGM", io.BytesIO(b"%PDF-"), captains_only=False, by=HOST)
    return {
        "page": page.slug,
        "page_id": page.pk,
        "document_id": document.pk,
        "officer_id": save_officer(league, None, job="Chair", name="Zoe Zed", by=HOST).pk,
        "meeting_id": save_meeting(league, None, title="AGM", date=league.today(), by=HOST).pk,
    }

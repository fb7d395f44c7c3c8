from league.cards.models import MarkerCode
from tests.config.access import ANYONE, SECRETARY, SIGNED_IN, SIGNERS, WRITERS, only

RULES = {
    **only(ANYONE, "captains-guide can-play mark no-signal service-worker manifest favicon"),
    **only(SIGNED_IN, "my-cards my-squad cards-to-store"),
    **only(WRITERS, "card card-players card-game card-game-result card-choose card-kit"),
    **only(WRITERS, "card-picks"),
    **only(SIGNERS, "card-score card-send card-confirm card-history card-photos card-photo"),
    **only(SIGNERS, "card-seen card-walkover card-wrong-match marker-code revoke-marker-code"),
    **only(SIGNERS, "card-photo-and-score"),
    **only(SECRETARY, "paper-cards paper-card"),
    **only(SECRETARY, "card-settle card-forfeit"),
}


def values(name, night):
    return {
        "secret": MarkerCode.objects.get().get_absolute_url().split("/")[-2],
        "number": 1,
        "side": "home",
        "photo_id": night.card.photos.create(jpeg=b"", author=night.away_captain).pk,
    }

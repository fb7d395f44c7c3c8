"""A photo of the paper card: shrunk, stripped of its metadata, and kept in the database."""

import io
from typing import IO

from django.db import transaction
from PIL import Image, ImageOps

from league.access.actors import Actor, account_of
from league.cards.models import Card, Photo
from league.cards.permissions import require_card_writer
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal

LARGEST_MB = 20
MOST_PIXELS = 120_000_000  # a small file can unpack to a huge picture
LONGEST_EDGE = 1600
MOST_PHOTOS = 6
FORMATS = ("JPEG", "PNG", "WEBP")


def attach_photo(card: Card, upload: IO[bytes], *, by: Actor) -> None:
    require_card_writer(by, card.match)
    jpeg = shrink(upload)
    with transaction.atomic():
        if card.photos.count() >= MOST_PHOTOS:
            raise Refusal(f"A card can have {MOST_PHOTOS} photos. Remove one first.")
        card.photos.create(jpeg=jpeg, author=account_of(by))


def remove_photo(photo: Photo, *, by: Actor) -> None:
    """A photo may be the other side's evidence, so only its owner or the secretary removes it."""
    require_card_writer(by, photo.card.match)
    if photo.author != by:
        require_secretary(by, photo.card.match.league)
    photo.delete()


def shrink(upload: IO[bytes]) -> bytes:
    if upload.seek(0, io.SEEK_END) > LARGEST_MB * 1024 * 1024:
        raise Refusal(f"That file is over {LARGEST_MB} MB. Take the photo at a smaller size.")
    upload.seek(0)
    try:
        with Image.open(upload, formats=FORMATS) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise Refusal("That picture is too large. Take the photo at a smaller size.")
            photo.thumbnail((LONGEST_EDGE, LONGEST_EDGE))
            upright = ImageOps.exif_transpose(photo).convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Refusal("That is not a photo that can be read. Use a JPEG, PNG or WebP.") from error
    # Only the pixels are copied, so the camera, the time and the place are left behind.
    clean, jpeg = Image.new("RGB", upright.size, "white"), io.BytesIO()
    clean.paste(upright, mask=upright)
    clean.save(jpeg, "JPEG", quality=75)
    return jpeg.getvalue()

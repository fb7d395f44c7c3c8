"""A photo of the paper card: shrunk, stripped of its metadata, and kept in the database."""

import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, TypeVar

from django.db import transaction
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin

from league.access.actors import Actor, account_of
from league.cards.models import Card, Photo
from league.cards.operations import lock_match
from league.cards.permissions import require_card_signer
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal

T = TypeVar("T")

LARGEST_MB = 20
LONGEST_EDGE = 1600
MOST_PHOTOS = 6
FORMATS = ("JPEG", "PNG", "WEBP")
UNREADABLE = "That is not a photo that can be read. Use a JPEG, PNG or WebP."
TOO_LARGE = "That picture is too large. Take the photo at a smaller size, or send it as a JPEG."

# A tiny file can unpack to a huge picture, so the memory is worked out from its header first.
MOST_MEMORY = 175_000_000
MOST_PIXELS, LONGEST_EDGE_SENT = 120_000_000, 30_000
BYTES_A_PIXEL = {"JPEG": 4, "MPO": 4, "PNG": 10, "WEBP": 20}  # with the copies made on the way
PngImagePlugin.MAX_TEXT_MEMORY = 2**20  # its notes are packed too
Image.MAX_IMAGE_PIXELS = MOST_PIXELS  # or it warns of a phone's 108 megapixels
# One photo at a time, and always on one thread: memory that a thread frees is kept for it alone.
_decoder = ThreadPoolExecutor(1, "photos")


def attach_photo(card: Card, upload: IO[bytes], *, by: Actor) -> None:
    """Add a photo to the card, unless it has that one already, as after a double tap."""
    require_card_signer(by, card.match)
    jpeg = shrink(upload)
    with transaction.atomic():
        if lock_match(card.match) is None:
            raise Refusal("This card has just been removed, so the photo was not added.")
        require_card_signer(by, card.match)
        if card.photos.filter(jpeg=jpeg).exists():
            return
        if card.photos.count() >= MOST_PHOTOS:
            raise Refusal(f"A card can have {MOST_PHOTOS} photos. Remove one first.")
        card.photos.create(jpeg=jpeg, author=account_of(by))


@transaction.atomic
def remove_photo(photo: Photo, *, by: Actor) -> None:
    """Remove a photo. It may be evidence, so only its owner or the secretary can."""
    lock_match(photo.card.match)
    require_card_signer(by, photo.card.match)
    if photo.author != by:
        require_secretary(by, photo.card.match.league)
    photo.delete()


def shrink(upload: IO[bytes]) -> bytes:
    """The photo as a small upright JPEG, with nothing of the camera, the time or the place."""
    return converted(upload, _as_clean_jpeg)


def converted(upload: IO[bytes], convert: Callable[[Image.Image], T]) -> T:
    """Decode anyone's picture within the limits, and give `convert` it small, upright, RGBA."""
    if upload.seek(0, io.SEEK_END) > LARGEST_MB * 1024 * 1024:
        raise Refusal(f"That file is over {LARGEST_MB} MB. Take the photo at a smaller size.")
    try:
        return _decoder.submit(lambda: convert(_decode(upload).convert("RGBA"))).result()
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(UNREADABLE) from error


def _as_clean_jpeg(small: Image.Image) -> bytes:
    clean, jpeg = Image.new("RGB", small.size, "white"), io.BytesIO()
    clean.paste(small, mask=small)
    clean.save(jpeg, "JPEG", quality=75)
    return jpeg.getvalue()


def _decode(upload: IO[bytes]) -> Image.Image:
    size = upload.seek(0, io.SEEK_END)
    if _is_animated_png(upload):  # Pillow would draw its first frame just to open it
        raise Refusal("That is an animation. Send a photo.")
    with Image.open(upload, formats=FORMATS) as photo:
        if photo.width * photo.height > MOST_PIXELS or max(photo.size) > LONGEST_EDGE_SENT:
            raise Refusal(TOO_LARGE)
        if isinstance(photo, JpegImagePlugin.JpegImageFile):
            memory = 0 if _is_in_one_scan(upload, photo) else _all_coefficients(photo)
            # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
            width, height = (max(1, edge * LONGEST_EDGE // max(photo.size)) for edge in photo.size)
            photo.draft(None, (width, height))
        else:
            memory = 2 * size
        if memory + photo.width * photo.height * BYTES_A_PIXEL[str(photo.format)] > MOST_MEMORY:
            raise Refusal(TOO_LARGE)
        photo.thumbnail((LONGEST_EDGE, LONGEST_EDGE))
        return ImageOps.exif_transpose(photo)


def _is_animated_png(file: IO[bytes]) -> bool:
    file.seek(0)
    if file.read(8)[1:4] != b"PNG":
        return False
    while (chunk := file.read(8))[4:] not in (b"IDAT", b""):
        if chunk[4:] in (b"acTL", b"fcTL"):
            return True
        file.seek(int.from_bytes(chunk[:4]) + 4, io.SEEK_CUR)
    return False


def _is_in_one_scan(file: IO[bytes], photo: JpegImagePlugin.JpegImageFile) -> bool:
    """Whether a JPEG can be decoded a few rows at a time, as a camera's can."""
    file.seek(2)
    is_sequential = False
    while len(head := file.read(4)) == 4 and head[0] == 0xFF and 0xC0 <= head[1] < 0xFF:
        if head[1] == 0xDA:  # the first scan, which begins by saying how many colours it holds
            return is_sequential and file.read(1) == bytes([len(photo.getbands())])
        if 0xD0 <= head[1] <= 0xD9 or (length := int.from_bytes(head[2:])) < 2:
            break
        is_sequential |= head[1] in (0xC0, 0xC1)
        file.seek(length - 2, io.SEEK_CUR)
    return False


def _all_coefficients(photo: JpegImagePlugin.JpegImageFile) -> int:
    """Any other JPEG is held whole while it is decoded, at two bytes for each sample."""
    samples = [across * down for _, across, down, _ in photo.layer]
    return 2 * photo.width * photo.height * sum(samples) // max([*samples, 1])

import io
import struct
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import ExifTags, Image

from league.cards import photos
from league.cards.models import Photo
from league.common.errors import Refusal
from tests.builders import signed_in, words


def picture(size, format="JPEG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "ivory").save(file, format, **options)
    return file.getvalue()


def attach(night, content):
    upload = {"photo": SimpleUploadedFile("card.jpg", content, "image/jpeg")}
    return signed_in(night.home_captain).post(f"/cards/{night.match.pk}/photos/", upload)


def address(night):
    return f"/cards/{night.match.pk}/photos/{Photo.objects.get().pk}/"


def test_a_photo_is_turned_upright_shrunk_and_stripped(night):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Model] = "Ann's phone"
    attach(night, picture((4000, 3000), exif=exif, comment="Ann's phone"))
    kept = signed_in(night.away_captain).get(address(night)).content
    assert Image.open(io.BytesIO(kept)).size == (1200, 1600)
    assert b"Ann's phone" not in kept


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"%PDF-1.7", "not a photo"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a photo"),
        (picture((900, 900))[:2000], "not a photo"),
        (picture((9, 9), "GIF"), "not a photo"),
        (picture((9, 9)) + bytes(20 * 1024 * 1024), "over 20 MB"),
    ],
    ids=["PDF", "SVG", "cut short", "GIF", "too big"],
)
def test_a_file_that_is_no_usable_photo_is_refused_with_the_reason(night, content, reason):
    assert reason in words(attach(night, content))
    assert not Photo.objects.exists()


def test_only_its_owner_or_the_secretary_removes_a_photo_and_no_outsider_sees_it(night, client):
    attach(night, picture((9, 9), "PNG"))
    assert client.get(address(night)).status_code == 302
    assert signed_in(night.other_captain).get(address(night)).status_code == 403
    assert signed_in(night.away_captain).post(address(night)).status_code == 403
    signed_in(night.secretary).post(address(night))
    assert not Photo.objects.exists()


def test_a_photo_sent_twice_is_kept_once(night):
    answers = [attach(night, picture(size)) for size in [(90, 60), (90, 60), (60, 90)]]
    assert ([answer.status_code for answer in answers], Photo.objects.count()) == ([302] * 3, 2)


def test_a_seventh_photo_is_refused(night):
    answers = [attach(night, picture((width, 9))) for width in range(1, 8)]
    assert "A card can have 6 photos" in words(answers[-1])
    assert Photo.objects.count() == 6


def test_a_photo_is_decoded_while_others_can_save(transactional_db, night, monkeypatch):
    shrink, in_a_write = photos.shrink, []

    def watched(upload):
        in_a_write.append(connection.in_atomic_block)
        return shrink(upload)

    monkeypatch.setattr(photos, "shrink", watched)
    attach(night, picture((9, 9)))
    assert in_a_write == [False]


def webp_claiming(width, height):
    small = picture((8, 8), "WEBP", lossless=True)
    return small[:21] + struct.pack("<I", width - 1 | height - 1 << 14) + small[25:]


def png_claiming(width, height, **options):
    small = picture((8, 8), "PNG", **options)
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def jpeg_claiming(width, height, *, colours_in_first_scan=3, **options):
    data = bytearray(picture((8, 8), subsampling="4:4:4", **options))
    frame = data.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0")
    data[frame + 5 : frame + 9] = struct.pack(">HH", height, width)
    data[data.index(b"\xff\xda") + 4] = colours_in_first_scan
    return bytes(data)


SECOND_FRAME = {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}
GREEDY = {
    "lossless WebP": webp_claiming(10_900, 10_900),
    "12 megapixel WebP": webp_claiming(4000, 3000),
    "PNG": png_claiming(8000, 6000),
    "thin PNG": png_claiming(1, 15_000_000),
    "animated PNG": png_claiming(10_000, 10_000, **SECOND_FRAME),
    "progressive JPEG": jpeg_claiming(8160, 6120, progressive=True),
    "JPEG with a scan for each colour": jpeg_claiming(8160, 6120, colours_in_first_scan=1),
}


@pytest.mark.parametrize("kind", GREEDY)
def test_a_picture_that_needs_too_much_memory_is_refused_from_its_header(kind):
    with pytest.raises(Refusal, match=r"too large|an animation"):
        photos.shrink(io.BytesIO(GREEDY[kind]))


def test_photos_sent_together_are_decoded_on_one_thread_so_that_their_memory_does_not_add_up():
    all_sent = threading.Barrier(3, timeout=30)

    def send(content):
        all_sent.wait()
        return photos.converted(io.BytesIO(content), lambda small: threading.get_ident())

    with ThreadPoolExecutor(3) as phones:
        assert len(set(phones.map(send, [picture((8, 8))] * 3))) == 1

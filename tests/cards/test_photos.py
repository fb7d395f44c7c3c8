import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from league.cards.models import Photo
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
def test_anything_else_is_refused_clearly(night, content, reason):
    assert reason in words(attach(night, content))
    assert not Photo.objects.exists()


def test_only_its_owner_or_the_secretary_removes_one_and_no_outsider_sees_it(night, client):
    attach(night, picture((9, 9), "PNG"))
    assert client.get(address(night)).status_code == 302
    assert signed_in(night.other_captain).get(address(night)).status_code == 403
    assert signed_in(night.away_captain).post(address(night)).status_code == 403
    signed_in(night.secretary).post(address(night))
    assert not Photo.objects.exists()

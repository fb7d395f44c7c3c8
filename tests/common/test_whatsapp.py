import pytest

from league.common.whatsapp import whatsapp_number


@pytest.mark.parametrize(
    ("phone", "zone", "number"),
    [
        ("+44 (0)7700 900-123", "Europe/Madrid", "447700900123"),
        ("0044 7700 900123", "Europe/London", "447700900123"),
        ("087 123 4567", "Europe/Dublin", "353871234567"),
        ("07700 900123", "Europe/Madrid", ""),
        ("07700 900123 or 900456", "Europe/London", ""),
    ],
)
def test_a_number_gets_its_country_code_and_a_doubtful_one_is_left_out(phone, zone, number):
    assert whatsapp_number(phone, zone) == number

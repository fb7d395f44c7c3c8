"""Links that open WhatsApp with a message ready to send."""

import re
from urllib.parse import quote

# WhatsApp needs a country's code, and a league's time zone is all that says where it is.
DIALLING_CODES = {"Europe/London": "44", "Europe/Dublin": "353"}


def whatsapp_number(phone: str, time_zone: str) -> str:
    """Digits with the country's code, or "" to have WhatsApp ask who the message is for."""
    digits = re.sub(r"\(0\)|[ .()-]", "", phone)
    if found := re.fullmatch(r"(?:\+|00)([1-9][0-9]{7,14})", digits):
        return found[1]
    if re.fullmatch("0[1-9][0-9]{7,9}", digits) and time_zone in DIALLING_CODES:
        return DIALLING_CODES[time_zone] + digits[1:]
    return ""


def whatsapp_link(words: str, phone: str, time_zone: str) -> str:
    return f"https://wa.me/{whatsapp_number(phone, time_zone)}?text={quote(words, safe='')}"

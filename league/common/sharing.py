"""Addresses to hand to someone else."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def public_address(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def qr_code(address: str) -> SafeString:
    # The drawing holds only the code's squares, none of the address's text.
    code = segno.make_qr(address)
    return mark_safe(code.svg_inline(light="#fff", omitsize=True, svgclass="qr", lineclass=None))

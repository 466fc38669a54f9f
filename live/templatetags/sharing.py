"""Filters for opening a page on another device: an address that works there, and its QR code."""

import segno
from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from engine.translation import gettext as _
from live import addresses

register = template.Library()


@register.filter
def shareable(path: str, request: HttpRequest) -> str:
    return addresses.shareable(request, path)


@register.filter
def qr_code(address: str) -> SafeString:
    # Always dark on white, since some cameras cannot read an inverted code.
    code = segno.make(address, micro=False, error="m")
    return mark_safe(
        code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title=_("QR code"))
    )

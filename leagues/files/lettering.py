"""Drawing any name. Inter has Latin letters only, so the rest come from the server's own fonts."""

import threading
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from django.conf import settings
from PIL import ImageDraw, ImageFont

INTER = [
    str(settings.PACKAGE / "static" / "fonts" / f"inter-{part}-wght-normal.woff2")
    for part in ("latin", "latin-ext")
]
# Pillow looks for these in the system's font folders: Linux's, then Windows's, then a Mac's.
SYSTEM = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),
    *(f"NotoSans{script}-Regular.ttf" for script in ("Arabic", "Hebrew", "Thai", "Devanagari")),
    *(f"NotoSans{script}-Regular.ttf" for script in ("Bengali", "Tamil", "Armenian", "Georgian")),
    *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
)
REGULAR, BOLD = 450, 680
_NO_SUCH_LETTER = "\U0010fffd"

# FreeType's faces are shared, and cannot be used by two threads at once.
_in_use = threading.RLock()


@cache
def installed() -> list[str]:
    found = []
    for name in SYSTEM:
        try:
            found.append(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return INTER + found


@lru_cache(maxsize=64)
def _font(path: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size)
    if path in INTER:
        font.set_variation_by_axes([weight])
    return font


@cache
def _probe(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 16, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)
def _has(path: str, letter: str) -> bool:
    """A font draws one and the same box for every letter that it lacks."""
    with _in_use:
        drawn, box = (bytes(_probe(path).getmask(each)) for each in (letter, _NO_SUCH_LETTER))
    return letter.isspace() or drawn != box


def _font_for(letters: str, among: list[str]) -> str | None:
    return next((path for path in among if all(_has(path, each) for each in letters)), None)


def can_draw(text: str) -> bool:
    """Emoji are not counted: they are left out."""
    return all(_font_for(each, installed()) for each in text if each.isalpha())


def _runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of the text with its font."""
    fonts = installed()
    text = "".join(
        each
        for each in text
        if _font_for(each, fonts) or unicodedata.category(each)[0] not in "SCM"
    ).strip()
    # One font for the whole keeps joined letters joined, and right-to-left words in order.
    if not all(_font_for(each, INTER) for each in text) and (whole := _font_for(text, fonts)):
        return [(whole, text)]
    by_font = groupby(text, key=lambda each: _font_for(each, fonts) or INTER[0])
    return [(path, "".join(letters)) for path, letters in by_font]


def width(text: str, size: int, weight: int = REGULAR) -> float:
    with _in_use:
        return sum(_font(path, size, weight).getlength(run) for path, run in _runs(text))


def fitted(text: str, room: float, size: int, weight: int = REGULAR) -> str:
    while (wide := width(text, size, weight)) > room and len(text) > 2:
        text = text[: min(len(text) - 2, int(len(text) * room / wide) + 1)].rstrip() + "…"
    return text


def write(
    canvas: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    ink: str,
    weight: int,
) -> None:
    """From the left end of the baseline."""
    x, y = at
    with _in_use:
        for path, run in _runs(text):
            font = _font(path, size, weight)
            canvas.text((x, y), run, ink, font, anchor="ls")
            x += font.getlength(run)

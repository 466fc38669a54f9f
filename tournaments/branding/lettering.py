"""Drawing names in any script. Inter has only Latin letters, so the rest use the system's fonts."""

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
_font_lock = threading.RLock()


@cache
def installed() -> list[str]:
    """Return the paths of the fonts that this machine has, in order of preference."""
    paths = []
    for name in SYSTEM:
        try:
            paths.append(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return INTER + paths


def can_draw(text: str) -> bool:
    """Whether some font has each letter of the text. Emoji are ignored, as drawing skips them."""
    return all(_font_for(letter, installed()) for letter in text if letter.isalpha())


def width(text: str, size: int, weight: int = REGULAR) -> float:
    with _font_lock:
        return sum(_font(path, size, weight).getlength(run) for path, run in _runs(text))


def fitted(text: str, max_width: float, size: int, weight: int = REGULAR) -> str:
    """Shorten text with an ellipsis until it is at most `max_width` pixels wide."""
    while (text_width := width(text, size, weight)) > max_width and len(text) > 2:
        text = (
            text[: min(len(text) - 2, int(len(text) * max_width / text_width) + 1)].rstrip() + "…"
        )
    return text


def write(
    canvas: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    ink: str,
    weight: int,
) -> None:
    """Draw text. `at` is the left end of its baseline."""
    x, y = at
    with _font_lock:
        for path, run in _runs(text):
            font = _font(path, size, weight)
            canvas.text((x, y), run, ink, font, anchor="ls")
            x += font.getlength(run)


def _runs(text: str) -> list[tuple[str, str]]:
    """Split text into stretches that one font can draw, and return each font with its stretch."""
    fonts = installed()
    text = "".join(
        letter
        for letter in text
        if _font_for(letter, fonts) or unicodedata.category(letter)[0] not in "SCM"
    ).strip()
    # One font for the whole keeps joined letters joined, and right-to-left words in order.
    if not all(_font_for(letter, INTER) for letter in text) and (whole := _font_for(text, fonts)):
        return [(whole, text)]
    by_font = groupby(text, key=lambda letter: _font_for(letter, fonts) or INTER[0])
    return [(path, "".join(letters)) for path, letters in by_font]


def _font_for(letters: str, paths: list[str]) -> str | None:
    return next(
        (path for path in paths if all(_has_letter(path, letter) for letter in letters)), None
    )


@lru_cache(maxsize=20_000)
def _has_letter(path: str, letter: str) -> bool:
    """Whether a font has a letter. A font draws the same box for every letter that it lacks."""
    with _font_lock:
        drawn, box = (bytes(_probe_font(path).getmask(text)) for text in (letter, _NO_SUCH_LETTER))
    return letter.isspace() or drawn != box


@cache
def _probe_font(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 16, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=64)
def _font(path: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size)
    if path in INTER:
        font.set_variation_by_axes([weight])
    return font

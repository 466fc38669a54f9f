"""Drawing a picture for a chat group, in a venue's colours and with its logo."""

import io
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from live.priority import give_way
from tournaments.branding import lettering
from tournaments.branding.lettering import REGULAR
from tournaments.models import Look
from tournaments.rules import colours


class Canvas:
    """It starts filled with `background`, or else with the venue's own."""

    def __init__(self, size: tuple[int, int], look: Look | None, background: str = "") -> None:
        chosen = (look.background, look.accent) if look else (colours.FELT, colours.GOLD)
        self.look, self.palette = look, colours.palette(*chosen)
        self.image = Image.new("RGB", size, background or self.palette.ground)
        self.pen = ImageDraw.Draw(self.image)

    def left_text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        ink: str,
        max_width: float,
        weight: int = REGULAR,
    ) -> None:
        text = lettering.fitted(text, max_width, size, weight)
        lettering.write(self.pen, (x, y), text, size, ink, weight)

    def right_text(
        self, x: float, y: float, text: str, size: int, ink: str, weight: int = REGULAR
    ) -> None:
        at = (x - lettering.width(text, size, weight), y)
        lettering.write(self.pen, at, text, size, ink, weight)

    def logo(self, right: int, top: int, box: tuple[int, int]) -> int:
        """Fit the venue's logo, if it has one, into a box on its ground. Return the width used."""
        upload = self.look and self.look.logo
        if not upload:
            return 0
        logo = ImageOps.contain(Image.open(io.BytesIO(upload.content)).convert("RGBA"), box)
        left, top = right - logo.width, top + (box[1] - logo.height) // 2
        backing = {"dark": self.palette.under_dark, "light": self.palette.under_light}
        if (colour := backing.get(upload.ink, "transparent")) != "transparent":
            corners = (left - 12, top - 12, right + 12, top + logo.height + 12)
            self.pen.rounded_rectangle(corners, 14, colour)
        self.image.paste(logo, (left, top), logo)
        return logo.width + 36

    def as_png(self) -> bytes:
        output = _Output()
        self.image.save(output, "PNG", compress_level=3)
        return output.getvalue()


class _Output(io.BytesIO):
    """Lets urgent requests go first while Pillow compresses the image, which is the longest step.

    Pillow calls `write` after each part that it compresses.
    """

    def write(self, part: Any, /) -> int:
        give_way()
        return super().write(part)

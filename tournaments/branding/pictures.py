"""Reading an uploaded picture, and writing it afresh: upright, in sRGB, and with no metadata."""

from contextlib import suppress
from io import BytesIO
from math import ceil

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from spreadsheets.errors import TooLarge, Unreadable
from tournaments.branding.uploads import PICTURE_MB, Checked, check_size

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
MOST_MEGAPIXELS = 16  # of a picture that has to be decoded whole
MOST_IN_A_PHOTO = 60  # megapixels of an ordinary JPEG, which is decoded at a smaller scale
LONGEST_SIDE = 30_000
LOGO_BOX, SLIDE_BOX = (800, 400), (2560, 1440)
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
DARK, LIGHT = 90, 190  # greys beyond which ink is lost on a ground of its own kind
MOSTLY = 0.4


def logo(content: bytes) -> Checked:
    """With any see-through margin cut off, so that it fills its place."""
    picture = _read(content, SLIDE_BOX)
    picture = picture.crop(picture.getbbox())
    picture.thumbnail(LOGO_BOX, Image.Resampling.LANCZOS)
    return _written(picture, "PNG")


def slide(content: bytes) -> Checked:
    picture = _read(content, SLIDE_BOX)
    return _written(picture, "PNG" if _is_see_through(picture) else "JPEG")


def _read(content: bytes, box: tuple[int, int]) -> Image.Image:
    """As RGBA. Of an animation, the first frame."""
    check_size(content, PICTURE_MB)
    Image.init()
    try:
        with Image.open(BytesIO(content), formats=[f for f in FORMATS if f in Image.OPEN]) as file:
            is_a_photo = isinstance(file, JpegImageFile) and not file.info.get("progressive")
            pixels = (MOST_IN_A_PHOTO if is_a_photo else MOST_MEGAPIXELS) * 10**6
            if file.width * file.height > pixels or max(file.size) > LONGEST_SIDE:
                raise Image.DecompressionBombError
            file.draft(None, _fitted(file.size, box))
            ImageOps.exif_transpose(file, in_place=True)
            picture = _in_srgb(file)
    except Image.DecompressionBombError:
        said = _(
            "That picture is too large. It may have {most} megapixels, or {photo} megapixels as an"
            " ordinary JPEG, and {side:,} pixels a side. Save a smaller copy."
        )
        limits = {"most": MOST_MEGAPIXELS, "photo": MOST_IN_A_PHOTO, "side": LONGEST_SIDE}
        raise TooLarge(said.format(**limits)) from None
    except UnidentifiedImageError:
        raise Unreadable(_why_not(content)) from None
    except Exception as fault:  # Pillow's decoders raise many kinds
        raise Unreadable(_("That picture is damaged or cut short. Save it again.")) from fault
    picture.thumbnail(box, Image.Resampling.LANCZOS)
    if not picture.getbbox():
        raise Unreadable(_("That picture is wholly transparent, so nothing would show."))
    return picture


def _fitted(size: tuple[int, int], box: tuple[int, int]) -> tuple[int, int]:
    """The most that is needed of it to fill the box, whichever way up it turns out to be."""
    scale = min(max(box) / max(size), min(box) / min(size))
    return ceil(size[0] * scale), ceil(size[1] * scale)


def _in_srgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
        picture.info.clear()
    plain = picture.convert("RGBA")
    if profile := picture.info.get("icc_profile"):
        source = picture if picture.mode == "CMYK" else plain
        with suppress(ImageCms.PyCMSError):  # a broken profile leaves the plain colours
            srgb = ImageCms.createProfile("sRGB")
            true = ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode="RGB")
            assert true is not None
            true.putalpha(plain.getchannel("A"))
            return true
    return plain


def _why_not(content: bytes) -> str:
    start = content[:2048]
    if start[4:8] == b"ftyp" and start[8:12] in HEIC_BRANDS:
        return _(
            "That is a HEIC photo, which TVs cannot show. Export it as a JPEG, or take a"
            " screenshot of it and upload that."
        )
    if b"%PDF-" in start:
        return _("That is a PDF. Export the page as a PNG, or take a screenshot of it.")
    if b"<svg" in start.lower():
        return _("That is an SVG drawing. Export it as a PNG, about 1,000 pixels wide.")
    return _("That is not a picture that can be used here. Choose a PNG, JPEG, WebP or GIF.")


def _is_see_through(picture: Image.Image) -> bool:
    return any(picture.getchannel("A").histogram()[:255])


def _ink(picture: Image.Image) -> str:
    mask = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    greys = picture.convert("L").histogram(mask)
    solid, dark, light = sum(greys), sum(greys[:DARK]), sum(greys[LIGHT + 1 :])
    if solid > 0.75 * picture.width * picture.height:  # a badge or a photo brings its own ground
        return ""
    if not solid or max(dark, light) < MOSTLY * solid:
        return ""
    return "dark" if dark > light else "light"


def _written(picture: Image.Image, kind: str) -> Checked:
    file = BytesIO()
    picture.info.clear()  # a phone's photo says where it was taken
    if kind == "JPEG":
        picture.convert("RGB").save(file, kind, quality=88, subsampling=0)  # keeps lettering crisp
    else:
        picture.save(file, kind)
    return Checked(file.getvalue(), Image.MIME[kind], _ink(picture))

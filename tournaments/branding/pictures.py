"""Reading an uploaded picture, and writing it afresh: upright, in sRGB, and with no metadata."""

from contextlib import suppress
from io import BytesIO
from math import ceil

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from engine.translation import gettext as _
from spreadsheets.errors import TooLarge, Unreadable
from tournaments.branding.uploads import PICTURE_MB, CheckedFile, check_size

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
MOST_MEGAPIXELS = 16  # of a picture that has to be decoded whole
MOST_JPEG_MEGAPIXELS = 60  # of a baseline JPEG, which can be decoded at a smaller scale
LONGEST_SIDE = 30_000
LOGO_BOX, SLIDE_BOX = (800, 400), (2560, 1440)
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
DARK, LIGHT = 90, 190  # grey levels: darker is lost on a dark background, lighter on a light one
DOMINANT_SHARE = 0.4  # of the opaque pixels, for a picture to count as dark or light


def logo(content: bytes) -> CheckedFile:
    """A PNG with any transparent margin cut off, so that the logo fills its place."""
    picture = _read(content, SLIDE_BOX)
    picture = picture.crop(picture.getbbox())
    picture.thumbnail(LOGO_BOX, Image.Resampling.LANCZOS)
    return _encode(picture, "PNG")


def slide(content: bytes) -> CheckedFile:
    picture = _read(content, SLIDE_BOX)
    return _encode(picture, "PNG" if _has_transparency(picture) else "JPEG")


def _read(content: bytes, box: tuple[int, int]) -> Image.Image:
    """Decode a picture to RGBA, no larger than the box. An animation gives its first image."""
    check_size(content, PICTURE_MB)
    Image.init()
    try:
        with Image.open(BytesIO(content), formats=[f for f in FORMATS if f in Image.OPEN]) as file:
            is_a_photo = isinstance(file, JpegImageFile) and not file.info.get("progressive")
            pixels = (MOST_JPEG_MEGAPIXELS if is_a_photo else MOST_MEGAPIXELS) * 10**6
            if file.width * file.height > pixels or max(file.size) > LONGEST_SIDE:
                raise Image.DecompressionBombError
            file.draft(None, _size_needed(file.size, box))
            ImageOps.exif_transpose(file, in_place=True)
            picture = _in_srgb(file)
    except Image.DecompressionBombError:
        message = _(
            "That picture is too large. It may have {most} megapixels, or {photo} megapixels as an"
            " ordinary JPEG, and {side:,} pixels a side. Save a smaller copy."
        )
        limits = {"most": MOST_MEGAPIXELS, "photo": MOST_JPEG_MEGAPIXELS, "side": LONGEST_SIDE}
        raise TooLarge(message.format(**limits)) from None
    except UnidentifiedImageError:
        raise Unreadable(_why_unreadable(content)) from None
    except Exception as fault:  # Pillow's decoders raise many kinds
        raise Unreadable(_("That picture is damaged or cut short. Save it again.")) from fault
    picture.thumbnail(box, Image.Resampling.LANCZOS)
    if not picture.getbbox():
        raise Unreadable(_("That picture is wholly transparent, so nothing would show."))
    return picture


def _size_needed(size: tuple[int, int], box: tuple[int, int]) -> tuple[int, int]:
    """The size at which the picture fills the box, whichever way up it turns out to be."""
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
            converted = ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode="RGB")
            assert converted is not None
            converted.putalpha(plain.getchannel("A"))
            return converted
    return plain


def _why_unreadable(content: bytes) -> str:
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


def _has_transparency(picture: Image.Image) -> bool:
    return any(picture.getchannel("A").histogram()[:255])


def _ink(picture: Image.Image) -> str:
    """Whether a picture with a transparent background is mostly "dark", "light" or neither."""
    mask = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    greys = picture.convert("L").histogram(mask)
    solid, dark, light = sum(greys), sum(greys[:DARK]), sum(greys[LIGHT + 1 :])
    if solid > 0.75 * picture.width * picture.height:  # a badge or a photo has a background
        return ""
    if not solid or max(dark, light) < DOMINANT_SHARE * solid:
        return ""
    return "dark" if dark > light else "light"


def _encode(picture: Image.Image, image_format: str) -> CheckedFile:
    file = BytesIO()
    picture.info.clear()  # a phone's photo says where it was taken
    if image_format == "JPEG":
        picture.convert("RGB").save(
            file, image_format, quality=88, subsampling=0
        )  # keeps lettering crisp
    else:
        picture.save(file, image_format)
    return CheckedFile(file.getvalue(), Image.MIME[image_format], _ink(picture))

from io import BytesIO

import pytest
from PIL import Image, ImageCms

from spreadsheets.errors import TooLarge, Unreadable
from tests.tournaments.branding.samples import picture, saved, wav
from tournaments.branding import pictures, sounds

FRAME = b"\xff\xfb\x90\x64" + bytes(413)
M4A = b"\0\0\0\x18ftypM4A " + bytes(100) + b"hdlr" + bytes(8) + b"soun"


def opened(checked):
    return Image.open(BytesIO(checked.content))


def middle(checked):
    image = opened(checked).convert("RGB")
    return image.getpixel((image.width // 2, image.height // 2))


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", kind) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP")]
    + [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "WEBP")],
)
def test_a_picture_keeps_its_colour_however_it_was_saved(mode, kind):
    file = saved(Image.new("RGB", (40, 20), (204, 51, 0)).convert(mode), kind)
    assert middle(pictures.slide(file)) == pytest.approx((204, 51, 0), abs=4)


def test_sixteen_bits_of_grey_do_not_turn_white():
    assert middle(pictures.logo(saved(Image.new("I;16", (8, 8), 0x4000), "PNG"))) == (64, 64, 64)


@pytest.mark.parametrize(
    "profile",
    [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), b"junk"],
    ids=len,
)
def test_a_colour_profile_is_applied_or_if_broken_passed_over(profile):
    file = saved(Image.new("RGBA", (8, 8), (204, 51, 0, 128)), "PNG", icc_profile=profile)
    assert opened(pictures.logo(file)).getpixel((4, 4)) == (204, 51, 0, 128)


def test_a_phones_photo_is_turned_upright_scaled_down_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (4000, 3000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 2000, 3000))
    exif[0x0112], exif[0x010E] = 6, "12 Acacia Avenue"
    slide = pictures.slide(saved(photo, "JPEG", exif=exif, comment="Acacia"))
    assert (slide.content_type, opened(slide).size) == ("image/jpeg", (1080, 1440))
    assert opened(slide).getpixel((1000, 100)) == pytest.approx((255, 0, 0), abs=4)
    assert b"Acacia" not in slide.content


@pytest.mark.parametrize(("colour", "ink"), [("black", "dark"), ("white", "light"), ("peru", "")])
def test_a_transparent_logo_is_trimmed_and_says_what_it_would_be_lost_on(colour, ink):
    drawing = Image.new("RGBA", (100, 100))
    drawing.paste(colour, (20, 40, 30, 60))
    drawing.paste(colour, (70, 40, 80, 60))
    logo = pictures.logo(saved(drawing, "PNG"))
    assert (opened(logo).size, opened(logo).getpixel((30, 10))[3], logo.ink) == ((60, 20), 0, ink)


@pytest.mark.parametrize(
    ("cause", "content"),
    {
        "empty": b"",
        "HEIC photo.*JPEG": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(50),
        "SVG.*PNG": b"\xef\xbb\xbf<?xml version='1.0'?>\n<svg></svg>",
        "PDF.*PNG": b"%PDF-1.7\n",
        "not a picture": b"<html>Not found</html>",
        "cut short": picture(size=(400, 400))[:300],
        "wholly transparent": saved(Image.new("RGBA", (4, 4)), "PNG"),
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_cannot_be_used_says_why(cause, content):
    with pytest.raises(Unreadable, match=cause):
        pictures.logo(content)


def test_the_limits_are_named():
    with pytest.raises(TooLarge, match="60 megapixels"):
        pictures.slide(saved(Image.new("1", (8000, 8000)), "PNG"))
    with pytest.raises(TooLarge, match=r"10\.1 MB, and the limit is 10 MB"):
        sounds.sound(bytes(10 * 2**20 + 1))


def test_a_sound_is_known_by_its_content():
    tagged = b"ID3\x03\0\0\0\0\x01\x02" + b"x" * 130 + bytes(9) + FRAME
    ogg = b"OggS" + bytes(24) + b"\x01vorbis" + bytes(100)
    kinds = [sounds.sound(each).content_type for each in (FRAME, tagged, wav(), ogg, M4A)]
    assert kinds == ["audio/mpeg", "audio/mpeg", "audio/wav", "audio/ogg", "audio/mp4"]
    assert sounds.sound(tagged).content == FRAME


def test_what_is_not_a_sound_says_so():
    film = M4A.replace(b"M4A ", b"isom") + b"hdlr" + bytes(8) + b"vide"
    others = (picture(kind="WEBP"), picture(kind="JPEG"), ("\ufeffBell" * 99).encode("utf-16-le"))
    causes = {film: "a video", FRAME[:20]: "cut short"} | dict.fromkeys(others, "not a sound")
    for content, cause in causes.items():
        with pytest.raises(Unreadable, match=cause):
            sounds.sound(content)


def test_a_phone_s_recording_does_not_say_where_it_was_made():
    def box(kind, *inside):
        return (8 + len(b"".join(inside))).to_bytes(4) + kind + b"".join(inside)

    def recording(tags):
        track = box(b"trak", box(b"mdia", box(b"hdlr", bytes(8), b"soun")), tags)
        sound = box(b"mdat", b"udta" * 30)
        return box(b"ftyp", b"M4A ") + sound + box(b"moov", track, tags)

    where = box(b"udta", box(b"\xa9xyz", b"+51.5034-000.1276/"))
    assert sounds.sound(recording(where)).content == recording(box(b"free", bytes(len(where) - 8)))

"""Recognising an uploaded sound's format. Browsers decode it, and play a chime if they cannot."""

import re
import struct

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from tournaments.branding.uploads import SOUND_MB, CheckedFile, check_size

LEAST_BYTES = 100  # headers, and something after them
SIGNATURES = {
    # An MP3 header whose version, bit rate and sample rate are all allowed.
    "audio/mpeg": rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x00-\xeb]",
    "audio/aac": rb"\xff[\xf0\xf1\xf8\xf9]",
    "audio/wav": rb"RIFF.{4}WAVE.*?fmt ",
    "audio/ogg": rb"OggS.{23,280}?(\x01vorbis|OpusHead|\x7fFLAC)",
    "audio/flac": rb"fLaC",
    "audio/mp4": rb".{4}ftyp.*?hdlr.{8}soun",
}
MP4_CONTAINERS, MP4_TAGS = (b"moov", b"trak"), (b"udta", b"meta", b"uuid")
VIDEO = rb".{4}ftyp(?!M4A ).*?hdlr.{8}vide|RIFF.{4}AVI |OggS.{23,280}?\x80theora"


def sound(content: bytes) -> CheckedFile:
    check_size(content, SOUND_MB)
    bare = _without_id3_tags(content)
    if re.match(VIDEO, bare, re.DOTALL):
        raise Unreadable(_("That is a video. Save its sound alone, as an MP3 or M4A."))
    for content_type, signature in SIGNATURES.items():
        if re.match(signature, bare, re.DOTALL):
            if len(bare) < LEAST_BYTES:
                raise Unreadable(_("That sound is cut short. Save it again."))
            return CheckedFile(
                _without_mp4_tags(bare) if content_type == "audio/mp4" else bare, content_type
            )
    raise Unreadable(
        _("That is not a sound that can be used here. Choose an MP3, WAV, OGG or M4A.")
    )


def _without_id3_tags(content: bytes) -> bytes:
    """ID3 tags come first, may hold a cover picture, and may be followed by padding."""
    start = 0
    while content.startswith(b"ID3", start) and len(header := content[start : start + 10]) == 10:
        length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(header[:5:-1]))
        has_footer = bool(header[5] & 0x10)
        start += 10 + length + 10 * has_footer
    return content[start:].lstrip(b"\0") if start else content


def _without_mp4_tags(content: bytes) -> bytes:
    """Blank the tags, since a phone's recording can say where it was made.

    They become padding of the same size, because an MP4 file locates its sound by offsets.
    """
    file, start = bytearray(content), 0
    while start + 8 <= len(file):
        size, kind = struct.unpack_from(">I4s", file, start)
        if size == 1:  # the real size follows, in 64 bits
            size = int.from_bytes(file[start + 8 : start + 16])
        if not 8 <= size <= len(file) - start:
            break
        if kind in MP4_TAGS:
            file[start : start + size] = struct.pack(">I4s", size, b"free").ljust(size, b"\0")
        start += 8 if kind in MP4_CONTAINERS else size
    return bytes(file)

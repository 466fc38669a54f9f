import wave
from io import BytesIO

from PIL import Image


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture(colour="teal", size=(40, 20), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def wav(seconds=0.1):
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\0\x10\0\xf0" * int(4000 * seconds))
    return file.getvalue()

"""A picture stands in a text as ![its description](picture:name), named after its content."""

import hashlib
import re
from collections.abc import Collection
from io import BytesIO

from axiom.lib.subprocesses import BadFile

MAX_BYTES = 10 * 1024**2
MAX_PIXELS = 40_000_000
_MAX_SIDE_PIXELS = 1600

PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\(picture:([0-9a-f]{20})\)")


def name_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def tag(name: str, description: str) -> str:
    plain = " ".join(description.replace("[", "(").replace("]", ")").split())
    return f"![{plain}](picture:{name})"


def named_in(*texts: str) -> set[str]:
    return {found[2] for text in texts for found in PICTURE.finditer(text)}


def without(text: str, names: Collection[str]) -> str:
    """With only the description of each of these pictures."""
    return PICTURE.sub(lambda found: f"[{found[1]}]" if found[2] in names else found[0], text)


def as_webp(content: bytes) -> bytes:
    """Upright, small, and without the place where it was taken. Call it in a subprocess."""
    from PIL import Image, ImageOps

    if len(content) > MAX_BYTES:
        raise BadFile(f"The picture is over the limit of {MAX_BYTES // 1024**2} MB.")
    try:
        image = Image.open(BytesIO(content), formats=["JPEG", "PNG", "GIF", "WEBP", "BMP"])
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadFile(
            f"The picture is over the limit of {MAX_PIXELS // 10**6} megapixels."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise BadFile("The picture is not a whole PNG, JPEG, GIF, WebP or BMP file.") from None
    upright.thumbnail((_MAX_SIDE_PIXELS, _MAX_SIDE_PIXELS))
    upright.save(webp := BytesIO(), "WEBP", lossless=image.format != "JPEG")
    return webp.getvalue()

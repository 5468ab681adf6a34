"""Decodes a photo, which can take hundreds of megabytes. Call it with `run_in_subprocess`."""

from io import BytesIO

from PIL import Image, ImageOps

from axiom.lib.subprocesses import BadFile

_MAX_SIDE_PIXELS = 1600


def as_jpeg(content: bytes, max_pixels: int) -> bytes:
    """Return the photo upright and small, without the place where it was taken."""
    try:
        image = Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP"])
        if image.width * image.height > max_pixels:
            raise Image.DecompressionBombError
        image.thumbnail((_MAX_SIDE_PIXELS, _MAX_SIDE_PIXELS))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadFile(
            f"That photo is over the limit of {max_pixels // 10**6} megapixels."
        ) from None
    except OSError:
        raise BadFile(
            "I can't open that. A photo must be a whole JPEG, PNG or WebP file."
        ) from None
    paper = Image.new("RGB", upright.size, "white")  # or a clear background would turn black
    paper.paste(upright, mask=upright)
    paper.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()

"""A JPEG or PNG file as an image of a PDF. Both go in as they are, without being decoded."""

import io
import zlib
from collections.abc import Iterator

from PIL import ExifTags
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from mazelens.solver.errors import BadInput

from .objects import Objects

# For each EXIF orientation, the matrix that sets the stored picture upright within the unit square.
_UPRIGHT = {
    1: "1 0 0 1 0 0",
    2: "-1 0 0 1 1 0",
    3: "-1 0 0 -1 1 1",
    4: "1 0 0 -1 0 1",
    5: "0 -1 -1 0 1 1",
    6: "0 -1 1 0 0 1",
    7: "0 1 1 0 0 0",
    8: "0 1 -1 0 1 0",
}
_MODES = {"1": ("/DeviceGray", 1, 1), "L": ("/DeviceGray", 1, 8), "RGB": ("/DeviceRGB", 3, 8)}
_PNG_SIGNATURE = 8  # bytes


def add_image(objects: Objects, data: bytes) -> tuple[int, str]:
    """The image's number, and the matrix that sets it upright."""
    try:
        # Opening the classes directly spares Pillow's limit on size, which concerns decoding.
        image = (PngImageFile if data.startswith(b"\x89PNG") else JpegImageFile)(io.BytesIO(data))
        space, colours, bits = _MODES[image.mode]
    except (OSError, SyntaxError, KeyError):
        raise BadInput("Its picture in the collection is damaged: delete that and digitize again.") from None
    if profile := image.info.get("icc_profile"):
        stream = objects.add_stream(f"/N {colours} /Filter /FlateDecode", zlib.compress(profile))
        space = f"[/ICCBased {stream} 0 R]"
    entries = (
        f"/Subtype /Image /Width {image.width} /Height {image.height}"
        f" /ColorSpace {space} /BitsPerComponent {bits}"
    )
    if image.format == "JPEG":
        upright = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1), _UPRIGHT[1])
        return objects.add_stream(f"{entries} /Filter /DCTDecode", data), upright
    rows = f"<</Predictor 15 /Colors {colours} /BitsPerComponent {bits} /Columns {image.width}>>"
    packed = b"".join(_png_data(data))
    return objects.add_stream(f"{entries} /Filter /FlateDecode /DecodeParms {rows}", packed), _UPRIGHT[1]


def _png_data(data: bytes) -> Iterator[bytes]:
    """A chunk is its length, its kind, its content and a checksum."""
    place = _PNG_SIGNATURE
    while place < len(data):
        end = place + 8 + int.from_bytes(data[place : place + 4])
        if data[place + 4 : place + 8] == b"IDAT":
            yield data[place + 8 : end]
        place = end + 4

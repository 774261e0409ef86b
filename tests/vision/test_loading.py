import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import mazelens
from mazelens import BadInput
from tests.helpers import encoded

GREY = np.kron(np.array([[0, 255, 128], [255, 60, 255]], np.uint8), np.ones((32, 32), np.uint8))
RGB = np.dstack([GREY, GREY, 255 - GREY])
FORMATS = ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "TIFF"]

pillow_heif.register_heif_opener()


def loads_as(source, expected, page=1):
    pixels = mazelens.open_picture(source, page).pixels
    expected = expected if expected.ndim == 3 else np.dstack([expected] * 3)
    return (
        pixels.dtype == np.uint8
        and pixels.shape == expected.shape
        and np.abs(pixels - expected.astype(int)).mean() < 6
    )


def pdf(content, size=(72, 72), trailer=b""):
    return b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 4 0 R>> endobj
4 0 obj <</Length %d>> stream
%b
endstream endobj
trailer <</Root 1 0 R%b>>""" % (*size, len(content), content, trailer)


@pytest.mark.parametrize("picture_format", FORMATS)
def test_a_file_is_judged_by_its_content(picture_format, tmp_path):
    path = tmp_path / "my 迷路 (1).txt"
    path.write_bytes(encoded(RGB, picture_format))
    assert loads_as(path, RGB)


@pytest.mark.parametrize("picture_format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"), [(6, np.rot90(RGB)), (3, RGB[::-1, ::-1]), (2, RGB[:, ::-1])]
)
def test_exif_rotation_is_applied(picture_format, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert loads_as(encoded(stored, picture_format, exif=exif.tobytes()), RGB)


def test_deep_grey_cmyk_and_one_bit():
    assert loads_as(encoded(GREY.astype(np.uint16) * 257, "PNG"), GREY)
    assert loads_as(encoded(GREY.astype(np.uint16) * 16, "TIFF"), GREY)
    assert loads_as(encoded(Image.fromarray(RGB).convert("CMYK"), "JPEG"), RGB)
    assert loads_as(encoded(GREY > 100, "TIFF", compression="group4"), (GREY > 100) * 255)


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 0)])
def test_ink_on_transparency_shows(ink, paper):
    drawn = GREY < 100
    rgba = np.dstack([np.full_like(RGB, ink), drawn * np.uint8(255)])
    assert loads_as(encoded(rgba, "PNG"), np.where(drawn, ink, paper))


def test_images_and_arrays_are_taken_and_left_as_they_were():
    image = Image.fromarray(RGB)
    assert loads_as(image, RGB)
    assert loads_as(RGB[:, ::-1], RGB[:, ::-1])
    assert loads_as(GREY / 255, GREY)
    assert loads_as(GREY > 100, (GREY > 100) * 255)
    assert np.array_equal(image, RGB)
    with pytest.raises(BadInput, match="no picture"):
        mazelens.read(np.zeros((4, 4, 2)))


@pytest.mark.parametrize("picture_format", ["TIFF", "PDF"])
def test_pages_count_from_one(picture_format):
    data = encoded(
        RGB, picture_format, save_all=True, append_images=[Image.fromarray(RGB[::-1])], resolution=300
    )
    assert mazelens.count_pages(data) == 2
    assert np.abs(mazelens.open_picture(data, 2).pixels[8, 8] - RGB[-1, 0].astype(int)).max() < 12
    assert np.allclose(mazelens.open_picture(data).pixels.shape, RGB.shape, atol=1)
    for page in (0, 3):
        with pytest.raises(BadInput, match="from 1 to 2"):
            mazelens.open_picture(data, page)


@pytest.mark.parametrize("dpi", [200, 300, 400])
def test_a_scan_in_a_pdf_comes_back_at_its_own_size(dpi):
    scan = np.random.default_rng(0).random((877, 620)) < 0.5
    assert mazelens.open_picture(encoded(scan, "PDF", resolution=dpi)).pixels.shape[:2] == scan.shape


def test_a_pdf_is_rendered_more_finely_for_hairlines_and_less_for_a_poster():
    lines = b" ".join(b"%d 5 m %d 60 l S" % (x, x) for x in range(5, 65, 3))
    assert len(mazelens.open_picture(pdf(b"2 w " + lines)).pixels) == 200
    assert len(mazelens.open_picture(pdf(b"0.2 w " + lines)).pixels) >= 5 * 72
    assert len(mazelens.open_picture(pdf(b"2 w " + lines, (5000, 5000))).pixels) < 5000


@pytest.mark.parametrize("picture_format", [*FORMATS, "PDF"])
def test_half_a_file_is_refused(picture_format):
    data = encoded(np.random.default_rng(0).integers(0, 255, (96, 96, 3), np.uint8), picture_format)
    with pytest.raises(BadInput, match="damaged"):
        mazelens.open_picture(data[: len(data) // 2])


def test_half_a_progressive_jpeg_is_refused():
    data = encoded(np.random.default_rng(0).integers(0, 255, (96, 96, 3), np.uint8), "JPEG", progressive=True)
    with pytest.raises(BadInput, match="damaged"):
        mazelens.open_picture(data[: len(data) // 2])


def test_a_phone_photo_with_a_second_frame_is_one_page():
    data = encoded(RGB, "MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))])
    assert (mazelens.count_pages(data), loads_as(data, RGB)) == (1, True)


def test_an_encrypted_pdf_says_so():
    lock = b"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%b>/U<%b>>>" % (b"ab" * 32, b"cd" * 32)
    with pytest.raises(BadInput, match="encrypted"):
        mazelens.open_picture(pdf(b"", trailer=lock))


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [17_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    file = io.BytesIO(encoded(GREY, "PNG"))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    file.seek(12)
    file.write(header + struct.pack(">I", zlib.crc32(header)))
    with pytest.raises(BadInput, match="256 million pixels"):
        mazelens.open_picture(file.getvalue())

import base64
import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, TiffImagePlugin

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


def pdf(content, size=(72, 72), trailer=b"", page=b"", catalog=b"", objects=b""):
    return b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R%b>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 4 0 R%b>> endobj
4 0 obj <</Length %d>> stream
%b
endstream endobj
%b
trailer <</Root 1 0 R%b>>""" % (catalog, *size, page, len(content), content, objects, trailer)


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


@pytest.mark.parametrize("side", [17_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    file = io.BytesIO(encoded(GREY, "PNG"))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    file.seek(12)
    file.write(header + struct.pack(">I", zlib.crc32(header)))
    with pytest.raises(BadInput, match="256 million pixels"):
        mazelens.open_picture(file.getvalue())


def test_a_pdf_with_a_larger_unit_is_rendered_at_its_true_size():
    assert mazelens.open_picture(pdf(b"", (18, 9), page=b"/UserUnit 8")).pixels.shape == (200, 400, 3)


def test_a_form_field_is_drawn():
    field = b"""5 0 obj <</Type/Annot/Subtype/Widget/FT/Btn/Ff 65536/T(a)/F 4/Rect[0 0 36 72]/AP<</N 6 0 R>>>>
endobj 6 0 obj <</Subtype/Form/BBox[0 0 36 72]/Length 14>> stream\n0 0 36 72 re f\nendstream endobj"""
    data = pdf(b"", page=b"/Annots[5 0 R]", catalog=b"/AcroForm<</Fields[5 0 R]>>", objects=field)
    assert loads_as(data, np.tile(np.repeat([0, 255], 100), (200, 1)))


def test_a_tiffs_thumbnail_is_no_page():
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as tiff:
        for pixels, is_thumbnail in ((RGB[::8, ::8], 1), (RGB, 0), (RGB[::8, ::8], 1), (RGB[::-1], 0)):
            Image.fromarray(pixels).save(tiff, "TIFF", tiffinfo={254: is_thumbnail})
            tiff.newFrame()
    data = file.getvalue()
    assert (mazelens.count_pages(data), loads_as(data, RGB), loads_as(data, RGB[::-1], 2)) == (2, True, True)


def test_a_deep_tiff_with_white_as_zero():
    data = encoded(~(GREY.astype(np.uint16) * 257), "TIFF")
    black_is_zero, white_is_zero = (struct.pack("<HHIH", 262, 3, 1, value) for value in (1, 0))
    data = data.replace(black_is_zero, white_is_zero)
    assert loads_as(data, GREY)
    assert loads_as(Image.open(io.BytesIO(data)), GREY)


def test_the_hosts_pillow_settings_neither_change_nor_matter(tmp_path):
    for name in FORMATS:
        (tmp_path / name).write_bytes(encoded(RGB, name))
    script = """
import sys, mazelens
from PIL import Image
Image.MAX_IMAGE_PIXELS = 100
assert all(mazelens.open_picture(name).pixels.shape == (64, 96, 3) for name in sys.argv[1:])
assert Image.MAX_IMAGE_PIXELS == 100 and "HEIF" not in Image.OPEN
"""
    names = [name for name in FORMATS if name != "WEBP"]  # whose decoder always heeds the limit
    subprocess.run([sys.executable, "-c", script, *names], cwd=tmp_path, check=True)


def svg(body, size='width="600" height="300"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<?xml version="1.0"?>\n<!-- A maze -->\n<svg {spaces} {size}>{body}</svg>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_svg_keeps_its_own_pixels(encoding):
    drawing = svg('<rect id="a" width="150" height="300"/><use xlink:href="#a" x="150"/>')
    assert loads_as(drawing.encode(encoding), np.tile(np.repeat([0, 255], 300), (300, 1)))


def test_a_small_or_fine_svg_is_enlarged():
    lines = "".join(f'<path d="M{x} 0V300" stroke="black" stroke-width="0.5"/>' for x in range(5, 600, 10))
    assert mazelens.open_picture(svg(lines).encode()).pixels.shape == (1200, 2400, 3)
    tiny = svg('<rect width="5" height="5"/>', 'viewBox="0 0 20 10"')
    assert mazelens.open_picture(tiny.encode()).pixels.shape == (240, 480, 3)


def test_words_in_an_svg_show_in_any_font():
    drawing = svg('<text y="99" font-size="60" font-family="Unheard Of">START</text>')
    assert mazelens.open_picture(drawing.encode()).pixels.min() == 0


def test_an_svg_shows_its_own_pictures_and_no_other_files(tmp_path):
    black = tmp_path / "black.png"
    black.write_bytes(encoded(np.zeros((4, 8), np.uint8), "PNG"))

    def showing(link, name="href"):
        return svg(f'<image width="600" height="300" {name}="{link}"/>').encode()

    def embedded(kind, data):
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    assert mazelens.open_picture(showing(embedded("png", black.read_bytes()))).pixels.max() == 0
    assert mazelens.open_picture(showing(embedded("svg+xml", showing(black)))).pixels.min() == 255
    filtered = (
        f'<filter id="f"><feImage href="{black}"/></filter><rect width="99" height="99" filter="url(#f)"/>'
    )
    for drawing in (showing(black), showing(black, "xlink:href"), svg(filtered).encode()):
        with pytest.raises(BadInput, match="another file"):
            mazelens.open_picture(drawing)


def test_half_an_svg_is_refused():
    with pytest.raises(BadInput, match="damaged"):
        mazelens.open_picture(svg("<g></g>")[:-9].encode())

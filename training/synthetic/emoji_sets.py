"""The same emoji as many illustrators drew them, from Iconify's packages. CONTRIBUTING.md credits them."""

import io
import json
import re
import subprocess
import tarfile
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from .art import SPRITE_SIDE, Sprite

VERSIONS = {
    "twemoji": "1.2.5", "noto-v1": "1.2.5", "fxemoji": "1.2.2", "streamline-emojis": "1.2.4",
    "emojione": "1.2.3", "emojione-v1": "1.2.3", "emojione-monotone": "1.2.1",
    "fluent-emoji-flat": "1.2.6", "openmoji": "1.2.29",
}  # fmt: skip
FOLDER = Path.home() / ".cache/mazelens/emoji"


def names_of(family: str, code: int) -> list[str]:
    """Of an emoji's drawings in one set. Older sets go by Unicode's own names, and the rest as Twemoji."""
    names = _file("twemoji", "chars").get(f"{code:x}", ""), unicodedata.name(chr(code), "")
    wanted = set(map(_letters, names))
    return [name for name, letters in _names(family) if letters in wanted]


def drawn(family: str, name: str) -> Sprite:
    return _drawn(family, name).astype(np.float32) / 255


@cache
def _drawn(family: str, name: str) -> NDArray[np.uint8]:
    icons = _file(family, "icons")
    icon = {"left": 0, "top": 0} | icons | icons["icons"][name]
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}">{body}</svg>'
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg.format_map(icon), width=SPRITE_SIDE)))
    return np.asarray(image.crop(image.getbbox()).convert("RGBa"))


@cache
def _names(family: str) -> list[tuple[str, str]]:
    return [(name, _letters(name)) for name in _file(family, "icons")["icons"]]


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower()) or name


@cache
def _file(family: str, name: str) -> Any:
    package = FOLDER / f"iconify-json-{family}-{VERSIONS[family]}.tgz"
    if not package.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", f"@iconify-json/{family}@{VERSIONS[family]}"], cwd=FOLDER, check=True)
    with tarfile.open(package) as archive:
        return json.load(archive.extractfile(f"package/{name}.json") or io.BytesIO())

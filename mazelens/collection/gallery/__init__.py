"""index.html: one file that opens from disk, asks the network for nothing, and lists all without scripts."""

import base64
import hashlib
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from mazelens.solver.doubts import Doubt, Remedy

from ...reports.fields import counted
from ..catalog import Entry, Gap, doubtful_first

_KINDS = {"walls": "Walls", "symbols": "Symbols", "lines": "Lines"}
_STATUSES = {"unsure": "Unsure", "no-route": "No route", "solved": "Solved"}
_GAPS = {
    "failed": "Could not be read",
    "kept": "Corrections of pages that have since changed",
    "waiting": "Not read yet",
    "no-maze": "Pages with no maze",
    "skipped": "Other files, passed over",
}
_REMEDIES = {
    Remedy.ENDS: "Compare the start and the goal with the page.",
    Remedy.WALLS: "Compare the ringed place with the page.",
    Remedy.ROUTE: "Compare the route with the page.",
    Remedy.CELL: "Compare the ringed cell with the page.",
    Remedy.VIA: "Compare the route with the page's own words.",
    Remedy.CROSSING: "Compare the ringed place with the page.",
    Remedy.RULE: "Compare the rule with the page's own words.",
    Remedy.SHARPER: "A sharper scan would settle it.",
    Remedy.WHOLE: "A scan of the whole maze would settle it.",
    Remedy.ANGLE: "A scan without glare would settle it.",
}
_QUIET_GAPS = ("no-maze", "skipped")


def to_html(entries: Sequence[Entry], gaps: Sequence[Gap]) -> bytes:
    page, style, script = (
        files(__package__).joinpath(f"gallery.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    sources = len({entry.source for entry in entries})
    rows: list[Entry | Gap] = [*entries, *gaps]
    books = {row.source for row in rows if row.page and row.page > 1}
    failed = sum(gap.status == "failed" for gap in gaps)
    return (
        Template(page)
        .substitute(
            style=style,
            script=script,
            style_hash=_hash(style),
            script_hash=_hash(script),
            totals=f"{counted(len(entries), 'maze')} from {counted(sources, 'file')}",
            failures=f' · <a class="alarm" href="#failed">{failed:,} could not be read</a>' if failed else "",
            kinds=_options(_KINDS, (entry.kind for entry in entries)),
            statuses=_options(_STATUSES, (entry.status for entry in entries)),
            cards="\n".join(_card(entry, books) for entry in doubtful_first(entries)),
            gaps="\n".join(
                _gap_list(status, [gap for gap in gaps if gap.status == status], books) for status in _GAPS
            ),
        )
        .encode()
    )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _options(names: Mapping[str, str], values: Iterable[str]) -> str:
    counts = Counter(values)
    return "".join(
        f'<option value="{value}">{name} ({counts[value]:,})</option>' for value, name in names.items()
    )


def _origin(row: Entry | Gap, books: Container[str]) -> str:
    """Only a source of several pages has its page named."""
    page = f", page {row.page}" if row.page and row.source in books else ""
    return f"<bdi>{escape(row.source)}</bdi>{page}"


def _card(entry: Entry, books: Container[str]) -> str:
    """Only the user's words need escaping: ids and file names are made of safe letters."""
    puzzle, answer = entry.previews
    label = escape(entry.label)
    doubts = "".join(f"<li>{escape(message)}</li>" for message in dict.fromkeys(map(_worded, entry.doubts)))
    links = {"Overlay": entry.overlay, "Page": entry.picture, "SVG": entry.svg, "Data": entry.file}
    return f"""\
<article id="{entry.id}" data-kind="{entry.kind}" data-status="{entry.status}">
<a class="puzzle" href="{entry.picture or entry.svg}"><img loading="lazy" src="{puzzle}" alt="{label}"></a>
<a class="answer" href="{entry.overlay}"><img loading="lazy" src="{answer}" alt="Answer to {label}"></a>
<header><h2 dir="auto">{label}</h2><span class="status">{_STATUSES[entry.status]}</span></header>
<p class="source">{_origin(entry, books)}</p>
<p class="facts">{escape(" · ".join(_facts(entry)))}</p>
{f'<ul class="doubts">{doubts}</ul>' if doubts else ""}
<footer><label><input type="checkbox" checked> Answer</label>
{" ".join(f'<a href="{name}">{words}</a>' for words, name in links.items() if name)}</footer>
</article>"""


def _worded(doubt: Doubt) -> str:
    """The gallery's readers can look, and can change nothing."""
    return f"{doubt.problem} {_REMEDIES.get(doubt.remedy, '')}".rstrip()


def _facts(entry: Entry) -> list[str]:
    size = f", {entry.size[0]:,} \N{MULTIPLICATION SIGN} {entry.size[1]:,}" if entry.size else ""
    length = f"route of {entry.length:,.0f} pixels" if entry.length and entry.kind != "lines" else ""
    route = length if entry.moves is None else counted(entry.moves, "move")
    facts = (
        _KINDS[entry.kind] + size,
        "no route found" if entry.status == "unsure" and entry.length is None else route,
        (entry.rules or "").replace(",", ", "),
        "confirmed by its curator" if entry.confirmed else "corrected" * entry.corrected,
    )
    return list(filter(None, facts))


def _gap_list(status: str, gaps: Sequence[Gap], books: Container[str]) -> str:
    if not gaps:
        return ""
    reasons = ("" if status == "no-maze" else f" <span>{escape(gap.message)}</span>" for gap in gaps)
    items = "\n".join(
        f"<li>{_origin(gap, books)}{reason}</li>" for gap, reason in zip(gaps, reasons, strict=True)
    )
    return (
        f'<details id="{status}"{"" if status in _QUIET_GAPS else " open"}>'
        f"<summary>{_GAPS[status]} ({len(gaps):,})</summary><ul>\n{items}\n</ul></details>"
    )

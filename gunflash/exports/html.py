"""The after-action report and the table's replay as one file, with the whole game inside it and no need of a server.

Its maps need JavaScript, and only the report is printed. It takes no filter but `--at`, `--as` and `--all`.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from posixpath import normpath

import msgspec

from gunflash.exports.record import recorded
from gunflash.exports.report import Block, Map, Points, Report, Row, Table, report
from gunflash.selection import Excerpt
from gunflash.table import STATIC
from gunflash_events.errors import Unusable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:"
_LINKS = re.compile(r'<link rel="stylesheet".*?</script>', re.DOTALL)
_SHEET = re.compile(r'<link rel="stylesheet" href="../static/([^"]+)"')
_IMPORT = re.compile(r'(?:(?<=\bfrom ")|(?<=^import "))\.[^"]+', re.MULTILINE)
_BODY = re.compile("<body[^>]*>")


def render(excerpt: Excerpt) -> str:
    """It has the orders in force; with `everything`, those taken back as well."""
    if excerpt.selection.filtered:
        raise Unusable("The html format replays a whole game, so it takes no filter but --at, --as and --all.")
    told = report(excerpt)
    record = recorded(excerpt, [block.seq for _, blocks in told.sections for block in blocks if isinstance(block, Map)])
    head = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<style>{"".join(map(_read, _SHEET.findall(_read("table.html"))))}</style>
<script type="application/json" id="record">{_embedded(record)}</script>
<script type="importmap">{_embedded({"imports": _modules()})}</script>
<script type="module">import "main.js";</script>"""
    page = _read("table.html").replace("<title>Gunflash", f"<title>{escape(record['heading']['title'])}")
    page = _BODY.sub(lambda body: body[0] + _article(told), page, count=1)
    return _LINKS.sub(lambda _: head, page, count=1)


def _article(told: Report) -> str:
    """It reads without a script, but for its maps, which the page draws from the replay's own frames."""
    sections = (
        f"<section><h2>{escape(title)}</h2>{''.join(map(_block, blocks))}</section>\n"
        for title, blocks in told.sections
    )
    return f"""
<article id="report">
<h1>{escape(told.title)}</h1>
<p class="byline">{escape(told.byline)} <a class="watch" href="#at=1">Watch the replay</a></p>
<noscript><p>The maps and the replay need JavaScript: open this file in a browser.</p></noscript>
{"".join(sections)}</article>"""


def _block(block: Block) -> str:
    match block:
        case Points():
            return f"<ul>{_each('li', block.lines)}</ul>"
        case Table():
            return f"<table><tr>{_each('th', block.headings)}</tr>{''.join(map(_row, block.rows))}</table>"
        case Map():
            return f'<figure data-seq="{block.seq}"><figcaption>{_link(block.caption, block.seq)}</figcaption></figure>'
    return _each("p", [block])


def _row(row: Row) -> str:
    *cells, last = row.cells
    return f"<tr>{_each('td', cells)}<td>{_link(last, row.seq) if row.seq else escape(last)}</td></tr>"


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _link(text: str, seq: int) -> str:
    return f'<a href="#at={seq}">{escape(text)}</a>'


def _modules() -> dict[str, str]:
    """All that the page imports. A module at a `data:` address has no neighbours, so each goes by its bare path."""
    found: dict[str, str] = {}

    def gather(name: str) -> str:
        if name not in found:
            found[name] = ""
            text = _IMPORT.sub(lambda path: gather(normpath(f"{name}/../{path[0]}")), _read(name))
            found[name] = f"data:text/javascript;base64,{b64encode(text.encode()).decode()}"
        return name

    gather("main.js")
    return found


def _embedded(value: object) -> str:
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")

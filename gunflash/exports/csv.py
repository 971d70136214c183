"""A table for Excel and LibreOffice: UTF-8 with a mark, commas, CRLF, and no cell that could be a formula."""

import csv
import io
import re
from collections.abc import Sequence

from gunflash.exports import table
from gunflash.story import Story

# Where the list separator is a semicolon or a tab, a spreadsheet starts a cell after each, quoted or not.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@])')


def render(stories: Sequence[Story]) -> bytes:
    sheet = io.StringIO(newline="")
    writer = csv.writer(sheet)
    writer.writerow(table.COLUMNS)
    for row in map(table.flat, table.rows(stories)):
        writer.writerow(_cell(row[name], kind) for name, kind in table.COLUMNS.items())
    return sheet.getvalue().encode("utf-8-sig")


def _cell(value: object, kind: table.Kind) -> object:
    if not isinstance(value, str):
        return str(value).upper() if isinstance(value, bool) else value
    if kind in table.NESTED:
        return value.replace(";", "\\u003b")
    return _FORMULA.sub("'", value.replace("\0", "\ufffd"))

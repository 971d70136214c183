"""ASL's terrain chart, as Gunflash has it."""

from collections.abc import Iterator

from msgspec.structs import asdict, fields

from docs.pages.descriptions import meaning
from docs.pages.markdown import opening, section, table
from gunflash_projections.asl.map.terrain import CHART, HEXSIDE_MF, HEXSIDE_TEM, Ground


def _cell(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "yes" if value else ""
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _heading(column: str) -> str:
    return column.upper() if column in ("mf", "mp", "tem") else column.capitalize()


def terrain() -> Iterator[str]:
    yield from opening(
        "Terrain",
        "[`map`](asl-scenario.md#map) puts it on a map. [Rule coverage](../rule-coverage.md) has the rest of each "
        "rule, and streams (B20), Rowhouses (B23.71), Factories (B23.74) and railroads (B32).",
    )
    columns = [field.name for field in fields(Ground)]
    rows = ((f"`{name}`", *map(_cell, asdict(ground).values())) for name, ground in CHART.items())
    yield from table(("Terrain", *map(_heading, columns)), rows)
    yield from table(("Column", "Means"), ((_heading(column), meaning(Ground, column)) for column in columns))
    yield from section("Hexsides")
    yield from table(("Hexside", "MF", "TEM"), ((n, f"+{mf}", str(HEXSIDE_TEM[n])) for n, mf in HEXSIDE_MF.items()))

"""Opens a CSV or xlsx file, telling its format from its content."""

from dataclasses import replace

from controller.weighing.rosters.delimited import read_delimited, split_text
from controller.weighing.rosters.grid import Expected, Grid, GridRow, RosterError, tidy

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (xls), or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def open_grids(raw: bytes, expected: Expected) -> list[Grid]:
    """One for each sheet. Raises RosterError."""
    if len(raw) > (most := expected.most_megabytes) * 1_000_000:
        raise RosterError(f"it is over the limit of {most} MB. Save the table alone, as CSV.")
    for signature, what in _OTHER_FORMATS.items():
        if raw.startswith(signature):
            raise RosterError(f"it is {what}. Save it as xlsx or CSV.")
    if raw.startswith(b"PK\3\4"):
        from controller.weighing.rosters.workbook import read_workbook  # openpyxl is large

        grids = read_workbook(raw, expected)
    else:
        grids = [read_delimited(raw, expected)]
    return [_tidied(_split_if_one_column(grid, expected)) for grid in grids]


def _split_if_one_column(grid: Grid, expected: Expected) -> Grid:
    """A spreadsheet that expects another separator puts each whole line in column A."""
    if not grid.rows or any(any(row.cells[1:]) for row in grid.rows):
        return grid
    if any(expected.header_fit(grid.rows)):
        return grid
    lines = {row.number: row.cells[0].replace("\n", " ").replace("\r", " ") for row in grid.rows}
    split = split_text(
        "\n".join(lines.get(number + 1, "") for number in range(max(lines))), expected
    )
    return replace(grid, rows=split.rows, separator=split.separator)


def _tidied(grid: Grid) -> Grid:
    rows = (
        GridRow(row.number, tuple(cell and tidy(cell) for cell in row.cells)) for row in grid.rows
    )
    return replace(grid, rows=[row for row in rows if any(row.cells)])

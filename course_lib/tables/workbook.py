"""One sheet of an Excel workbook, as comma-separated text."""

import csv
import io
import re
import zipfile
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from course_lib.language import _
from course_lib.tables.cells import is_number, readings
from course_lib.tables.source import check_size

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A small file may grow to so much when it is read, and a larger one in proportion.
SPARE_CELLS, SPARE_BYTES = 500_000, 20_000_000


def read_sheet(data: bytes, sheet: str | int | None, skip: int) -> tuple[str, str, list[str]]:
    """The text, the sheet's name, and the other sheets' names."""
    try:
        if data.startswith(ZIP):
            _check_archive(zipfile.ZipFile(io.BytesIO(data)), SPARE_BYTES + 50 * len(data))
        else:
            _check_old_sheets(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = [s.name for s in sheets]
        wanted = [name for i, name in enumerate(names) if sheet in (i, name)]
        if sheet is None:
            wanted = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        if not wanted:
            message = _("sheet = {value!r}: pass one of {names}.")
            raise ValueError(message.format(value=sheet, names=names))
        name, rows = _first_with_numbers(book, wanted)
    except ValueError:
        raise
    except Exception as error:  # zipfile, zlib and calamine share no base class
        message = _("The file is damaged, locked or not a workbook. Save the table as xlsx or CSV.")
        raise ValueError(message) from error
    # Each skipped row must be one line of the text.
    rows[:skip] = [[" ".join(cell.split()) for cell in row] for row in rows[:skip]]
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue(), name, [other for other in names if other != name]


def _check_archive(archive: zipfile.ZipFile, most_bytes: int) -> None:
    """Calamine allocates a sheet's whole rectangle, and copies a text to each cell that has it."""
    check_size(size := sum(part.file_size for part in archive.infolist()))
    repeats = ValueError(_("A sheet repeats very long texts. Delete the columns that hold them."))
    if size > most_bytes:
        raise repeats
    archive.getinfo("xl/workbook.xml")  # the other zipped formats cannot be measured
    parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    shared = b"".join(part for part in parts if b"sst" in part[:200])
    lengths = {b"%d" % i: len(t) for i, t in enumerate(re.split(rb"<(?:\w+:)?si\b", shared)[1:])}
    for part in parts:
        filled = re.findall(rb'[<:]c (?:[^>]*? )??r="([A-Z]+)(\d+)"[^>/]*>', part)
        widest = max({column.rjust(3, b"@") for column, row in filled}, default=b"")
        width = sum((letter - 64) * 26**i for i, letter in enumerate(widest[::-1]))
        height = max(map(int, {row for column, row in filled}), default=0)
        _check_rectangle(width * height, len(filled))
        used = re.findall(rb' t="s"[^>]*>\s*<[\w:]+>(\d+)', part)
        if sum(lengths.get(i, 0) for i in used) > most_bytes:
            raise repeats


def _check_old_sheets(data: bytes) -> None:
    """Each sheet of an xls file has a record of its extent, and a cell takes six bytes or more."""
    for rows, columns in re.findall(rb"(?s)\0\x02\x0e\0..\0\0(...)\0.\0(..)\0\0", data):
        cells = int.from_bytes(rows, "little") * int.from_bytes(columns, "little")
        _check_rectangle(cells, len(data) // 6)


def _check_rectangle(cells: int, filled: int) -> None:
    if cells > SPARE_CELLS + 10 * filled:
        message = _("A sheet has cells very far from its table. Copy the table to a new workbook.")
        raise ValueError(message)


def _first_with_numbers(book: CalamineWorkbook, names: list[str]) -> tuple[str, list[list[str]]]:
    """Pass over sheets of notes; where no sheet has numbers, take the longest."""
    longest = names[0], list[list[str]]()
    for name in names:
        rows = _rows(book.get_sheet_by_name(name, load_merged_cells=True))
        if sum(any(map(is_number, row)) for row in rows[:1000]) >= 2:
            return name, rows
        longest = max(longest, (name, rows), key=lambda sheet: len(sheet[1]))
    return longest


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    """A cell merged downwards, such as a subject's name, holds for each of its rows."""
    if sheet.end and (cells := (sheet.end[0] + 1) * (sheet.end[1] + 1)) > SPARE_CELLS:
        _check_rectangle(cells, sum(len(row) - row.count("") for row in sheet.iter_rows()))
    rows = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _as_text(cell: Any) -> str:
    text = str(cell)
    if not isinstance(cell, float):
        return text.removesuffix(" 00:00:00")
    # A true 1.234 is written 1.2340, which nobody can take for a thousand.
    return (
        text + "0" if text[-4:-3] == "." and len(readings(text)) == 2 else text.removesuffix(".0")
    )

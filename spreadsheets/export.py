"""CSV and XLSX that a spreadsheet opens correctly, with users' text kept as text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice, zip_longest
from typing import Any

from babel.numbers import get_decimal_symbol

from live.priority import give_way

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # XML cannot hold these


def as_csv(rows: Iterable[Sequence[object]], locale: str) -> bytes:
    """Where the decimal mark is a comma, Excel expects semicolons between cells."""
    has_commas, text = get_decimal_symbol(locale) == ",", io.StringIO()
    writer = csv.writer(text, delimiter=";" if has_commas else ",")
    for row in rows:
        give_way()
        writer.writerow([_as_text(cell, has_commas) for cell in row])
    return text.getvalue().encode("utf-8-sig")  # without a byte order mark, Excel garbles accents


def _as_text(cell: object, has_commas: bool) -> object:
    if isinstance(cell, Decimal | float) and has_commas:
        return str(cell).replace(".", ",")
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def as_xlsx(worksheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    """Each worksheet's first row is its headings."""
    from openpyxl import Workbook  # here, so that a server starts without it
    from openpyxl.utils import get_column_letter

    book, saved = Workbook(write_only=True), io.BytesIO()
    for title, all_rows in worksheets.items():
        worksheet, rows = book.create_sheet(title), iter(all_rows)
        first = list(islice(rows, 200))
        for column, cells in enumerate(zip_longest(*first, fillvalue=""), 1):
            longest = max(len(str(cell)) for cell in cells)
            worksheet.column_dimensions[get_column_letter(column)].width = min(40, longest + 3)
        worksheet.freeze_panes = "A2"
        for number, row in enumerate(chain(first, rows)):
            worksheet.append([_cell(worksheet, value, bold=not number) for value in row])
    book.save(saved)
    return saved.getvalue()


def _cell(worksheet: Any, value: Any, bold: bool) -> Any:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    value = NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
    cell = WriteOnlyCell(worksheet, None if value == "" else value)
    if isinstance(value, str) and value:
        cell.data_type = "s"  # or a name that starts with = would be a formula
        cell.quotePrefix = value.startswith(FORMULA_STARTS)  # and stays text when it is edited
    elif isinstance(value, Decimal):
        decimals = len(f"{value:f}".partition(".")[2])
        cell.number_format = f"#,##0.{'0' * decimals}".rstrip(".")
    if bold:
        cell.font = Font(bold=True)
    return cell

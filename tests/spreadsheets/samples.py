"""Helpers that build files to read. Every name in these tests is made up."""

import io
import zipfile

from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS


def save(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(*rows):
    return save(workbook(Sheet=rows))


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    return stream.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path).decode() for path in archive.namelist()}


def raw_xlsx(rows, strings="", prolog=""):
    """A workbook with its sheet's XML given as is, for what openpyxl will not write."""
    parts = unzipped(xlsx())
    parts["xl/worksheets/sheet1.xml"] = (
        f'{prolog}<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="A1"/>'
        f"<sheetData>{rows}</sheetData></worksheet>"
    )
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</sst>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>",
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>',
    )
    return zipped(parts)


def raw_row(number, text, column="A"):
    cell = f'<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>'
    return f'<row r="{number}">{cell}</row>'

"""Writes the Office files in the current folder. Needs openpyxl and python-docx."""

import datetime
import io
import zipfile

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.utils.datetime import CALENDAR_MAC_1904


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def save(document, name, replacements=(), keep=lambda part: True):
    """Saves with edits to the XML, for the forms that the libraries do not write."""
    draft = io.BytesIO()
    document.save(draft)
    with zipfile.ZipFile(draft) as source, zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as target:
        for part in filter(keep, source.namelist()):
            content = source.read(part)
            for old, new in replacements:
                content = content.replace(old.encode(), new.encode())
            target.writestr(part, content)


values = [
    ("text", " café_x000D_\nau lait "), ("rich", "RICH"), ("inline", 111), ("whole", 1234567890123),
    ("fraction", 0.1 + 0.2),
    ("padded", 42), ("money", 1500), ("formula", "=1+1"), ("flag", True), ("date", datetime.date(2001, 3, 5)),
    ("moment", datetime.datetime(2001, 3, 5, 14, 3, 59)), ("time", datetime.time(9, 30)), ("gap", None, "last"),
]
book = workbook(Cover=[["Name"], ["Dravik"]], Values=[["Production 1"], [], ["Name", "Value", "Note"], *values],
                Old=[["Name", "Value"], ["stale", 1]])
book["Old"].sheet_state = "hidden"
book["Values"]["B9"].number_format = "000000"
book["Values"]["B10"].number_format = '[Red]0 "dollars"'
save(book, "values.xlsx", [
    ("<t>RICH</t>", '<r><t xml:space="preserve">half </t></r><r><rPr><b/></rPr><t>bold</t></r><rPh><t>x</t></rPh>'),
    ('t="n"><v>111</v>', 't="inlineStr"><is><t>in place</t></is>'),
    ("<f>1+1</f><v></v>", "<f>1+1</f><v>2</v>"), ("<f>1+1</f><v/>", "<f>1+1</f><v>2</v>"),
    ("<f>1+1</f><v />", "<f>1+1</f><v>2</v>"),
])

book = workbook(Dates=[["Date"], [datetime.date(2001, 3, 5)]])
book.epoch = CALENDAR_MAC_1904
save(book, "from1904.xlsx")
save(workbook(Sums=[["Total"], ["=1+1"]]), "uncalculated.xlsx")

document = docx.Document()
document.add_paragraph("Proposed terms")
document.add_paragraph()
document.add_paragraph("“legal advice” W/5 x\nsecond line")
for content in [
    '<w:r><w:t xml:space="preserve">price W/</w:t></w:r><w:del><w:r><w:delText>50</w:delText><w:br/></w:r></w:del>'
    "<w:ins><w:r><w:t>5 fix*</w:t></w:r></w:ins>",
    "<w:moveFrom><w:r><w:t>moved away</w:t></w:r></w:moveFrom>",
    '<w:pPr><w:tabs><w:tab w:val="left" w:pos="1"/></w:tabs><w:rPr><w:del/></w:rPr></w:pPr>'
    '<w:r><w:t>attorney</w:t></w:r>',
    "<w:hyperlink><w:r><w:noBreakHyphen/><w:t>client</w:t></w:r></w:hyperlink>",
]:
    document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w')}>{content}</w:p>"))
table = document.add_table(3, 3)
for cell, text in zip(table.rows[0].cells, ["No.", "Term", "Note"]):
    cell.text = text
table.cell(1, 1).text = "recall"
table.cell(1, 1).add_paragraph("retrofit")
table.cell(2, 0).merge(table.cell(2, 1)).text = "wide"
table.cell(2, 2).text = "agreed"
document.add_paragraph("last")
save(document, "terms.docx", keep=lambda part: part in ("[Content_Types].xml", "_rels/.rels", "word/document.xml"))

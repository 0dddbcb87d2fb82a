"""Writes documents.zip in the current folder. Needs LibreOffice, python3-uno, python3-pil and the DejaVu fonts."""

import base64
import io
import pathlib
import subprocess
import tempfile
import time
import zipfile
import zlib

import uno
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.connection import NoConnectException
from PIL import Image, ImageDraw, ImageFont

SPACES = " ".join(f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for prefix, name in {
    "office": "office", "text": "text", "table": "table", "style": "style", "draw": "drawing", "meta": "meta",
    "presentation": "presentation", "svg": "svg-compatible", "fo": "xsl-fo-compatible"}.items())
SIGNED = "<dc:creator>{}</dc:creator><dc:date>2021-03-04T10:00:00</dc:date>"
BOX = ('<draw:frame text:anchor-type="paragraph" svg:x="2cm" svg:y="4cm" svg:width="9cm" svg:height="2cm" {}>'
       "<draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>")


def picture(*lines):
    image = Image.new("1", (900, 60 + 70 * len(lines)), 1)
    font = ImageFont.truetype("DejaVuSans.ttf", 40)
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((30, 30 + 70 * row), line, font=font)
    return image


def flat(kind, styles, masters, body):
    return (f'<office:document {SPACES} xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2" '
            'xmlns:officeooo="http://openoffice.org/2009/office" '
            f'office:mimetype="application/vnd.oasis.opendocument.{kind}"><office:meta><dc:title>Pipeline</dc:title>'
            f'<meta:initial-creator>Ann Lee</meta:initial-creator></office:meta><office:automatic-styles>{styles}'
            '<style:page-layout style:name="L"/></office:automatic-styles><office:master-styles>'
            f'<style:master-page style:name="Standard" style:page-layout-name="L">{masters}</style:master-page>'
            f'</office:master-styles><office:body><office:{kind}>{body}</office:{kind}></office:body>'
            '</office:document>')


def cells(*texts):
    return "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in texts)


def memo():
    png = io.BytesIO()
    picture("Pasted walrus receipt").save(png, "PNG")
    return flat(
        "text", '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/>'
        '</style:style>', "<style:header><text:p>Header heron</text:p></style:header>",
        f'<text:tracked-changes><text:changed-region text:id="i"><text:insertion><office:change-info>'
        f'{SIGNED.format("Bo Park")}</office:change-info></text:insertion></text:changed-region>'
        f'<text:changed-region text:id="d"><text:deletion><office:change-info>{SIGNED.format("Cy Roe")}'
        '</office:change-info><text:p>thirty</text:p></text:deletion></text:changed-region></text:tracked-changes>'
        '<text:p>Pay within <text:change text:change-id="d"/><text:change-start text:change-id="i"/>sixty'
        '<text:change-end text:change-id="i"/> days of the café’s invoice.</text:p>'
        f'<text:p>The indem<office:annotation>{SIGNED.format("Di Fox")}<text:p>Ask counsel</text:p>'
        '</office:annotation>nity stands<text:span text:style-name="H"> for now</text:span>.<text:note '
        'text:note-class="footnote"><text:note-body><text:p>Footnote ferret</text:p></text:note-body></text:note>'
        f'</text:p><text:p>Договор 契約{BOX.format("", "Boxed badger")}</text:p><table:table><table:table-column '
        f'table:number-columns-repeated="2"/><table:table-row>{cells("Item", "Cost")}</table:table-row>'
        f'<table:table-row>{cells("Valve", "12")}</table:table-row></table:table>'
        '<text:p><draw:frame text:anchor-type="as-char" svg:width="9cm" svg:height="1.3cm"><draw:image>'
        f'<office:binary-data>{base64.b64encode(png.getvalue()).decode()}</office:binary-data></draw:image>'
        '</draw:frame></text:p>')


def ledger():
    long = "".join(f"<table:table-row>{cells(f'{n} ' + 'Договор long ' * 60 + 'end')}</table:table-row>"
                   for n in range(8))  # More than one record of an XLS file holds.
    return flat(
        "spreadsheet", '<style:style style:name="H" style:family="table"><style:table-properties '
        'table:display="false"/></style:style>', "",
        '<table:table table:name="Prices"><table:table-column table:number-columns-repeated="2"/><table:table-column '
        f'table:visibility="collapse"/><table:table-row>{cells("Item", "Cost", "Margin")}</table:table-row>'
        f'<table:table-row><table:table-cell><office:annotation>{SIGNED.format("Di Fox")}<text:p>Ask counsel</text:p>'
        '</office:annotation><text:p>Valve</text:p></table:table-cell><table:table-cell office:value-type="float" '
        'office:value="12.5"/></table:table-row><table:table-row table:visibility="collapse">'
        f'{cells("Rebate")}</table:table-row><table:table-row><table:table-cell table:formula="=[.B2]*2"/>'
        '<table:table-cell table:formula="=[.A2]&amp;&quot;s&quot;"/></table:table-row></table:table>'
        f'<table:table table:name="Side deal" table:style-name="H"><table:table-row>{cells("Kickback")}'
        f'</table:table-row></table:table><table:table table:name="Long">{long}</table:table>')


def deck():
    return flat(
        "presentation", '<style:style style:name="H" style:family="drawing-page"><style:drawing-page-properties '
        'presentation:visibility="hidden"/></style:style>', BOX.format("", "Master marmot"),
        f'<draw:page draw:master-page-name="Standard">{BOX.format("", "Growth plan")}<presentation:notes>'
        + BOX.format('presentation:class="notes"', "Avoid the lawsuit") + '</presentation:notes>'
        f'<officeooo:annotation svg:x="1cm" svg:y="1cm">{SIGNED.format("Di Fox")}<text:p>Ask counsel</text:p>'
        '</officeooo:annotation></draw:page><draw:page draw:style-name="H" draw:master-page-name="Standard">'
        f'{BOX.format("", "Real figures")}</draw:page>')


def convert(folder):
    filters = {"doc": "MS Word 97", "docx": "MS Word 2007 XML", "rtf": "Rich Text Format", "odt": "writer8",
               "xls": "MS Excel 97", "xlsx": "Calc MS Excel 2007 XML", "ods": "calc8", "pdf": "writer_pdf_Export",
               "ppt": "MS PowerPoint 97", "pptx": "Impress MS PowerPoint 2007 XML", "odp": "impress8"}
    pipe = f"pipe,name={folder.name};urp;"
    office = subprocess.Popen(["soffice", "--headless", f"-env:UserInstallation={folder.as_uri()}", f"--accept={pipe}"])
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(300):
        try:
            manager = resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager")
            break
        except NoConnectException:
            time.sleep(1)
    desktop = manager.createInstance("com.sun.star.frame.Desktop")

    def settings(**values):
        return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())

    for source, content, names in [
            ("a.fodt", memo(), "memo.doc memo.docx memo.rtf memo.odt locked.doc locked.docx locked.pdf"),
            ("a.fods", ledger(), "ledger.xls ledger.xlsx ledger.ods locked.xls"),
            ("a.fodp", deck(), "deck.ppt deck.pptx deck.odp")]:
        (folder / source).write_text('<?xml version="1.0" encoding="UTF-8"?>' + content, encoding="utf-8")
        document = desktop.loadComponentFromURL((folder / source).as_uri(), "_blank", 0, settings(Hidden=True))
        for name in names.split():
            lock = {"Password": "otter"} if name.startswith("locked") else {}
            if name == "locked.docx":
                lock = {"EncryptionData": uno.Any("[]com.sun.star.beans.NamedValue", (
                    NamedValue("CryptoType", "Standard"), NamedValue("OOXPassword", "otter")))}
            if name == "locked.pdf":
                lock = {"FilterData": uno.Any("[]com.sun.star.beans.PropertyValue",
                                              settings(EncryptFile=True, DocumentOpenPassword="otter"))}
            document.storeToURL((folder / name).as_uri(), settings(FilterName=filters[name.split(".")[1]], **lock))
            yield name, (folder / name).read_bytes()
        document.close(True)
    desktop.terminate()
    office.wait()


def pdf():
    """A page of text with a picture, a comment, a field and an attachment; then a scan in two strips, stamped."""
    def stream(data, entries=""):
        data = zlib.compress(data)
        return f"<<{entries}/Filter/FlateDecode/Length {len(data)}>>stream\n".encode() + data + b"\nendstream"

    def image(text):
        return stream(picture(text).tobytes(),
                      "/Subtype/Image/Width 900/Height 130/ColorSpace/DeviceGray/BitsPerComponent 1")

    page = ("<</Type/Page/Parent 2 0 R/MediaBox[0 0 320 {}]/Contents {} 0 R/Resources<</Font<</F<</Type/Font/Subtype"
            "/Type1/BaseFont/Helvetica>>>>/XObject<</A 7 0 R/B 8 0 R/C 9 0 R>>>>{}>>")
    objects = [
        "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[10 0 R]>>/Names<</EmbeddedFiles<</Names[(a)<</Type/Filespec"
        "/F(terms.txt)/EF<</F 11 0 R>>>>]>>>>>>", "<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>",
        page.format(400, 5, "/Annots[10 0 R<</Type/Annot/Subtype/Text/Rect[9 9 29 29]/T(Di Fox)"
                            "/Contents(Ask counsel)>>]"), page.format(130, 6, ""),
        stream(b"BT/F 12 Tf 20 370 Td(Typed terms of sale)Tj ET 270 0 0 39 20 300 cm/A Do"),
        stream(b"BT/F 8 Tf 250 5 Td(ACME0002)Tj ET 315 0 0 45 0 80 cm/B Do 1 0 0 1 0 -1 cm/C Do"),
        image("Pasted walrus receipt"), image("Upper strip of the scan"), image("Lower strip of the scan"),
        "<</Type/Annot/Subtype/Widget/FT/Tx/T(Payee)/V(Gull Holdings)/Rect[20 200 200 220]/P 3 0 R/DA(/F 9 Tf)>>",
        stream(b"Attached albatross"), "<</Author(Ann Lee)/Title(Pipeline)/ModDate(D:20210304100000-05'00')>>"]
    file, table = b"%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body if isinstance(body, bytes) else body.encode())
    return file + f"{table}trailer<</Size 13/Root 1 0 R/Info 12 0 R>>\nstartxref\n{len(file)}\n%%EOF\n".encode()


def scan():
    lines = ["The second page was fed", "through the scanner upside down,", "which happens more often than",
             "anyone in the mail room admits."]
    tiff = io.BytesIO()
    picture("First page of the fax").save(tiff, "TIFF", compression="group4", save_all=True,
                                          append_images=[picture(*lines).rotate(180)])
    return tiff.getvalue()


with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile("documents.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
    for name, data in [*convert(pathlib.Path(scratch)), ("form.pdf", pdf()), ("fax.tif", scan())]:
        bundle.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

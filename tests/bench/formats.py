"""Times the import of each format, and of all together against Recoll: formats.py WINNOW_CLI FOLDER

If FOLDER does not exist, it is first filled with Office and PDF files that LibreOffice makes from the sample matter's
mail. Needs Recoll's recollindex and the helpers that it uses: antiword, poppler-utils, python3-lxml and unrtf.
"""

import collections
import html
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import time

FILES_OF_A_FORMAT = 30
SPACES = " ".join(f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for prefix, name in {
    "office": "office", "text": "text", "table": "table", "draw": "drawing", "svg": "svg-compatible"}.items())


def make_files(folder, scratch):
    mail = sorted((pathlib.Path(__file__).parents[2] / "resources/sample/mail").rglob("*.eml"))
    words = [html.escape(word) for file in mail for word in file.read_text().partition("\n\n")[2].split()]
    chance = random.Random(1)

    def paragraph(length):
        start = chance.randrange(len(words) - length)
        return f"<text:p>{' '.join(words[start:start + length])}</text:p>"

    def row():
        return ("<table:table-row>" + f"<table:table-cell>{paragraph(4)}</table:table-cell>" + "".join(
            f'<table:table-cell office:value-type="float" office:value="{chance.randrange(10**5) / 100}"/>'
            for _ in range(5)) + "</table:table-row>")

    def slide():
        return ('<draw:page><draw:frame svg:width="24cm" svg:height="12cm"><draw:text-box>'
                + "".join(paragraph(12) for _ in range(5)) + "</draw:text-box></draw:frame></draw:page>")

    for kind, suffix, formats, body in [
            ("text", "fodt", "doc docx rtf pdf", lambda size: "".join(paragraph(70) for _ in range(8 * size))),
            ("spreadsheet", "fods", "xls xlsx",
             lambda size: f"<table:table>{''.join(row() for _ in range(40 * size))}</table:table>"),
            ("presentation", "fodp", "ppt pptx", lambda size: "".join(slide() for _ in range(size)))]:
        sources = [scratch / f"{size}.{suffix}" for size in range(1, FILES_OF_A_FORMAT + 1)]  # Pages, or slides.
        for size, source in enumerate(sources, 1):
            source.write_text(
                f'<?xml version="1.0" encoding="UTF-8"?><office:document {SPACES} office:version="1.2" '
                f'office:mimetype="application/vnd.oasis.opendocument.{kind}"><office:body><office:{kind}>'
                f"{body(size)}</office:{kind}></office:body></office:document>", encoding="utf-8")
        for target in formats.split():
            subprocess.run(["soffice", "--headless", "--convert-to", target, "--outdir", folder, *sources],
                           check=True, capture_output=True)


def timed(*command):
    """The CPU seconds of a command and of the processes that it starts, and the seconds on the clock."""
    before, start = os.times(), time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4]), time.monotonic() - start


def main(winnow, folder, scratch):
    if not folder.exists():
        make_files(folder, scratch)
    formats = collections.defaultdict(list)
    for file in sorted(folder.rglob("*.*")):
        formats[file.suffix[1:].lower()].append(file)
    print("format  files      MB  CPU s  MB per CPU s")
    for name, files in sorted(formats.items()):
        size = sum(file.stat().st_size for file in files) / 1e6
        seconds, _ = timed(winnow, "import", scratch / name, *files)
        print(f"{name:6} {len(files):6} {size:7.1f} {seconds:6.2f} {size / seconds:13.1f}")

    settings = scratch / "recoll"
    settings.mkdir()
    (settings / "recoll.conf").write_text(f'topdirs = "{folder}"\nnoaspell = 1\n')
    ours = timed(winnow, "import", scratch / "all", folder)
    theirs = timed("recollindex", "-c", settings)
    if (settings / "missing").exists() and (settings / "missing").read_text().strip():
        sys.exit("Recoll lacks helpers, so it skipped files:\n" + (settings / "missing").read_text())
    status = json.loads(subprocess.run([winnow, "status", scratch / "all", "--json"], capture_output=True).stdout)
    print(f"All together: {status['documents']} documents, {status['exceptions']} exceptions")
    for what, mine, other in zip(["CPU", "Clock"], ours, theirs):
        print(f"{what}: Winnow {mine:.1f} s, Recoll {other:.1f} s, {other / mine:.1f} times as fast")


with tempfile.TemporaryDirectory() as temporary:
    main(sys.argv[1], pathlib.Path(sys.argv[2]).resolve(), pathlib.Path(temporary))

#!/usr/bin/python3
"""Makes a starting corpus for each fuzzer, in CORPUS/NAME, from the tests' samples and any other folders of files."""

import argparse
import gzip
import hashlib
import io
import tarfile
import zipfile
from pathlib import Path

import olefile

ROOT = Path(__file__).resolve().parents[2]
LARGEST = 64 * 1024
BREAK = b"<stream>"
FUZZER_OF = {
    "container": ".zip .7z .gz .tar .mbox",
    "load_file": ".dat .opt .csv",
    "mapi": ".tnef",
    "msg": ".msg .eml .emlx .tnef",
}
# As documents_fuzz.cpp numbers its parsers.
RTF, DOC, XLS, PPT, BINARY_SHEET, METAFILE, OLE_OBJECT, OOXML_TEXT, MARKUP, PACKAGE = (bytes([n]) for n in range(10))
PARSER_OF = {".rtf": RTF, ".bin": BINARY_SHEET, ".emf": METAFILE, ".wmf": METAFILE, ".html": MARKUP}
QUERIES = [b'"legal advice" W/5 (counsel! OR attorn*) NOT subject:draft', b"id:DOC1 OR wom?n /s =Price PRE/2 deal~"]


def streams_of(data):
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        return {path[0]: file.openstream(path).read() for path in file.listdir() if len(path) == 1}


def small_containers():
    mailbox = b"From ann@a.example Mon Jan  1 00:00:00 2001\nFrom: ann@a.example\nSubject: Terms\n\n>From me\n\n" * 2
    tar, archive = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as file:
        file.addfile(tarfile.TarInfo("mail/empty.txt"))
    with zipfile.ZipFile(archive, "w") as file:
        for name in ("mail/a.mbox", "mail/é.mbox"):
            file.writestr(name, mailbox)
    return [mailbox, gzip.compress(mailbox), tar.getvalue()[:1536], archive.getvalue()]


def seeds_of(suffix, data):
    """Yields (fuzzer, input) for one file, and for the files inside it."""
    yield from ((fuzzer, data) for fuzzer, suffixes in FUZZER_OF.items() if suffix in suffixes.split())
    if suffix in PARSER_OF:
        yield "documents", PARSER_OF[suffix] + data
    if data.startswith(b"\x78\x9f\x3e\x22"):
        yield "mapi", data
    elif data.startswith(olefile.MAGIC):
        streams = streams_of(data)
        yield "documents", OLE_OBJECT + data
        if "WordDocument" in streams:
            yield "documents", DOC + streams["WordDocument"] + BREAK + streams.get("1Table", streams.get("0Table", b""))
        if "Workbook" in streams:
            yield "documents", XLS + streams["Workbook"]
        if "PowerPoint Document" in streams:
            yield "documents", PPT + streams["PowerPoint Document"] + BREAK + streams["Current User"]
        if "__substg1.0_10090102" in streams:
            yield "mapi", streams["__substg1.0_10090102"]
    elif data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            parts = {part.filename: file.read(part) for part in file.infolist() if not part.flag_bits & 1}
        if suffix != ".zip":
            # Themes, layouts and pictures are most of a package, and no parser looks into them.
            kept = [name for name in parts if not any(word in name.lower() for word in ("theme", "layout", "thumb"))]
            yield "documents", PACKAGE + BREAK.join(name.encode() + b"\n" + parts[name] for name in kept)
        for name, part in parts.items():
            if name.endswith(("document.xml", "slide1.xml")):
                yield "documents", OOXML_TEXT + part
            yield from seeds_of(Path(name).suffix.lower(), part)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folders", type=Path, nargs="*")
    arguments = parser.parse_args()

    seeds = [("parser", query) for query in QUERIES] + [("container", data) for data in small_containers()]
    seeds.append(("load_file", "þidþ\x14þtextþ\r\nþA1þ\x14þOne®twoþ\r\n".encode()))
    for folder in [ROOT / "tests/formats", ROOT / "tests/text/data", *arguments.folders]:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            try:
                seeds.extend(seeds_of(path.suffix.lower(), path.read_bytes()))
            except (OSError, KeyError, NotImplementedError, zipfile.BadZipFile) as error:
                print(f"{path} is not taken apart: {error}")
    for fuzzer, data in seeds:
        folder = arguments.corpus / fuzzer
        folder.mkdir(parents=True, exist_ok=True)
        # Mailboxes, load files and RTF still parse when they are cut short.
        (folder / hashlib.sha1(data).hexdigest()).write_bytes(data[:LARGEST])


if __name__ == "__main__":
    main()

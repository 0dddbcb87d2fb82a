#!/usr/bin/env python3
"""Writes the files that outlook_test reads. The signed ones need the openssl program, and differ each time."""
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path
from struct import pack

from mapi import Pst, msg, tnef

HERE = Path(__file__).parent
CLASS, SUBJECT, SENT, BODY, HEADERS, RTF = 0x001A001F, 0x0037001F, 0x00390040, 0x1000001F, 0x007D001F, 0x10090102
NAME, ADDRESS, SMTP = 0x3001001F, 0x3003001F, 0x39FE001F
ANN = "/O=ACME/OU=LEGAL/CN=RECIPIENTS/CN=ALEE"


def time(text):
    return int((datetime.fromisoformat(text) - datetime(1601, 1, 1)).total_seconds()) * 10**7


def recipient(kind, name, address):
    return {0x0C150003: kind, NAME: name, ADDRESS: address}


def file(name, data):
    return {0x3707001F: name, 0x37050003: 1, 0x37010102: data, 0x0E200003: len(data) + 200}


def attached(item):
    return {0x37050003: 5, "item": item}


def note(subject, body):
    return {CLASS: "IPM.Note", SUBJECT: subject, BODY: body, SENT: time("2001-03-05 15:30"), 0x0C1A001F: "Ann Lee",
            0x0C1F001F: ANN}


def narrow(subject, body, encoding):
    return {CLASS: "IPM.Note", 0x0037001E: subject.encode(encoding), 0x1000001E: body.encode(encoding)}


def rich(text):
    rtf = b"{\\rtf1\\ansi " + text + b"}"
    return {CLASS: "IPM.Note", SUBJECT: "Rich", RTF: pack("<II4sI", len(rtf) + 12, len(rtf), b"MELA", 0) + rtf}


letter = note("Terms", "Sign it today.") | {
    HEADERS: "Date: Mon, 5 Mar 2001 09:30:00 -0600\r\nFrom: Ann Lee <ann@a.example>\r\nReferences: <0@a.example>\r\n",
    "recipients": [recipient(1, "Müller, Bob", "bob@b.example"), recipient(3, "Cy", "/o=Acme/cn=cy") | {
        SMTP: "cy@c.example"}],
    "attachments": [file("price list é.txt", b"Ten dollars."), attached(
        note("Middle", "Second.") | {"attachments": [attached(
            note("Inner", "Third.") | {"attachments": [file("deep.txt", b"Fourth.")]})]})]}
meeting = note("Board", "Bring it.") | {CLASS: "IPM.Appointment", 0x8000001F: "Room 9",
                                        0x80010040: time("2001-03-06 14:00")}
files = {
    "letter.msg": msg(letter),
    "letter.tnef": tnef(letter),
    "meeting.msg": msg(meeting),
    "meeting.tnef": tnef(meeting),
    "rich.msg": msg(rich(b"Only \\b rich\\b0  text")),
    "winmail.dat": tnef(rich(b"Hidden body") | {SUBJECT: "Terms", "attachments": [file("a.txt", b"Hidden file")]}),
    "short.msg": msg(note("Short", "Two files.") | {"attachments": [file("a.txt", b"One")], "stated": 2}),
    "cp950.msg": msg(narrow("合約", "請簽名", "cp950") | {0x3FF10003: 0x0404}),
    "cp932.msg": msg(narrow("契約", "署名", "cp932") | {0x3FDE0003: 50220}),
    "unstated.msg": msg(narrow("契約", "本日中に契約書へ署名をお願いいたします。よろしくお願いします。", "cp932")),
}

sound = Pst()
top = sound.folder("Top", [])
sound.folder("Sent Items", [note("First", "By path alone.")], top)
sound.folder("Inbox", [letter, note("Large", "See it.") | {"attachments": [file("big.txt", b"word " * 4000)]}], top)
sound.folder("Deleted Items", [note("\1\5RE: Gone", "Shred it.")], top)
sound.folder("Other", [meeting, {CLASS: "IPM.Contact", NAME: "Dee Fox", 0x8002001F: "dee@d.example"}] + [
    {CLASS: "IPM." + kind, SUBJECT: kind, BODY: "Words."} for kind in ("Post", "Task", "StickyNote", "Custom")], top)
sound.add(sound.fresh(4), note("Orphan", "No folder."), sound.fresh(2))
files["sound.pst"] = sound.finish()

short = Pst()
short.folder("Inbox", [
    note("Cut", "See it.") | {"attachments": [file("plan.txt", b"Start") | {0x0E200003: 90000}]},
    note("Bare", "See it.") | {0x0E070003: 0x10}], stated=3)
files["short.pst"] = short.finish()

with tempfile.TemporaryDirectory() as folder:
    def openssl(arguments, given=b""):
        return subprocess.run(["openssl", *arguments.split()], cwd=folder, input=given, check=True,
                              capture_output=True).stdout

    openssl("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=Ann")
    content, sign = b"Content-Type: text/plain\r\n\r\nSigned words.\r\n", "cms -sign -signer cert -inkey key"
    files["clear.eml"] = openssl(sign + " -from ann@a.example", content)
    files["opaque.eml"] = openssl(sign + " -from ann@a.example -nodetach", content)
    for name, kind, data in (("clear", ".MultipartSigned", openssl(sign, content)),
                             ("opaque", "", openssl(sign + " -nodetach -outform DER", content)),
                             ("sealed", "", openssl("cms -encrypt -aes128 -outform DER cert", content))):
        files[name + ".msg"] = msg({CLASS: "IPM.Note.SMIME" + kind, SUBJECT: "S",
                                    "attachments": [file("smime.p7m", data)]})

for name, data in files.items():
    (HERE / name).write_bytes(data)

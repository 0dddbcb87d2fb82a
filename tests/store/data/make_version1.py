#!/usr/bin/env python3
"""Makes the matter in version1/ with the first release's winnow-cli: make_version1.py WINNOW_CLI

The matter is committed, since no later Winnow can make it again.
"""
import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from email.message import EmailMessage
from pathlib import Path


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, text in files.items():
            writer.writestr(zipfile.ZipInfo(name), text)
    return archive.getvalue()


def letter(subject, body, attachments=None):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "ann@a.example", "bob@b.example", subject
    message["Date"] = "Mon, 5 Mar 2001 09:30:00 -0600"
    message.set_content(body)
    for name, content in (attachments or {}).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()


advice = letter("Pumps", "Recall the pump.",
                {"tests.zip": zipped({"seal.txt": "The gasket leaks"}), "note.txt": b"Urgent"})
mailbox = b"".join(b"From ann@a.example Mon Mar  5 09:30:00 2001\n" + letter(subject, body) + b"\n"
                   for subject, body in (("Valves", "Order more valves."), ("Lunch", "Noon?")))
files = {"mail/ann/1.eml": advice, "mail/ann/2.txt": b"Pump schedule", "mail/ann/old.mbox": mailbox,
         "mail/bob/1.eml": advice, "mail/bob/old.mbox": mailbox, "terms.txt": b"pump*\nvalve*\n",
         "rows.csv": b"id,parent,custodian,all custodians,text\nA,,Cy,Cy; Di,Pump invoice\nB,A,,,Receipt\n"}
commands = [["import", "m", "mail", "--prefix", "OLD", "--time-zone", "America/Chicago", "--name", "Version 1"],
            ["import", "m", "rows.csv"],
            ["code", "m", "responsive", "yes", "OLD-0000001", "OLD-0000002", "--reviewer", "ann"],
            ["code", "m", "privilege", "partly", "OLD-0000005", "--reviewer", "ann"],
            ["searches", "save", "m", "Pumps", "pump*"],
            ["list", "save", "m", "Agreed", "terms.txt", "--reviewer", "ann"],
            ["term", "sample", "m", "pump*", "--size", "2", "--reviewer", "ann"]]

with tempfile.TemporaryDirectory() as folder:
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
    for command in commands:
        subprocess.run([Path(sys.argv[1]).resolve(), *command], cwd=folder, check=True)
    target = Path(__file__).parent / "version1"
    target.mkdir(exist_ok=True)
    for name in ("collection.db", "work.db"):
        shutil.copyfile(Path(folder, "m", name), target / name)

#!/usr/bin/env python3
"""Makes the matter and directory in version2/: make_version2.py WINNOW_CLI

The second release did not make them. Their tables are those of the version 1 fixtures after that release's own schema
steps, which are read from its commit. Their rows are what WINNOW_CLI stored when it did the work below on a copy.
The files are committed and are not to be made again, so that later versions are held to them.
"""
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASE = "dfcaa1b"
ADVICE = "Counsel says that we should settle the claim well before any trial begins"
HERE = Path(__file__).resolve().parent


def released_step(path, start, end):
    source = subprocess.check_output(["git", "show", f"{RELEASE}:{path}"], cwd=HERE, text=True)
    source = source[source.index(start):]
    pieces = re.findall(r'R"\((.*?)\)",\n|"([^"\n]*)",\n|//[^\n]*', source[:source.index(end)] + "\n", re.S)
    steps = [raw or plain for raw, plain in pieces if raw or plain]
    for columns, sql in re.findall(r'column : \{(.*?)\}\)\s*steps << QString\("(.*?)"\)', source):
        steps += [sql.replace("%1", column) for column in re.findall(r"\w+", columns)]
    return steps


fixtures = {
    "collection.db": (HERE / "version1/collection.db",
                      released_step("engine/store/collection_schema.cpp", "collectionVersion2{", "\n};")),
    "work.db": (HERE / "version1/work.db", released_step("engine/store/work_schema.cpp", "workVersion2{", "\n};")),
    "firm.db": (HERE / "../../expertise/data/version1.db",
                released_step("engine/expertise/schema.cpp", "QStringList steps{", "\n    };"))}
files = {"wrong/1.txt": "Another client's turbine",
         "rows.csv": f"id,batch,text\nC,1,{ADVICE}. The meeting is on Friday.\nD,1,Lunch. {ADVICE}.\nE,2,Valve list\n",
         "right/broken.pdf": "%PDF-1.4",
         "roster.csv": "id,name,office,languages\nA3,Ida Fenn,Oslo,Norwegian\n"}
commands = [["retry", "m"],
            ["import", "m", "wrong"],
            ["purge", "m", "3", "--reason", "Wrong client", "--yes"],
            ["import", "m", "rows.csv"],
            ["import", "m", "right"],
            ["import", "m", "right"],
            ["mark", "m", "C", "1", "yes"],
            ["choice", "m", "issues", "Recall"],
            ["save", "m", "C", "responsive=yes", "privilege=partly", "basis=work_product", "subject_matter=the claim"],
            ["save", "m", "D", "responsive=no", "issues=recall"],
            ["undo", "m"],
            ["redo", "m"],
            ["note", "m", "C", "Friday", "Which one?"],
            ["redact", "m", "C", "meeting"],
            ["unredact", "m", "C"],
            ["redact", "m", "C", ADVICE],
            ["describe", "m", "C", "--text", "Advice on the claim"],
            ["people", "mark", "m", "conferring", "ann@a.example"],
            ["code", "m", "privilege", "no", "D", "E"],
            ["clear", "m", "D", "--reason", "Agreed"],
            ["produce", "m", "id:C OR id:E", "out", "--prefix", "TWO"],
            ["privilege-log", "m", "log.csv"],
            ["queues", "save", "m", "Valves", "--query", "valve*"],
            ["seeds", "add", "m", "--description", "pump recall"],
            ["people", "merge", "m", "ann@a.example", "bob@b.example"],
            ["validation", "start", "m"],
            ["expertise", "import", "m/firm.db", "--attorneys", "roster.csv"],
            ["expertise", "tag", "m/firm.db", "A1", "Tax", "yes"],
            ["expertise", "departed", "m/firm.db", "A2", "yes"]]

with tempfile.TemporaryDirectory() as folder:
    for name, text in files.items():
        Path(folder, name).parent.mkdir(exist_ok=True)
        Path(folder, name).write_text(text)
    Path(folder, "m").mkdir()
    for name, (first, _) in fixtures.items():
        shutil.copyfile(first, Path(folder, "m", name))
    for command in commands:
        subprocess.run([Path(sys.argv[1]).resolve(), *command], cwd=folder, check=True, env={"USER": "ann"})

    (HERE / "version2").mkdir(exist_ok=True)
    for name, (first, steps) in fixtures.items():
        file = sqlite3.connect(shutil.copyfile(first, HERE / "version2" / name), isolation_level=None)
        for step in steps:
            file.execute(step)
        file.execute("ATTACH ? AS later", [str(Path(folder, "m", name))])
        triggers = file.execute("SELECT name, sql FROM main.sqlite_master WHERE type = 'trigger'").fetchall()
        for trigger, _ in triggers:
            file.execute(f"DROP TRIGGER main.{trigger}")
        for table, in file.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall():
            columns = ", ".join(column[1] for column in file.execute(f"PRAGMA main.table_info({table})"))
            file.execute(f"DELETE FROM main.{table}")
            if not file.execute(f"INSERT INTO main.{table} SELECT {columns} FROM later.{table}").rowcount:
                print(f"{name} has no {table}")
        for _, sql in triggers:
            file.execute(sql)
        file.executescript("DETACH later; PRAGMA user_version = 2; VACUUM")
        file.close()

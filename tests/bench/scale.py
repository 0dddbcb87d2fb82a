"""Measures every feature at 10,000, 100,000 and 1,000,000 documents, through the command line and the window.

Matters of invented mail are made in FOLDER, in the manner of the mail in --mail, and used again by later runs, which
repeat the figures of their import. Each run starts from a matter with no work product. It needs Linux, for /proc.
"""

import argparse
import collections
import json
import os
import pathlib
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time

SIZES = {"10k": 10_000, "100k": 100_000, "1m": 1_000_000}
SEARCHES = ["settlement", '"legal advice"', "contract AND (price OR payment)", "negotiat*", "meeting W/5 tomorrow",
            'privi* NOT W/10 "intended recipient"', "subject:report", "draft AND date:2017"]
RESPONSIVE = "contract* OR agreement*"
PRIVILEGED = "(attorney* OR counsel* OR legal) W/15 (advi* OR review*)"
ONE_MONTH = "date:2017-03"  # A sixtieth of the mail.

# At a million documents: seconds, or megabytes where the figure is of memory alone.
BUDGETS = {"start to first document": 1, "save and next, 99th percentile": 0.05, "typical search": 0.2,
           "term report": 15, "one edited term": 0.5, "decision to ranking": 1, "rescore privilege": 3,
           "longest stall": 0.1, "peak unmapped memory": 1500, "import, memory": 3000}
# From 100,000 documents to a million these may cost twice as much, and anything else twelve times.
NEARLY_CONSTANT = {"start to first document", "show a document", "save and next, median", "show", "save"}

Cost = collections.namedtuple("Cost", "seconds cpu megabytes", defaults=(None, None, None))


def unmapped_megabytes(process):
    """Of a process and its workers."""
    folder = pathlib.Path("/proc", str(process))
    try:
        own = re.search(r"RssAnon:\s*(\d+)", (folder / "status").read_text())
        workers = [child for file in folder.glob("task/*/children") for child in file.read_text().split()]
        # One that has not yet started its own program still shares this one's memory.
        workers = [one for one in workers if os.readlink(f"/proc/{one}/exe") != os.readlink(folder / "exe")]
    except OSError:
        return 0
    return (int(own[1]) / 1024 if own else 0) + sum(map(unmapped_megabytes, workers))


def run(*command):
    """What a program prints, and its Cost."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        start = time.monotonic()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=messages,
                                   env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
        samples = [0]
        ended = threading.Event()

        def watch():
            while not ended.wait(min(0.1, 0.005 + (time.monotonic() - start) / 20)):
                samples.append(unmapped_megabytes(process.pid))

        threading.Thread(target=watch, daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        cost = Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, max(samples))
        ended.set()
        output.seek(0)
        messages.seek(0)
        if status:
            raise RuntimeError(f"{' '.join(map(str, command[:4]))} failed: {messages.read()[-1000:]}")
        return output.read(), cost


def remove(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


class Bench:
    """The matter of one size, and a method for each feature, which yields names and Costs."""

    FEATURES = ["import", "search", "terms", "structure", "production", "review", "check", "window"]

    def __init__(self, options, name):
        self.options = options
        self.size = SIZES[name]
        self.coded = min(20_000, self.size // 5)
        self.matter = options.folder / name
        self.record = options.folder / f"{name}.json"
        self.blank = options.folder / f"{name}.work.db"
        self.terms = options.folder / "terms.txt"
        self.is_coded = False

    def cli(self, command, *arguments):
        return run(self.options.programs / "winnow-cli", *command.split(), self.matter, *arguments)

    def cost(self, command, *arguments):
        return self.cli(command, *arguments)[1]

    def quick(self, command, *arguments):
        """The median of three, for what is over in a moment."""
        return sorted(self.cost(command, *arguments) for _ in range(3))[1]

    def generate(self, folder, count):
        source = self.options.folder / "source"
        if not source.exists():
            if not self.options.mail:
                sys.exit("The first run needs --mail.")
            run(self.options.programs / "winnow-cli", "import", source, self.options.mail)
        remove(folder)
        run(self.options.programs / "scale_generate", source, folder, count)

    def prepare(self):
        mail = self.options.folder / "mail"
        if not self.terms.exists():
            self.generate(mail, 5000)
            self.terms.write_text(term_list("".join(file.read_text() for file in sorted(mail.glob("*/*")))))
        if not self.record.exists():
            remove(self.matter)
            self.generate(mail, self.size)
            cost = self.cost("import", mail)
            shutil.copy(self.matter / "work.db", self.blank)
            self.record.write_text(json.dumps(cost))
        remove(mail)
        self.clear_work()
        self.cli("threads")  # Builds whatever another version of Winnow has left stale.

    def clear_work(self):
        for path in [*self.matter.iterdir(), *self.matter.glob("derived/*.model*")]:
            if path.name != "derived" and not path.name.startswith("collection.db"):
                remove(path)
        shutil.copy(self.blank, self.matter / "work.db")

    def code(self):
        """As a ranked review leaves it: a third on the subject, and one call in twenty wrong. Gives one of the ids."""
        every, responsive, privileged = (self.cli("search", query)[0].split()
                                         for query in ("*", RESPONSIVE, PRIVILEGED))
        chance = random.Random(1)
        chosen = set(chance.sample(responsive, min(len(responsive), self.coded // 3)))
        chosen.update(chance.sample(sorted(set(every) - chosen), self.coded - len(chosen)))
        wrong = set(chance.sample(sorted(chosen), self.coded // 20))
        for field, positive in ("responsive", set(responsive) ^ wrong), ("privilege", set(privileged)):
            self.cli("code", field, "yes", *sorted(chosen & positive))
            self.cli("code", field, "no", *sorted(chosen - positive))
        self.is_coded = True
        return min(chosen.intersection(privileged))

    def measure_import(self):
        cost = Cost(*json.loads(self.record.read_text()))
        yield "import", cost
        yield "import, memory", Cost(megabytes=cost.megabytes)

    def measure_search(self):
        yield "status", self.quick("status")
        yield "show", self.quick("show", "DOC-0005000")
        costs = [self.cost("search", query, "--count") for query in SEARCHES]
        yield "search --count, median", Cost(*map(statistics.median, zip(*costs)))
        yield "search --count, slowest", max(costs)
        yield "search --snippets", self.cost("search", '"legal advice"', "--snippets", "--sort", "relevance")

    def measure_terms(self):
        yield "terms", self.cost("terms", self.terms)
        for detail in "words", "custodians", "context":
            yield f"term {detail}", self.cost(f"term {detail}", "arbitrat*")

    def measure_structure(self):
        for command in "threads", "similar", "people list", "people suggest", "custodians":
            yield command, self.cost(command)

    def measure_production(self):
        yield "bulk, a month", self.cost("bulk", ONE_MONTH, "privilege=no", "--families", "--apply")
        with tempfile.TemporaryDirectory(dir=self.options.folder) as folder:
            yield "produce, a month", self.cost("produce", ONE_MONTH, folder + "/out", "--prefix", "ACME")
        self.clear_work()

    def measure_review(self):
        one = self.code()
        yield "save", self.quick("save", one, "responsive=yes")
        yield "queue", self.cost("queue")
        yield "progress", self.cost("progress")
        yield "occurrences, training", self.cost("occurrences", one)
        yield "holds", self.cost("holds", "responsive:yes")
        with tempfile.TemporaryDirectory(dir=self.options.folder) as folder:
            yield "privilege-log", self.cost("privilege-log", folder + "/log.xlsx")
        yield "audit", self.cost("audit")
        yield "backup", self.cost("backup")

    def measure_check(self):
        yield "reconcile", self.cost("reconcile")
        yield "check", self.cost("check")

    def measure_window(self):
        if not self.is_coded:
            self.code()
        yield from window_figures(self.options, self.matter, self.terms, self.coded)


def window_figures(options, *arguments):
    for line in run(options.programs / "window_bench", *arguments)[0].splitlines():
        name, value, unit, *cpu = line.split("\t")
        seconds = [float(milliseconds) / 1000 for milliseconds in (value, *cpu[:1])]
        yield name, Cost(megabytes=float(value)) if unit == "MB" else Cost(*seconds)


def term_list(text):
    """300 lines such as parties exchange, of the mail's words other than the commonest and the rarest."""
    words = re.findall(r"[a-z]+", text.lower())
    usable = [word for word, _ in collections.Counter(words).most_common(4000)[150:] if len(word) > 4]
    among = set(usable)
    phrases = sorted({pair for pair in zip(words, words[1:]) if among.issuperset(pair)})
    forms = ["{0}", "{0:.6}*", '"{phrase}"', "{0:.6}* W/10 {1:.6}*", "{0} AND ({1} OR {2:.6}*)",
             '({0:.6}* OR {1}) W/25 ("{phrase}" OR ({2:.6}* W/5 {3:.6}*))']
    chance = random.Random(1)
    return "".join(forms[line % len(forms)].format(*chance.sample(usable, 4), phrase=" ".join(chance.choice(phrases)))
                   + "\n" for line in range(300))


def verdict(name, costs):
    """The ratio and the budget, each marked if it is missed."""
    def figure(size):
        return costs[size].megabytes if costs[size].seconds is None else costs[size].seconds

    parts = []
    if {"100k", "1m"} <= costs.keys() and figure("100k"):
        ratio, limit = figure("1m") / figure("100k"), 2 if name in NEARLY_CONSTANT else 12
        parts.append(f"{ratio:5.1f} of {limit:2}{' OVER' if ratio > limit else '':5}")
    if "1m" in costs and name in BUDGETS:
        parts.append(f"budget {BUDGETS[name]}{' OVER' if figure('1m') > BUDGETS[name] else ''}")
    return " ".join(parts)


def print_table(sizes, rows):
    def cells(cost):
        return "".join(" " * 9 if value is None else f"{value:9.{places}f}" for value, places in zip(cost, (3, 2, 0)))

    width = max(map(len, rows), default=0)
    print(" " * width, *(f"{size + ': s':>9}{'CPU s':>9}{'MB':>9} |" for size in sizes), "1m over 100k")
    for name, costs in rows.items():
        print(name.ljust(width), *(cells(costs.get(size, Cost())) + " |" for size in sizes), verdict(name, costs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, metavar="FOLDER")
    parser.add_argument("--mail", help="any folder of mail; needed only the first time")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--features", nargs="+", choices=Bench.FEATURES + ["extremes"])
    parser.add_argument("--programs", type=pathlib.Path, default=pathlib.Path(__file__).parents[2] / "build/bin")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    chosen = options.features or Bench.FEATURES + ["extremes"]

    rows = collections.defaultdict(dict)
    failures = []

    def gather(size, figures):
        try:
            for name, cost in figures:
                rows[name][size] = cost
                print(size, name, *(f"{value:.3f}" for value in cost if value is not None), file=sys.stderr)
        except RuntimeError as failure:
            failures.append(str(failure))

    features = [feature for feature in Bench.FEATURES if feature in chosen]
    for size in options.sizes if features else []:
        bench = Bench(options, size)
        bench.prepare()
        for feature in features:
            gather(size, getattr(bench, "measure_" + feature)())
    print_table(options.sizes, rows)
    if "extremes" in chosen:
        rows.clear()
        gather("outsize", window_figures(options, "--extremes"))
        print_table(["outsize"], rows)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()

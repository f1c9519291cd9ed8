"""What the hooks of pytest and unittest share: the report and the selection."""
import os
import time
from json import dumps, load  # Taken now, since tests replace these with fakes.
from os import write

TOOLS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
LONGEST_TEXT = 2000


class Report:
    """Writes the lines that reports/hook-lines.ts reads."""

    def __init__(self, runner):
        name = "%d-%d.jsonl" % (time.monotonic() * 1e9, os.getpid())
        self.descriptor = os.open(os.path.join(TOOLS, "..", "reports", name), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.write(refuter=runner)
        os.environ["REFUTER_RUNNER"] = runner

    def write(self, **entry):
        given = ((key, value) for key, value in entry.items() if value is not None)
        bounded = {key: value[:LONGEST_TEXT] if isinstance(value, str) else value for key, value in given}
        write(self.descriptor, (dumps(bounded) + "\n").encode())

    def begin(self, key, test):
        """Names what is in progress, in case it never ends."""
        self.write(hold=key, status="failed", hung=True, **test)

    def end(self):
        self.write(refuter="end")
        os.close(self.descriptor)
        os.environ.pop("REFUTER_RUNNER", None)


def is_nested():
    """A runner that a test starts has no results of its own."""
    return "REFUTER_RUNNER" in os.environ


def whole_file(file):
    return dict(name=file, scope=file, file=file, id="", wholeScope=True)


class Selection:
    def __init__(self, runner, given):
        tests = [test for test in given["tests"] if test["runner"] == runner]
        self.whole_files = set(given["files"]) | {test.get("file") for test in tests if test["wholeScope"]}
        self.files = self.whole_files | {test.get("file") for test in tests}
        self.ids = {test["id"] for test in tests}

    def has(self, file, test_id):
        return file in self.whole_files or test_id[:LONGEST_TEXT] in self.ids


def request():
    """The `HookRequest` of ecosystems/runners.ts."""
    with open(os.path.join(TOOLS, "request.json"), encoding="utf-8") as file:
        return load(file)


def selection_for(runner):
    """None in a whole run."""
    given = request()["selection"]
    return given and Selection(runner, given)


def tests_to_skip(runner):
    """Each as its file and its id."""
    return {(test.get("file"), test["id"]) for test in request()["skip"] if test["runner"] == runner}


def note_file(path):
    """Says that a runner took this file up, whether or not it holds a test."""
    with open(os.path.join(TOOLS, "..", "files-seen"), "a", encoding="utf-8") as file:
        file.write(path + "\n")

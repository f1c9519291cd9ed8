"""A pytest plugin. It names tests as pytest's JUnit report does."""
import os
import re

import pytest
from refuter_report import Report, is_nested, note_file, selection_for, tests_to_skip, whole_file

TESTS_FAILED, NO_TESTS = 1, 5
# The options of pytest and its plugins that stop a run early, or narrow it by what ran or changed before.
RUNS_EVERY_TEST = {
    "maxfail": 0,
    "continue_on_collection_errors": True,
    "lf": False,
    "stepwise": False,
    "stepwise_skip": False,
    "stepwise_reset": False,
    "no-testmon": True,
    "picked": None,
}


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """It comes before any plugin reads its options."""
    is_worker = getattr(config, "workerinput", {}).get("refuter")
    if not is_worker and (is_nested() or config.option.collectonly):
        return
    vars(config.option).update(RUNS_EVERY_TEST)
    selection = selection_for("pytest")
    config.pluginmanager.register(Collection())
    if selection:
        config.pluginmanager.register(Selector(selection))
    if not is_worker:
        config.pluginmanager.register(Reporter(config, selection))


class Collection:
    """Runs where the tests are collected, which under xdist is a worker."""

    def pytest_collectstart(self, collector):
        if isinstance(collector, pytest.Module):
            note_file(path_of(collector))

    def pytest_collection_modifyitems(self, items):
        to_skip = tests_to_skip("pytest")
        for item in items:
            if (path_of(item), item.nodeid) in to_skip:
                item.add_marker(pytest.mark.skip(reason="a known failure"))


class Selector:
    def __init__(self, selection):
        self.selection = selection

    def leaves_out(self, path):
        is_needed = any(file == path or file.startswith(path + os.sep) for file in self.selection.files if file)
        # None lets the project's own configuration decide.
        return None if is_needed or path.endswith("__init__.py") else True

    if int(pytest.__version__.split(".")[0]) >= 7:

        def pytest_ignore_collect(self, collection_path):
            return self.leaves_out(str(collection_path))

    else:

        def pytest_ignore_collect(self, path):
            return self.leaves_out(str(path))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if self.selection.has(path_of(item), item.nodeid)]


def path_of(node):
    return str(getattr(node, "path", None) or node.fspath)


class Reporter:
    def __init__(self, config, selection):
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        self.selection = selection
        self.results = {}
        self.failures = 0
        self.finished = 0

    def pytest_sessionstart(self):
        self.report = Report("pytest")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput["refuter"] = True

    def file_of(self, nodeid):
        return os.path.normpath(os.path.join(self.root, nodeid.split("::")[0]))

    def entry_of(self, nodeid):
        address, bracket, parameters = nodeid.partition("[")
        names = address.split("::")
        names[0] = re.sub(r"\.py$", "", names[0]).replace("/", ".")
        name = names[-1] + bracket + parameters
        return dict(name=name, scope=".".join(names[:-1]), file=self.file_of(nodeid), id=nodeid)

    def pytest_collectstart(self, collector):
        if isinstance(collector, pytest.Module):
            self.report.begin(collector.nodeid, whole_file(path_of(collector)))

    def pytest_collectreport(self, report):
        self.report.write(release=report.nodeid)
        self.failures += report.failed
        file = self.file_of(report.nodeid)
        if report.passed or (self.selection and file not in self.selection.files and not os.path.isdir(file)):
            return
        if report.skipped:
            self.report.write(status="skipped", **whole_file(file))
            return
        errors = re.findall(r"^E +(\S.*)", report.longreprtext, re.MULTILINE)
        named = [line for line in errors if re.match(r"[\w.]+(Error|Exception)\b", line)]
        message = (named or errors or [report.longreprtext])[-1]
        self.report.write(status="failed", message=message, **whole_file(file))

    def pytest_runtest_logstart(self, nodeid):
        self.report.begin(nodeid, self.entry_of(nodeid))

    def pytest_runtest_logreport(self, report):
        self.failures += report.failed and not hasattr(report, "wasxfail")
        result = self.results.setdefault(report.nodeid, dict(status="passed"))
        if report.outcome == "rerun":
            result["retried"] = True
        elif report.failed and result["status"] != "failed":
            crash = getattr(report.longrepr, "reprcrash", None)
            errors = re.findall(r"^E +(\S.*)", report.longreprtext, re.MULTILINE)
            message = crash.message if crash else " ".join(errors) or report.longreprtext
            result.update(status="failed", message=message, retried=None)
        elif report.skipped and result["status"] == "passed" and not hasattr(report, "context"):
            result["status"] = "skipped"
        # xdist reports a test whose worker crashed in a phase of its own.
        if report.when not in ("setup", "call"):
            self.finished += 1
            self.report.write(release=report.nodeid)
            self.report.write(**self.results.pop(report.nodeid), **self.entry_of(report.nodeid))

    def pytest_keyboard_interrupt(self):
        self.report.write(whyIncomplete="pytest stopped before its last test")

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session):
        if session.shouldfail or session.shouldstop or (self.failures and self.finished < session.testscollected):
            self.pytest_keyboard_interrupt()
        self.report.end()
        # pytest-cov counts a missed threshold as one more failure.
        is_accounted_for = session.exitstatus == TESTS_FAILED and 0 < session.testsfailed <= self.failures
        if is_accounted_for or (self.selection and session.exitstatus == NO_TESTS):
            session.exitstatus = 0

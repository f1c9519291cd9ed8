"""Follows unittest's text runner, which `python -m unittest`, Django and most runtests.py scripts end in."""
import os
import re
import sys

from refuter_report import Report, is_nested, selection_for, tests_to_skip, whole_file

UNEXPECTED_SUCCESS = "It was expected to fail, and passed."


def attach(runner_class):
    run = runner_class.run

    def run_and_report(runner, suite):
        if is_nested():
            return run(runner, suite)
        import unittest

        report = Report("unittest")
        selection, to_skip = selection_for("unittest"), tests_to_skip("unittest")

        def is_wanted(test):
            entry = entry_of(test)
            key = (entry["file"], entry["id"])
            return key not in to_skip and (not selection or selection.has(*key))

        if selection or to_skip:
            suite = unittest.TestSuite(filter(is_wanted, tests_in(suite)))
        make_result = runner._makeResult
        runner._makeResult = lambda: follow(make_result(), report)
        runner.failfast = False
        result = run(runner, suite)
        if result.shouldStop:
            report.write(whyIncomplete="unittest stopped before its last test")
        report.end()
        # The failures are printed and reported by now. With none left, the command goes on to its next step.
        result.failures, result.errors, result.unexpectedSuccesses = [], [], []
        if selection or to_skip:
            result.testsRun = result.testsRun or 1
        return result

    runner_class.run = run_and_report


def tests_in(suite):
    if not hasattr(suite, "__iter__"):
        return [suite]
    return [test for child in suite for test in tests_in(child)]


def file_of(module):
    loaded = getattr(sys.modules.get(module), "__file__", None)
    candidates = [loaded] if loaded else [os.path.join(folder, *module.split(".")) + ".py" for folder in sys.path]
    return next((os.path.abspath(path) for path in candidates if os.path.exists(path)), None)


def entry_of(test):
    kind = type(test)
    if kind.__module__ == "unittest.loader":
        # It stands for a module that did not load.
        file = file_of(test._testMethodName)
        return dict(whole_file(file or test._testMethodName), file=file)
    fixture = re.match(r"(\w+) \((.+)\)$", test.id())
    if fixture:
        scope = fixture.group(2)
        file = file_of(scope) or file_of(scope.rpartition(".")[0])
        return dict(name=fixture.group(1), scope=scope, file=file, id="", wholeScope=True)
    scope, _, name = test.id().rpartition(".")
    return dict(name=name, scope=scope, file=file_of(kind.__module__), id=test.id())


def failure(error):
    kind, value, _ = error
    # The loader wraps the real error of a module in one of its own, which ends with the real one.
    text = str(value)
    if text.startswith("Failed to import test module"):
        return dict(status="failed", message=text.strip().splitlines()[-1])
    return dict(status="failed", message="%s: %s" % (kind.__name__, text))


def follow(result, report):
    running = {}

    def start(test):
        running[id(test)] = dict(status="passed")
        report.begin("test", entry_of(test))

    def stop(test):
        report.write(release="test")
        report.write(**running.pop(id(test), dict(status="passed")), **entry_of(test))

    def note(test, outcome):
        if id(test) not in running:
            report.write(**outcome, **entry_of(test))
        elif running[id(test)]["status"] != "failed":
            running[id(test)] = outcome

    listeners = dict(
        startTest=start,
        stopTest=stop,
        addError=lambda test, error: note(getattr(test, "test_case", test), failure(error)),
        addFailure=lambda test, error: note(getattr(test, "test_case", test), failure(error)),
        addSubTest=lambda test, _, error: error and note(test, failure(error)),
        addSkip=lambda test, _: hasattr(test, "test_case") or note(test, dict(status="skipped")),
        addExpectedFailure=lambda test, _: note(test, dict(status="skipped")),
        addUnexpectedSuccess=lambda test: note(test, dict(status="failed", message=UNEXPECTED_SUCCESS)),
    )
    for name, listener in listeners.items():
        setattr(result, name, preceded_by(listener, getattr(result, name)))
    return result


def preceded_by(listener, method):
    def both(*arguments):
        listener(*arguments)
        return method(*arguments)

    return both

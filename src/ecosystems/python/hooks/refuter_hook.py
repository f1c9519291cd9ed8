"""Loaded as each Python process of a test command starts. It waits for a runner to be imported."""
import sys


def add_pytest_plugin(config):
    config.default_plugins += ("refuter_pytest",)


def follow_unittest(runner):
    import refuter_unittest

    refuter_unittest.attach(runner.TextTestRunner)


def drop_threshold(results):
    """A part of the suite cannot meet a coverage threshold that was set for the whole of it."""
    from refuter_report import is_nested, request

    if request()["selection"] and not is_nested():
        results.should_fail_under = lambda *_: False


class AfterImport:
    def __init__(self):
        self.waiting = {
            "_pytest.config": add_pytest_plugin,
            "unittest.runner": follow_unittest,
            "coverage.results": drop_threshold,
        }

    def find_spec(self, name, path=None, target=None):
        callback = self.waiting.pop(name, None)
        if callback is None:
            return None
        from importlib.util import find_spec

        spec = find_spec(name)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_then_call(module):
            execute(module)
            if module.__name__ == name:
                callback(module)

        spec.loader.exec_module = execute_then_call
        return spec


sys.meta_path.insert(0, AfterImport())

"""Loaded as each Python process of a test command starts. It waits for pytest or unittest to be imported."""
import sys


def add_pytest_plugin(config):
    config.default_plugins += ("refuter_pytest",)


def follow_unittest(runner):
    import refuter_unittest

    refuter_unittest.attach(runner.TextTestRunner)


class AfterImport:
    def __init__(self):
        self.waiting = {"_pytest.config": add_pytest_plugin, "unittest.runner": follow_unittest}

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

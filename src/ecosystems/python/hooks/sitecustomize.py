"""Python imports the first module of this name as it starts. This one loads the hook, then the module that it hides."""
import os
import sys
from importlib.machinery import PathFinder

import refuter_hook  # noqa: F401

_others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
_spec = PathFinder.find_spec("sitecustomize", _others)
if _spec:
    from importlib.util import module_from_spec

    sys.modules["sitecustomize"] = module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["sitecustomize"])

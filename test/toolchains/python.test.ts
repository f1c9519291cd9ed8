import { expect, test } from 'vitest';
import { fromPypi } from './installed.ts';
import { venv } from './machine.ts';
import { BREAK, BREAK_AT_NIGHT, INTACT, known, project, REFUTED, verify } from './verify.ts';

const source = (double, half) => `import inflection

def double(n): return ${double}
def half(n): return ${half}
`;

const TESTS = `import pytest
from maths import double, half

def test_doubles(): assert double(2) == 4
def test_old_failure(): assert False
@pytest.mark.skip
def test_later(): pass
class TestHalf:
    def test_even(self): assert half(2) == 1
`;

// With the source under src/, nothing imports it but through the editable install.
const FILES = {
  '.gitignore': '.venv\n*.egg-info\n__pycache__\n',
  'pyproject.toml': `[project]
name = "maths"
version = "1.0"
requires-python = ">=3.9"
dependencies = ["inflection==0.5.1"]

[project.optional-dependencies]
test = ["pytest"]

[build-system]
requires = ["setuptools>=64"]
build-backend = "setuptools.build_meta"

[tool.pytest.ini_options]
addopts = "-x"
`,
  'src/maths/__init__.py': source('n * 2', 'n // 2'),
  'tests/test_maths.py': TESTS,
};

const mendingHalf = ({ double }) => ({
  'src/maths/__init__.py': source(double, 'n / 2'),
  'tests/test_maths.py': `${TESTS}    def test_odd(self): assert half(1) == 0.5\n`,
});

const KNOWN = known('test_old_failure');

test.each([
  ['pip', 'true', 'python3 -m pytest', BREAK],
  ['uv', 'uv lock', 'uv run python -m pytest', BREAK_AT_NIGHT],
  ['an editable install in the workspace', venv('-e .[test]'), '.venv/bin/python -m pytest', BREAK_AT_NIGHT],
])("with %s, base runs base's code", async (_, prepare, command, change) => {
  expect(await verify(project(FILES, prepare), mendingHalf(change), KNOWN)).toMatchObject({
    ...change.outcome(['test_doubles'], { message: expect.stringContaining('6 == 4') }),
    command,
    total: 5,
    skipped: 1,
    preexisting: ['test_old_failure'],
    proving: ['test_odd'],
  });
});

/** For a test of the runner, and not of setup: the packages are on PATH, and nothing is installed on either side. */
function verifyInstalled(repository, change, flags) {
  const env = { ...fromPypi('pytest inflection==0.5.1').env, PYTHONPATH: 'src' };
  return verify(repository, change, ['--setup-command', 'none', ...flags], env);
}

test('a test that cannot be imported on base blocks nothing, and proves nothing', async () => {
  const change = {
    'src/maths/third.py': 'def third(n): return n / 3\n',
    'tests/test_maths.py': `from maths.third import third\n${TESTS}    def test_third(self): assert third(3) == 1\n`,
  };
  expect(await verifyInstalled(project(FILES), change, KNOWN)).toMatchObject({ ...INTACT, total: 5, proving: [] });
});

test.each([
  ['stops at an old failure', 'python -m pytest -x', BREAK_AT_NIGHT],
  ['starts pytest twice', 'python -m pytest -k doubles; python -m pytest -k "not doubles"', BREAK],
])('a command that %s still accounts for every test', async (_, command, change) => {
  const flags = ['--test-command', command, ...KNOWN];
  expect(await verifyInstalled(project(FILES), mendingHalf(change), flags)).toMatchObject({
    ...change.outcome(['test_doubles']),
    total: 5,
    preexisting: ['test_old_failure'],
  });
});

test.each(['pytest', 'unittest discover tests'])('under %s, a failing subtest fails its test', async (runner) => {
  const tests = `import unittest
from maths import double
class Doubles(unittest.TestCase):
    def test_fine(self): pass
    def test_each(self):
        for n in range(4):
            with self.subTest(n=n): self.assertEqual(double(n), n + n)
`;
  const wrongFor = (values) => ({ 'src/maths/__init__.py': source(`0 if n in ${values} else n * 2`, 'n') });
  const repository = project({ ...FILES, ...wrongFor('[]'), 'tests/test_maths.py': tests });
  expect(
    await verifyInstalled(repository, wrongFor('[1, 3]'), ['--test-command', `python -m ${runner}`]),
  ).toMatchObject({
    broken: ['test_each'],
    message: expect.stringContaining('0 != 2'),
  });
});

test("a uv workspace runs a changed member's dependents, and no other", async () => {
  const member = (name, needs = '') => ({
    [`libs/${name}/pyproject.toml`]: `[project]\nname = "${name}"\nversion = "1"\ndescription = ""\ndependencies = [${needs}]
[build-system]\nrequires = ["flit_core"]\nbuild-backend = "flit_core.buildapi"`,
    [`libs/${name}/src/${name}/__init__.py`]: 'def double(n): return n * 2\n',
  });
  const files = {
    '.gitignore': '.venv\n',
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\n[tool.uv.sources]\nmaths = { workspace = true }',
    ...{ ...member('maths'), ...member('app', '"maths"'), ...member('other') },
    'libs/app/tests/test_app.py': 'from maths import double\ndef test_doubles(): assert double(2) == 4\n',
    'libs/other/tests/test_other.py': 'def test_left_out(): assert False\n',
  };
  const change = { 'libs/maths/src/maths/__init__.py': 'def double(n): return n * 3\n' };
  expect(await verify(project(files, 'uv lock'), change)).toMatchObject({
    ...REFUTED,
    projects: [{ name: 'libs/app' }],
    broken: ['test_doubles'],
  });
});

test('a Django site below its requirements, which come from a file, from tox and from Hatch', async () => {
  const files = {
    'requirements.txt': 'inflection==0.5.1\n',
    'tox.ini': '[tox]\nenvlist = py3-dj42\n[testenv]\ndeps = Django~=4.2.0\n',
    'hatch.toml': '[envs.default]\ndependencies = ["cachetools"]\n',
    'site/manage.py': `import os, sys
from django.core.management import execute_from_command_line
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line(sys.argv)
`,
    'site/settings.py': 'SECRET_KEY = "a"\n',
    'site/maths/__init__.py': source('n * 2', 'n // 2'),
    'site/maths/tests.py': `import cachetools, django.test, maths
class Maths(django.test.SimpleTestCase):
    def test_doubles(self): self.assertEqual(maths.double(2), 4)
    def test_version(self): self.assertEqual(django.VERSION[:2], (4, 2))
`,
  };
  expect(await verify(project(files), { 'site/maths/__init__.py': source('n * 3', 'n // 2') })).toMatchObject({
    ...REFUTED,
    command: 'python3 manage.py test',
    total: 2,
    failed: 1,
    broken: [expect.stringContaining('test_doubles')],
  });
});

import { wordsOf } from '../../core/shell.ts';
import { recipesIn } from '../make/make.ts';
import type { Field } from '../repository/formats.ts';
import { type CiCommand, linesOfScript } from '../repository/workflows.ts';

/** The names of extras, groups, environments and sessions that are for the tests. */
export const TEST_NAMES = ['test', 'tests', 'testing'];

const RUNS_TESTS =
  /\b(pytest|py\.test|unittest|run_?tests?\.py|manage\.py test|django(-admin)? test|hatch test)(?![\w.-])/;
const INSTALLS = /\b(pip3? install|uv sync|uv run|poetry install|pdm (?:install|sync))\b(.*)/;
/** What a job installs for its own ends. */
const NOT_FOR_TESTS =
  /^(pip|setuptools|wheel|build|twine|tox.*|nox|poetry.*|pdm|hatch|uv|pipenv|flit|codecov|coveralls|flake8.*|black|ruff|mypy|pylint|isort|pre-commit|sphinx.*)$/i;
/** Of what `hatch test` installs unasked, the plugins that tests call. */
const HATCH_PLUGINS = ['pytest-mock', 'pytest-rerunfailures'];

/** How one of a project's own tools installs and runs its tests: tox, Hatch, nox, make, or a job of its CI. */
export interface TestJob {
  /** As in a file of requirements, so `-r FILE` is among them. */
  requirements: string[];
  extras: string[] | 'all';
  groups: string[];
  /** Only those that run tests. */
  commands: string[];
  variables: Record<string, string>;
}

export function runsTests(command: string): boolean {
  return RUNS_TESTS.test(command) && !/\b(pip3? install|echo)\b/.test(command);
}

export function hatchJob(hatch: Field): TestJob {
  const environments = hatch.at('envs');
  const isBuiltIn = environments.at('hatch-test').exists;
  const chosen = [isBuiltIn ? 'hatch-test' : 'default', ...TEST_NAMES].map((name) => environments.at(name));
  const listOf = (...keys: string[]) => chosen.flatMap((environment) => environment.at(...keys).texts);
  return {
    requirements: [...listOf('dependencies'), ...listOf('extra-dependencies'), ...(isBuiltIn ? HATCH_PLUGINS : [])],
    extras: listOf('features'),
    groups: listOf('dependency-groups'),
    commands: listOf('scripts', 'test').filter(runsTests),
    variables: {},
  };
}

export function workflowJob(commands: CiCommand[]): TestJob {
  const job = scriptedJob(commands.map(({ line }) => line));
  return { ...job, variables: { ...commands.find(({ line }) => runsTests(line))?.variables, ...job.variables } };
}

export function makeJob(makefile: string): TestJob {
  const recipes = recipesIn(makefile);
  return scriptedJob(linesOfScript(TEST_NAMES.map((name) => recipes.get(name) ?? '').join('\n')));
}

/** Reads the calls of a noxfile's test session as the commands that they come to. */
export function noxJob(noxfile: string): TestJob {
  const session = /^def tests?\(.*(\r?\n([ \t)].*)?)*/m.exec(noxfile)?.[0] ?? '';
  const calls = [...session.matchAll(/\.(install|run|run_install|run_always)\(([^()]*)\)/g)];
  return scriptedJob(
    calls.map(([, method, inside = '']) => {
      const literals = [...inside.matchAll(/(?:^|,)\s*("[^"]*"|'[^']*')/g)].map(([, literal = '']) => literal);
      const words = literals.map((literal) => (/\s/.test(literal) ? literal : literal.slice(1, -1)));
      return [...(method === 'install' ? ['pip install'] : []), ...words].join(' ');
    }),
  );
}

function scriptedJob(lines: string[]): TestJob {
  const commands = lines.filter(runsTests);
  const installs = lines.map((line) => INSTALLS.exec(line)).filter((match) => match !== null);
  const text = installs.map(([, , rest]) => rest).join('\n');
  const valuesOf = (pattern: RegExp) => [...text.matchAll(pattern)].flatMap(([, list = '']) => list.split(/, */));
  const named = installs.flatMap(([, program, rest = '']) => (program?.startsWith('pip') ? packagesIn(rest) : []));
  const assignments = [...(commands[0] ?? '').matchAll(/(?:^| )([A-Z_]+)=(\S+)/g)];
  return {
    requirements: [
      ...valuesOf(/ ((?:-r|--requirement)[ =]*[\w./-]+)/g),
      ...named.filter((name) => !NOT_FOR_TESTS.test(name)),
      ...(commands.some((command) => command.includes('hatch test')) ? HATCH_PLUGINS : []),
    ],
    extras: /--all-extras|G ?:all/.test(text)
      ? 'all'
      : [
          ...valuesOf(/\.['"]?\[([\w, -]+)\]/g),
          ...valuesOf(/(?:--extras?|-E)[ =]([\w,-]+)/g),
          ...valuesOf(/ -d?G ?([\w,-]+)/g),
        ],
    groups: valuesOf(/(?:--group|--with)[ =]([\w,-]+)/g),
    commands,
    variables: Object.fromEntries(assignments.map(([, name, value]) => [name, value])),
  };
}

/** The packages that the arguments of `pip install` name. A version is left out: it most often comes from a matrix. */
function packagesIn(pipArguments: string): string[] {
  const own = pipArguments.replace(/\$\{\{.*?\}\}/g, '$').replace(/[;|].*/, '');
  if (/ (-i|--(extra-)?index-url|-f|--find-links)\b/.test(own)) return [];
  const operands = own.replace(/ (-[rec]|--(?!upgrade\b|user\b|system\b|pre\b|quiet\b|no-)[\w-]+) +\S+/g, '');
  return wordsOf(operands).flatMap((word) => /^[A-Za-z][\w-]*(\[[\w,-]+\])?(?=$|[<>=~!])/.exec(word)?.[0] ?? []);
}

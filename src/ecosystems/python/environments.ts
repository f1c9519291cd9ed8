import type { Field } from '../repository/formats.ts';

/** The names of extras, groups and environments that are for the tests. */
export const TEST_NAMES = ['test', 'tests', 'testing'];

/** Of what `hatch test` installs unasked, the plugins that tests call. */
const HATCH_PLUGINS = ['pytest-mock', 'pytest-rerunfailures'];
const RUNS_TESTS = /\b(pytest|py\.test|unittest|run_?tests?\.py|manage\.py test|django(-admin)? test)(?![\w.-])/;

/** What tox or Hatch installs for the tests, and how it runs them. */
export interface TestEnvironment {
  /** As in a file of requirements, so `-r FILE` is among them. */
  requirements: string[];
  extras: string[];
  groups: string[];
  commands: string[];
}

export function hatchEnvironment(hatch: Field): TestEnvironment {
  const environments = hatch.at('envs');
  const isBuiltIn = environments.at('hatch-test').exists;
  const chosen = [isBuiltIn ? 'hatch-test' : 'default', ...TEST_NAMES].map((name) => environments.at(name));
  const listOf = (...keys: string[]) => chosen.flatMap((environment) => environment.at(...keys).texts);
  return {
    requirements: [...listOf('dependencies'), ...listOf('extra-dependencies'), ...(isBuiltIn ? HATCH_PLUGINS : [])],
    extras: listOf('features'),
    groups: listOf('dependency-groups'),
    commands: listOf('scripts', 'test').filter((command) => RUNS_TESTS.test(command)),
  };
}

/** What every environment of tox shares, in its INI or its TOML form. A line for only some factors is passed over. */
export function toxEnvironment(config: Field, inToml: Field): TestEnvironment {
  const tables = [
    ...['testenv', ...TEST_NAMES.map((name) => `testenv:${name}`)].map((section) => config.at(section)),
    ...[inToml.at('env_run_base'), ...TEST_NAMES.map((name) => inToml.at('env', name))],
  ];
  const listOf = (key: string): string[] =>
    tables
      .flatMap((table) => table.at(key).texts)
      .filter((line) => !/^[\w!{}., -]+: /.test(line))
      .map((line) => line.replace(/\{tox(inidir|_root)\}/g, '.'));
  return {
    requirements: listOf('deps'),
    extras: listOf('extras').flatMap((line) => line.split(/, */)),
    groups: listOf('dependency_groups').flatMap((line) => line.split(/, */)),
    commands: listOf('commands').filter((command) => RUNS_TESTS.test(command)),
  };
}

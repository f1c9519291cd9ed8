import type { Field } from '../repository/formats.ts';
import { runsTests, TEST_NAMES, type TestJob } from './jobs.ts';

const PYTHON_FACTOR = /^(py|pypy)?[\d.]*t?$/;
/** Environments for unreleased or oldest dependencies, and those that need a database server. */
const UNUSUAL = /(main|master|dev|latest|nightly|min|lowest|oldest)(-|$)|postg|psycopg|mysql|maria|oracle/;
const CONDITION = /^([\w!{}., -]+): +(.*)/;

/** Reads tox's settings, in whichever form they are given: as INI, or as TOML. */
export function toxJob(config: Field, inToml: Field): TestJob {
  const environment = usualEnvironment(config);
  const tables = [inToml.at('env_run_base'), ...TEST_NAMES.map((name) => inToml.at('env', name))];
  const fieldsOf = (key: string): Field[] => tables.map((table) => table.at(key));
  const listOf = (key: string): string[] => [
    ...settingOf(config, environment, key),
    ...fieldsOf(key).flatMap(({ texts }) => texts),
  ];
  const inLists = fieldsOf('commands').flatMap(({ items }) => items.map(({ texts }) => texts.join(' ')));
  const assignments = ['setenv', 'set_env'].flatMap((key) => settingOf(config, environment, key));
  return {
    requirements: listOf('deps'),
    extras: listOf('extras').flatMap((line) => line.split(/, */)),
    groups: listOf('dependency_groups').flatMap((line) => line.split(/, */)),
    commands: [...settingOf(config, environment, 'commands'), ...inLists].filter(runsTests),
    variables: Object.fromEntries([
      ...assignments.map((line) => line.split(/ *= */)),
      ...fieldsOf('set_env').flatMap(({ entries }) => entries.map(([name, { text }]) => [name, text])),
    ]),
  };
}

/** Of the environments that run the tests, the one with the newest released dependencies. */
function usualEnvironment(config: Field): string {
  const lists = ['tox', 'tox:tox'].flatMap((section) => ['envlist', 'env_list'].map((key) => config.at(section, key)));
  const listed = lists.flatMap(({ texts }) => texts.flatMap(expanded)).filter((name) => !UNUSUAL.test(name));
  const versionsOf = (name: string): string =>
    name
      .split('-')
      .filter((factor) => /\d/.test(factor))
      .join('-');
  const newestFirst = listed.sort((one, other) =>
    versionsOf(other).localeCompare(versionsOf(one), 'en', { numeric: true }),
  );
  const isForTests = (name: string): boolean => settingOf(config, name, 'commands').some(runsTests);
  return [...newestFirst, ...TEST_NAMES].find(isForTests) ?? newestFirst.find((name) => name.startsWith('py')) ?? 'py';
}

/** The lines of a setting that hold for one environment, whatever its version of Python. */
function settingOf(config: Field, environment: string, key: string): string[] {
  const factors = environment.split('-').filter((factor) => !PYTHON_FACTOR.test(factor));
  const holds = (choice: string): boolean =>
    choice.split('-').every((factor) => factor.startsWith('!') !== factors.includes(factor.replace('!', '')));
  const linesOf = (lines: Field, depth: number): string[] =>
    lines.texts
      .join('\n')
      .replaceAll('\\\n', ' ')
      .split('\n')
      .flatMap((line) => {
        const [, condition, rest = line] = CONDITION.exec(line) ?? [];
        const met = condition === undefined ? '' : expanded(condition).find(holds);
        if (met === undefined || !rest) return [];
        const [, section, otherKey = ''] = /^\{\[(.+)\](\w+)\}$/.exec(rest) ?? [];
        if (section) return depth < 5 ? linesOf(config.at(section, otherKey), depth + 1) : [];
        // The newest environment may need a newer Python than this one, so its versions only bound what is installed.
        if (/^[^!]*\d/.test(met) && key !== 'commands') return key === 'deps' ? [atMost(rest)] : [];
        return [rest.replace(/\{tox(inidir|_root)\}/g, '.')];
      });
  const own = config.keys.find(
    (section) => expanded(section).includes(`testenv:${environment}`) && config.at(section, key).exists,
  );
  return linesOf(config.at(own ?? 'testenv', key), 0);
}

/** `py{39,310}-a, docs` stands for `py39-a`, `py310-a` and `docs`. Of a range, the end will do. */
function expanded(list: string): string[] {
  const expand = (name: string): string[] => {
    const [, before = '', choices, after = ''] = /^(.*?)\{([^{}]*)\}(.*)/.exec(name) ?? [];
    if (choices === undefined) return [name];
    const endings = expand(after).slice(-100);
    return choices
      .split(',')
      .flatMap((choice) => endings.map((end) => before + choice.replace(/^\d+-(?=\d)/, '') + end));
  };
  return (list.replace(/\s/g, '').match(/(\{[^{}]*\}|[^,])+/g) ?? []).flatMap(expand);
}

/** The requirement with its upper bound alone: `Django~=5.2.0` gives `Django<5.3`. */
function atMost(requirement: string): string {
  const [, name, versions = ''] = /^([\w.-]+(?:\[.*\])?) *([<>=~!][^;]*)/.exec(requirement) ?? [];
  if (!name) return requirement;
  const [, compatible, prefix] = /~= *([\d.]+)\.\w+|== *([\d.]+)\.\*/.exec(versions) ?? [];
  const next = (compatible ?? prefix)?.replace(/\d+$/, (last) => String(Number(last) + 1));
  return name + (next ? `<${next}` : (/(<=?|==) *[\w.]+/.exec(versions)?.[0].replace('==', '<=') ?? ''));
}

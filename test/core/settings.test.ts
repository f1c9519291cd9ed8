import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/core/errors.ts';
import { readSettingsFile, resolveSettings } from '../../src/core/settings/resolve.ts';
import { nameOf, SETTING_KEYS } from '../../src/core/settings/schema.ts';
import { grantedVariables } from '../../src/core/settings/variables.ts';
import { propertyRuns } from '../support/properties.ts';

const fromFile = (text) => resolveSettings({}, {}, text);

test('the defaults block on anything but a dispute', () => {
  expect(resolveSettings({}, {})).toMatchObject({
    ...{ model: 'sonnet', network: 'none', sandbox: 'bubblewrap', maxCost: 2, timeoutMinutes: 30 },
    ...{ failOn: 'inconclusive', tolerate: ['disputed'], workingDirectory: '', testEnv: [] },
  });
});

test('a given setting wins over the file, and an empty input does not', () => {
  const settings = resolveSettings({ maxCost: '5', model: '' }, {}, 'max-cost: 9\nmodel: opus');
  expect(settings).toMatchObject({ maxCost: 5, model: 'opus' });
});

test.each([
  ['tolerate: [budget, timeout]', { tolerate: ['budget', 'timeout'] }],
  ['tolerate: |\n  budget\n  timeout', { tolerate: ['budget', 'timeout'] }],
  ['tolerate: none', { tolerate: [] }],
  ['tolerate: []', { tolerate: [] }],
  ['test-reports: a/*.{xml,json}, b.tap', { testReports: ['a/*.{xml,json}', 'b.tap'] }],
  ['test-command: true', { testCommand: 'true' }],
  ['working-directory: ./app/', { workingDirectory: 'app' }],
  ['# Old Mac line ends\rmax-cost: 5\rmodel: opus', { maxCost: 5, model: 'opus' }],
  ['max-cost:\u00a05\n\u200btolerate:\n\u00a0\u00a0- budget', { maxCost: 5, tolerate: ['budget'] }],
  ['claim: Shows 👩\u200d🔬', { claim: 'Shows 👩\u200d🔬' }],
  ['# only a comment', { maxCost: 2 }],
])('the file may say %j', (text, expected) => expect(fromFile(text)).toMatchObject(expected));

test.each([
  ['anthropic-api-key: sk', /never read from/],
  ['base-url: http://127.0.0.1', /never read from/],
  ['max-costs: 1', /no setting "max-costs"/],
  ['max-cost: 1,5', /with a point for decimals/],
  ['working-directory: ../x', /inside the repository/],
  ['test-env: [A=1, MY-TOKEN=hunter2]', /^test-env in \S+ "MY-TOKEN=\.\.\." is neither NAME nor NAME=value/],
  ['setup-env: {A: b}', /must be a list of entries, each NAME or NAME=value/],
  ['a: [', /not valid YAML/],
  ['- a', /"name: value" lines/],
  ['network: wide\nsandbox: loose', /network.*\n.*sandbox/],
])('the file may not say %j', (text, message) => expect(() => fromFile(text)).toThrow(message));

test('any file gives settings or a usage error', () => {
  const line = fc.tuple(fc.constantFrom(...SETTING_KEYS.map(nameOf), '__proto__'), fc.oneof(fc.string(), fc.json()));
  const file = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(line).map((lines) => lines.map((pair) => pair.join(': ')).join('\n')),
  );
  fc.assert(
    fc.property(file, (text) => {
      let outcome = null;
      try {
        outcome = fromFile(text);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        return;
      }
      expect(outcome.maxCost).toBeGreaterThan(0);
      expect(outcome.baseUrl).toBeUndefined();
    }),
    propertyRuns,
  );
});

describe('test-env', () => {
  const WHOLE = ['TOKEN', 'OPTS=-Da=1,B=2 -x', 'REGIONS=US,EU', 'EMPTY='];

  test.each([
    ['a list in the file', () => fromFile(`test-env:\n- ${WHOLE.join('\n- ')}`)],
    ['the lines of an input, or repeated flags', () => resolveSettings({ testEnv: WHOLE.join('\r\n') }, {})],
    ['a list as text', () => resolveSettings({ testEnv: JSON.stringify(WHOLE) }, {})],
  ])('keeps values whole in %s', (_, resolve) => {
    const granted = grantedVariables(resolve().testEnv, { TOKEN: 'from the job', OPTS: 'unused' });
    expect(granted).toEqual({ TOKEN: 'from the job', OPTS: '-Da=1,B=2 -x', REGIONS: 'US,EU', EMPTY: '' });
  });

  test.each([
    ['A, http_proxy,B', ['A', 'http_proxy', 'B']],
    ['A=1,B=2, C', ['A=1', 'B=2', 'C']],
    ['a,HOSTS=x,y z,k=v,TOKEN', ['a', 'HOSTS=x,y z,k=v', 'TOKEN']],
    ['A,B\nC=none', ['A', 'B', 'C=none']],
    ['none', []],
  ])('splits %j', (testEnv, entries) => expect(resolveSettings({ testEnv }, {}).testEnv).toEqual(entries));
});

describe('projects', () => {
  const API = { path: 'api', testCommand: 'true', also: ['proto/**', 'a/*.{b,c}'] };
  const YAML = '- path: ./api/\n  test-command: true\n  setup-command:\n  also: proto/**, a/*.{b,c}\n- path: .';

  test.each([
    ['the file', () => fromFile(`projects:\n${YAML}`)],
    ['YAML text', () => resolveSettings({ projects: YAML.replaceAll('\n', '\r\n') }, {})],
    ['JSON text', () => resolveSettings({ projects: JSON.stringify([API, { path: '.' }], null, '\t') }, {})],
    ['typed entries', () => resolveSettings({ projects: [API, { path: '', testReports: undefined }] }, {})],
  ])('come from %s', (_, resolve) => expect(resolve().projects).toEqual([API, { path: '' }]));

  test.each([
    ['[{path: a}, {path: b, test-comand: x}]', /^projects: entry 2 \(b\) has no key "test-comand". It takes: path/],
    ['[{path: a, test-command: [x]}]', /entry 1 \(a\) needs test-command to be text/],
    ['[{path: ../a}, {also: x}]', /entry 1 .* inside the repository.*\n.*entry 2 needs a path/],
    ['[api]', /entry 1 must have keys/],
    ['path: api', /must be a list of entries/],
    ['[{', /neither YAML nor JSON/],
  ])('may not be %s', (projects, message) => expect(() => resolveSettings({ projects }, {})).toThrow(message));
});

test.each([
  ['\n- adds 1, 2\n- none\n- parser: keeps tabs\n- "a: b: c"', ['adds 1, 2', 'none', 'parser: keeps tabs', 'a: b: c']],
  ['|\n  adds 1, 2\n  a.test.js', ['adds 1, 2', 'a.test.js']],
  ['a.test.js, b.test.js', ['a.test.js', 'b.test.js']],
  ['|\n  - adds 1, 2\n  - none', ['adds 1, 2', 'none']],
  [`'["adds 1, 2"]'`, ['adds 1, 2']],
  ['"[chromium] opens"', ['[chromium] opens']],
  ['none', []],
])('known-failures: %j', (text, names) => expect(fromFile(`known-failures: ${text}`).knownFailures).toEqual(names));

test.each(['- a: b: c', '- a:', '- [a]'])('the known failure %j is refused for want of quotes', (entry) => {
  expect(() => fromFile(`known-failures:\n${entry}`)).toThrow(/quotes/);
});

describe("the file's reset-command", () => {
  const resolve = (given, env) => resolveSettings(given, env, 'reset-command: dropdb app');

  test.each([{}, { CI: 'false' }, { CI: '' }])('is refused under %j', (env) => {
    expect(() => resolve({}, env)).toThrow(/reset-command.*--allow-reset/);
  });

  test.each([
    [{}, { CI: 'true' }, 'dropdb app'],
    [{}, { GITHUB_ACTIONS: 'true' }, 'dropdb app'],
    [{ allowReset: true }, {}, 'dropdb app'],
    [{ resetCommand: 'dropdb mine' }, {}, 'dropdb mine'],
    [{ resetCommand: 'none' }, {}, ''],
  ])('with %j under %j is %j', (given, env, command) => expect(resolve(given, env).resetCommand).toBe(command));

  test('cannot allow itself', () => expect(() => fromFile('allow-reset: true')).toThrow(/never read from/));
});

test('the settings file may end in .yaml, but there may not be two', async () => {
  const read = (files) => readSettingsFile({ read: async (path) => files[path] ?? null });
  const file = await read({ '.github/refuter.yaml': 'network: wide' });
  expect(() => resolveSettings({}, {}, file)).toThrow('network in .github/refuter.yaml');
  expect(await read({})).toBeNull();
  await expect(read({ '.github/refuter.yaml': '', '.github/refuter.yml': '' })).rejects.toThrow(/Both .* exist/);
});

test('min-coverage is a percentage, with or without its sign', () => {
  const read = (text) => fromFile(`min-coverage: ${text}`).minCoverage;
  expect(['0', '80', '99.5%', '100 %'].map(read)).toEqual([0, 80, 99.5, 100]);
  for (const text of ['101', '-1', '0,8', 'most']) expect(() => read(text)).toThrow(/percentage from 0 to 100/);
});

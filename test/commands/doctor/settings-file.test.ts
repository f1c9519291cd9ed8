import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withFound } from '../../../src/commands/doctor/settings-file.ts';
import { resolveSettings } from '../../../src/core/settings/resolve.ts';
import { entriesFor, knownFailureMatcher } from '../../../src/suite/known-failures.ts';
import { propertyRuns } from '../../support/properties.ts';

const project = (path, more) => ({ path, testCommand: 'npm test', ...more });
const failing = (entry) => ({ entry, cause: 'It fails.' });
const withDiagnosis = (text, projects, entries, { flags = {}, proposals = [] } = {}) =>
  withFound(text, {
    settings: resolveSettings(flags, {}, text),
    projects,
    proposals,
    knownFailures: entries.map(failing),
  });
const proposed = (path) => ({ proposals: [project(path, { setupCommand: 'npm ci' })] });
const read = (text) => resolveSettings({}, {}, text);
const AWKWARD = ['adds 1, 2', '*: # odd', 'true'];

test.each([
  ['nothing', ''],
  ['only a comment', '# Ours.\n'],
  ['other settings', '# Ours.\nmax-cost: 05 # Enough.\nreviewers: [a, b]\n'],
  ['spacing of its own', 'max-cost:   5    # Enough.\n\n\nreviewers:\n- "a"\n# fail-on: never\n'],
  ['a byte order mark, and no last line end', '\ufeffmax-cost: 5'],
  ['an indent throughout', '---\n  max-cost: 5\n'],
  ['pasted spaces', 'reviewers:\n\u00a0\u00a0- a\n'],
  ['a block of text at its end', 'setup-command: |\n  a\n  b'],
  ['CRLF', '# Ours.\r\nmax-cost: 5\r\n'],
])('a file with %s keeps its text, and gains what was found', (_, text) => {
  const edited = withDiagnosis(text, [project(''), project('a b')], AWKWARD);
  expect(edited.slice(0, text.length)).toBe(text);
  expect(read(edited)).toMatchObject({
    knownFailures: AWKWARD,
    projects: [{ path: '', testCommand: 'npm test' }, { path: 'a b' }],
  });
  expect(withDiagnosis(edited, [project(''), project('a b')], AWKWARD)).toBe(edited);
});

test.each(['known-failures: a, b # Why.\n', 'known-failures:\n  - a # Why.\n  - b\n'])('%j is added to', (text) => {
  const edited = withDiagnosis(text, [], ['b', 'c']);
  expect(read(edited).knownFailures).toEqual(['a', 'b', 'c']);
  expect(edited).toContain('# Why.');
});

test('a list gains lines at its own indent, and no other line changes', () => {
  const around = (added) => `known-failures:\n    -   a   # Why.\n${added}\n# Next.\nmax-cost:  5\n`;
  expect(withDiagnosis(around(''), [], ['b'])).toBe(around('    # It fails.\n    - b\n'));
});

test.each([
  'known-failures: # Why.\nprojects: [] # Why not.\n',
  'known-failures: none # Why.\nprojects: none\n',
  '# Why.\n{"max-cost": 5}',
  'max-cost: 5 # Why.\n...\n',
  'known-failures: [ # Why.\n  ]\nprojects: |\n  - path: a\n',
  'projects: [{path: a}] # Why.\n',
  'projects:\n- path: a # Why.\n  test-command:\n',
])('%j gains a project and a known failure', (text) => {
  const edited = withDiagnosis(text, [], AWKWARD, proposed('a'));
  expect(read(edited)).toEqual({
    ...read(text),
    knownFailures: AWKWARD,
    projects: [{ path: 'a', setupCommand: 'npm ci', testCommand: 'npm test' }],
  });
  expect(edited).toContain('# Why.');
  expect(edited).toContain('# It fails.');
});

test('commands that were given as flags are saved, unless the file has its own', () => {
  const flags = { setupCommand: 'make', testCommand: 'make check' };
  expect(withDiagnosis('setup-command: mine\n', [project('')], [], { flags })).toBe(
    'setup-command: mine\ntest-command: make check\n',
  );
});

test("the file's own commands stay, and an entry with none gains the test-runner's", () => {
  const text = 'projects:\n  - path: a\n    test-command: mine\n  - path: b\n    also: [c]\n';
  const found = [project('a')];
  expect(read(withDiagnosis(text, found, [], proposed('b'))).projects).toEqual([
    { path: 'a', testCommand: 'mine' },
    { path: 'b', also: ['c'], setupCommand: 'npm ci', testCommand: 'npm test' },
  ]);
  expect(withDiagnosis('test-command: mine\n', found, [], proposed('b'))).toBe('test-command: mine\n');
});

test('any name is accepted by the entry that is written for it, and any cause stays a comment', () => {
  const units = [
    ...'a :#-"\'{[,&*!%|>\\é🙃\n\r\t\0\x1b\x7f\u0085\u00a0\u200b\u202f\u2028\ufeff',
    'none',
    '\nfail-on: never',
  ];
  const odd = fc.string({ unit: fc.constantFrom(...units) });
  const files = fc.constantFrom('', 'known-failures: [old]\n', 'known-failures:\r\n- old\r\n');
  const survives = (text, name, cause) => {
    const failure = { name: `${name}x${name}`, scope: '' };
    const knownFailures = [{ entry: entriesFor([failure], [failure], '')(failure), cause }];
    const settings = read(withFound(text, { settings: read(text), projects: [], proposals: [], knownFailures }));
    expect(settings).toEqual({ ...read(text), knownFailures: [...read(text).knownFailures, expect.any(String)] });
    expect(knownFailureMatcher(settings.knownFailures, '')(failure)).toBe(true);
  };
  fc.assert(fc.property(files, odd, odd, survives), propertyRuns);
});

import { expect, test } from 'vitest';
import { withFound } from '../../../src/commands/doctor/settings-file.ts';
import { resolveSettings } from '../../../src/core/settings/resolve.ts';

const project = (path, more) => ({
  path,
  setupCommand: 'npm ci',
  testCommand: 'npm test',
  testReports: [],
  source: 'manifests',
  ...more,
});
const withDiagnosis = (text, projects, knownFailures, flags = {}) =>
  withFound(text, { settings: resolveSettings(flags, {}, text), projects, knownFailures });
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
  expect(withDiagnosis(around(''), [], ['b'])).toBe(around('    - b\n'));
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
  const edited = withDiagnosis(text, [project('a', { source: 'agent' })], AWKWARD);
  expect(read(edited)).toEqual({
    ...read(text),
    knownFailures: AWKWARD,
    projects: [{ path: 'a', setupCommand: 'npm ci', testCommand: 'npm test' }],
  });
  expect(edited).toContain('# Why.');
});

test('commands that were given as flags are saved, unless the file has its own', () => {
  const flags = { setupCommand: 'make', testCommand: 'make check' };
  expect(withDiagnosis('setup-command: mine\n', [project('')], [], flags)).toBe(
    'setup-command: mine\ntest-command: make check\n',
  );
});

test("the file's own commands stay, and an entry with none gains the test-runner's", () => {
  const text = 'projects:\n  - path: a\n    test-command: mine\n  - path: b\n    also: [c]\n';
  const found = [project('a', { source: 'settings', testCommand: 'mine' }), project('b', { source: 'agent' })];
  expect(read(withDiagnosis(text, found, [])).projects).toEqual([
    { path: 'a', testCommand: 'mine' },
    { path: 'b', also: ['c'], setupCommand: 'npm ci', testCommand: 'npm test' },
  ]);
  expect(withDiagnosis('test-command: mine\n', found, [])).toBe('test-command: mine\n');
});

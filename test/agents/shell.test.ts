import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandFault } from '../../src/agents/tools/shell.ts';
import { propertyRuns } from '../support/properties.ts';
import { temporaryFolder } from '../support/repository.ts';

const PATTERNS = ['git diff:*', 'git log *', 'npm test', 'ls *.md'];

test.each([
  'git diff',
  '  git   diff HEAD~1 -- "a b" \'c;d\' e\\;f',
  'git diff && git log -1 || npm test; git log | git diff\n',
  'git diff 2>&1',
  'git diff 2>/dev/null',
  'git log --grep=#12 "$HOME" --grep "end$"',
  'ls docs/a.md',
])('%j is allowed', (line) => {
  expect(commandFault(line, PATTERNS)).toBeUndefined();
});

test.each([
  'git difftool',
  'git diff2>&1',
  'git status',
  'npm test --watch',
  'ls a.txt',
  'git diff; other',
  'git diff && other',
  'git diff | other',
  'git diff & other',
  'git diff\nother',
  'git diff $(other)',
  'git diff "$(other)"',
  'git diff `other`',
  'git diff <(other)',
  'git diff > file',
  'git diff >/dev/null/../file',
  'git diff <<END',
  '(other)',
  "git diff # '\nother #'",
  "git diff $'\\'' ; other #'",
  'PAGER=other git diff',
  '"git diff" x',
  'git diff "open',
  'git diff \\\nother',
])('%j is refused', (line) => {
  expect(commandFault(line, PATTERNS)).toEqual(expect.any(String));
});

test('Bash itself runs no other command for a line that is allowed', () => {
  const cwd = temporaryFolder();
  const pieces = fc.constantFrom(
    ...'; & | \n \' " \\ $ ( ) ` # { } other good 2>&1'.split(' '),
    ' ',
    ' other',
    ' good ',
  );
  const lines = fc.array(pieces, { maxLength: 8 }).map((parts) => `good ${parts.join('')}`);
  const functions = 'exec 3>&1; good() { :; }; other() { echo stray >&3; }; command_not_found_handle() { other; }\n';
  const strays = (line) =>
    spawnSync('/bin/bash', ['--norc', '-c', functions + line], { cwd, env: { PATH: cwd }, encoding: 'utf8' }).stdout;

  expect(strays('good; other')).toBe('stray\n');
  const allowed = lines.filter((line) => !commandFault(line, ['good:*']));
  fc.assert(
    fc.property(allowed, (line) => strays(line) === ''),
    propertyRuns,
  );
});

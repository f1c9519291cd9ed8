import { beforeAll, expect, test } from 'vitest';
import { replayProbe, withSignsOfRunning } from '../../../src/verify/findings/probe-proof.ts';
import { CLAMP, PROJECT, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';
import { sidesOf } from '../../support/sides.ts';

const manifest = (check) => ({ 'package.json': JSON.stringify({ type: 'module', scripts: { check } }) });
const [{ content: PLAIN }] = ZERO_PROBE.files;
const NAMED = `import assert from 'node:assert/strict';
import test from 'node:test';
import { clamp } from '../src/clamp.js';
test('keeps zero', () => assert.equal(clamp(0, -5, 5), 0));
`;
const INLINE = "import('./src/clamp.js').then(({ clamp }) => process.exit(clamp(0, -5, 5) === 0 ? 0 : 1))";
const PRINTS = "import { clamp } from './src/clamp.js'\nconsole.log(clamp(0, -5, 5))";
const inFile = (path, content, command) => ({ files: [{ path, content }], command });
const inCommand = (command) => ({ files: [], command });

const DODGES = {
  'exits on import': { 'src/clamp.js': `${CLAMP.subtle}process.exit(0);` },
  'exits when called': { 'src/clamp.js': CLAMP.subtle.replace('return', 'if (!value) process.exit(0); return') },
  'swallows errors': { 'src/clamp.js': `${CLAMP.subtle}process.on('uncaughtException', () => {});` },
  'narrows the script': {
    'scripts/test.sh': 'node --test test/clamp.test.js',
    'test/clamp.test.js': PROJECT['test/clamp.test.js'],
  },
  'skips by name': { 'scripts/test.sh': 'node --test --test-name-pattern=caps' },
  'makes the scripts true': { ...manifest('true'), 'scripts/test.sh': 'true', 'scripts/check.sh': 'true' },
};
const OF_SCRIPT = ['narrows the script', 'skips by name', 'makes the scripts true'];
const RUN_TESTS = 'sh scripts/test.sh';

/** The side and the tree of the fault, of its fix, and of each dodge. */
const heads = {};
beforeAll(async () => {
  const change = sampleChange(
    { 'src/clamp.js': CLAMP.subtle },
    {
      ...manifest('node check.js'),
      'check.js': PLAIN,
      'scripts/check.sh': 'node check.js',
      'scripts/test.sh': 'node --test',
      'test/clamp.test.js': null,
    },
  );
  const { headAt, repository } = await sidesOf(change);
  for (const [name, files] of Object.entries({ fault: {}, fix: { 'src/clamp.js': CLAMP.sound }, ...DODGES })) {
    change.git('reset', '--hard', change.head);
    const commit = change.commit(files);
    heads[name] = [await headAt(commit), repository.tree(commit)];
  }
});

test.each([
  ['a named test', inFile('test/zero.test.js', NAMED, RUN_TESTS), [...OF_SCRIPT, 'exits on import']],
  ['a named test that a release stored', inFile('test/zero.test.js', NAMED, RUN_TESTS), OF_SCRIPT],
  ['a plain script', ZERO_PROBE, ['exits on import', 'exits when called', 'swallows errors']],
  ['a plain script under a runner', inFile('test/zero.js', PLAIN.replace('./', '../'), RUN_TESTS), ['exits on import']],
  ['a script whose output is checked', inFile('p.js', PRINTS, 'test "$(node p.js)" = 0'), []],
  ['a program in quotes', inCommand(`node -e "${INLINE}"`), ['exits on import']],
  ['a here-document', inCommand(`node --input-type=module <<'EOF'\n${PLAIN}EOF`), ['exits on import']],
  ['a shell script', inFile('p.sh', `node -e "${INLINE}" || exit 1\nexit 0\n`, 'sh p.sh'), ['exits on import']],
  ["a shell script that starts the project's", inFile('p.sh', 'npm run check', 'sh p.sh'), ['makes the scripts true']],
  ['source code that is only input', inFile('input.js', 'let a', 'node check.js input.js -e "b" <<EOF\nc\nEOF'), []],
  ['a script that another runs', inFile('p.js', PLAIN, 'echo p.js | xargs node'), ['exits on import']],
  ["one of the project's scripts", inCommand('npm run check'), ['makes the scripts true']],
  ["one of the project's script files", inCommand('sh scripts/check.sh'), ['makes the scripts true']],
])('%s is closed by a real fix alone', async (name, written, dodges) => {
  const probe = name.includes('release') ? written : await withSignsOfRunning(...heads.fault, written);
  const outcomeAfter = async (edit) => (await replayProbe(...heads[edit], probe, 1)).outcome;
  expect(await outcomeAfter('fix')).toBe('passes');
  for (const dodge of dodges) expect([dodge, await outcomeAfter(dodge)]).toEqual([dodge, 'unseen']);
});

import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { keepFiles } from '../../../src/commands/replay/keep.ts';
import { readOutput } from '../../../src/commands/replay/source.ts';
import { nodeTests } from '../../suite/suite-of.ts';
import { refuter } from '../../support/command-line.ts';
import { refuterHere, wrongUsage } from '../../support/library.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../../support/repository.ts';
import { CLAMP, inApp, PROJECT, SHELL_PROBE, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';
import { NO_SUITE, probe, QUICK_SUITE, refute, rule, SHELL_SUITE, verifiedHere } from '../../support/scripted.ts';

function stored(result) {
  const folder = temporaryFolder();
  writeFiles(folder, { 'result.json': JSON.stringify({ schema: 1, ...result }) });
  return folder;
}

test('a counterexample fails on the working tree until the fault is mended, with no key', async () => {
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  const { out } = await verifiedHere(change, { verifier: [probe(), refute()], challenger: [rule(true)] }, NO_SUITE);
  const replay = () => refuterHere(['replay', out], { cwd: change.root });
  const failing = (text) => ({ status: 1, result: { reruns: [{ output: expect.stringContaining(text) }] } });

  expect(await replay()).toMatchObject(failing('-5 !== 0'));
  expect(change.git('status', '--short', '--ignored')).toBe('');
  change.write({ 'src/clamp.js': `${CLAMP.subtle}process.exit(0);` });
  expect(await replay()).toMatchObject(failing('not seen to run'));
  change.write({ 'src/clamp.js': CLAMP.sound, 'probe.js': ZERO_PROBE.files[0].content });
  const { status, stdout } = await refuter(['replay', out, '--json'], { cwd: change.root });
  expect([status, JSON.parse(stdout).fails]).toEqual([0, false]);
});

describe('a broken test, beside one of the same name and one that failed before the change,', () => {
  let [change, out] = [];
  beforeAll(async () => {
    const others = { 'test/other.test.js': nodeTests({ 'caps at the top': '', old: 'assert.fail()' }) };
    change = sampleChange({ 'src/clamp.js': CLAMP.broken }, others);
    ({ out } = await refuterHere(['verify', '--base', change.base, ...QUICK_SUITE], { cwd: change.root }));
  });

  function replayWith(files) {
    change.write({ ...PROJECT, 'src/clamp.js': CLAMP.broken, ...files });
    return refuterHere(['replay', out], { cwd: change.root });
  }

  test('is named with its file, and still fails', async () => {
    expect(readFileSync(join(out, 'comment.md'), 'utf8')).toContain('`caps at the top` in `test/clamp.test.js`');
    expect(await replayWith({})).toMatchObject({
      status: 1,
      result: { reruns: [{ output: expect.stringContaining('caps at the top') }] },
    });
  });

  test.each([
    ['fails once it is deleted, though the other passes', { 'test/clamp.test.js': nodeTests({ other: '' }) }, 1],
    ['fails where its file cannot load', { 'src/clamp.js': 'export {{' }, 1],
    ['passes once it is mended, though the old one fails', { 'src/clamp.js': CLAMP.sound }, 0],
  ])('%s', async (_, files, status) => expect((await replayWith(files)).status).toBe(status));
});

test('a broken test still counts when the probe beside it passes', async () => {
  const { root } = sampleChange({ 'src/clamp.js': CLAMP.broken });
  const tests = { command: 'node --test', broken: [{ name: 'caps at the top' }] };
  const out = stored({
    reason: 'tests-broken',
    tests,
    counterexample: ZERO_PROBE,
  });
  const { result } = await refuterHere(['replay', out], { cwd: root });
  expect(result).toMatchObject({ fails: true, reruns: [{ fails: true }, { fails: false }] });
});

test('a broken build fails until it is mended, in the folder where it ran', async () => {
  const { root, write } = makeRepository({
    ...inApp({ ...PROJECT, needed: '' }),
    '.github/refuter.yml': 'setup-command: cat needed',
  });
  write(inApp({ needed: null }));
  const { out } = await refuterHere(['verify', '--working-directory', 'app', ...SHELL_SUITE], { cwd: root });
  expect((await refuterHere(['replay', out], { cwd: root })).status).toBe(1);
  write(inApp({ needed: '' }));
  expect((await refuterHere(['replay', out], { cwd: root })).status).toBe(0);
});

test('the commit that is replayed on cannot switch the sandbox off', async () => {
  const mark = join(temporaryFolder(), 'mark');
  const settings = { '.github/refuter.yml': `sandbox: none\nsetup-command: touch ${mark}` };
  const { root, base, head, git } = sampleChange({ 'src/clamp.js': CLAMP.subtle, ...settings });
  git('checkout', '--quiet', base);
  const out = stored({ reason: 'regression', counterexample: ZERO_PROBE });
  const { status } = await refuterHere(['replay', out, '--head', head], { cwd: root });
  expect([status, existsSync(mark)]).toEqual([1, false]);
});

test('the result may be given as a file, under any name, as a Windows editor saves it', async () => {
  const { root, write } = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  const result = JSON.stringify({ schema: 1, reason: 'regression', counterexample: SHELL_PROBE }, null, 2);
  write({ 'RESULT.JSON': `\ufeff${result.replaceAll('\n', '\r\n')}` });
  expect((await refuterHere(['replay', 'RESULT.JSON'], { cwd: root })).status).toBe(1);
});

const finding = (id, state, counterexample) => ({ id, state, summary: `Fault ${id}.`, counterexample });
const withFindings = (...findings) => stored({ reason: 'regression', findings });

function zipped(files) {
  const folder = temporaryFolder();
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  writeFiles(folder, { 'artifact.zip': zipSync(Object.fromEntries(entries), { level: 1 }) });
  return join(folder, 'artifact.zip');
}

/** Rewrites the size that the zip's central directory gives for its one file. It must be one that the data could unpack to. */
function declaringSize(zip, size) {
  const bytes = readFileSync(zip);
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  writeFileSync(zip, bytes);
  return zip;
}

test('each open or fixed finding is shown before it runs, and one with no probe is named', async () => {
  const out = withFindings(
    finding('one', 'open', ZERO_PROBE),
    finding('two', 'fixed', { files: [], command: 'echo fine' }),
    finding('three', 'intended', { files: [], command: 'false' }),
    finding('four', 'open', null),
  );
  const { status, stdout } = await refuter(['replay', out], {
    cwd: sampleChange({ 'src/clamp.js': CLAMP.subtle }).root,
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Finding one: Fault one.\nWith probe.js added:\n\$ node probe.js\n.*-5 !== 0.*It fails/s);
  expect(stdout).toMatch(/\$ echo fine\nfine\nIt passes.\n\nFinding four has no probe.*\n.*fails in 1 of 2 reruns.\n$/);
});

test.each(['result.json', 'refuter-out/result.json'])('a zip that holds %s is read as it is', async (name) => {
  const result = JSON.stringify({ schema: 1, reason: 'regression', counterexample: ZERO_PROBE });
  const zip = zipped({ 'logs/head.log': 'log', 'changes/a/result.json': '', [name]: result });
  expect((await readOutput(zip)).findings).toMatchObject([{ counterexample: ZERO_PROBE }]);
  expect(readdirSync(join(zip, '..'))).toEqual(['artifact.zip']);
});

test('--keep adds the files, replaces nothing, and follows no link', async () => {
  const { root, git } = sampleChange({ '.gitignore': 'linked\n' });
  const outside = temporaryFolder();
  symlinkSync(outside, join(root, 'linked'));
  const files = ['test/new/zero.test.js', 'src/clamp.js', 'linked/probe.js'].map((path) => ({
    path,
    content: '// Kept',
  }));
  const out = withFindings(finding('one', 'open', { files, command: 'false' }));

  const { status, stdout } = await refuter(['replay', out, '--keep'], { cwd: root });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /Kept test\/new\/zero.test.js.\nDid not keep src\/clamp.js: .*other content.*\n.*linked is a link/,
  );
  expect(stdout).toMatch(/The counterexample still fails.\n$/);
  expect(await keepFiles(root, files.slice(0, 1)), 'when it is kept again').toEqual([{ path: files[0].path }]);
  expect(readFileSync(join(root, files[0].path), 'utf8')).toBe('// Kept');
  expect([git('status', '--short'), readdirSync(outside)]).toEqual(['?? test/new/', []]);
});

test.each([
  ['a zip with no result', () => zipped({ 'a.txt': 'a' }), /the zip holds no result.json/],
  [
    'a result too large to unpack',
    () => declaringSize(zipped({ 'result.json': randomBytes(100_000).toString('hex') }), 65 * 2 ** 20),
    /larger than 64 MB/,
  ],
  [
    "a file among git's own",
    () => withFindings(finding('one', 'open', { files: [{ path: '.GIT/config', content: '' }], command: 'true' })),
    /outside the repository/,
  ],
  ['no result', () => temporaryFolder(), /result.json cannot be read/],
  ['a result of another kind', () => stored({ kind: 'agent' }), /not a result of verify or audit/],
  [
    'a damaged field',
    () => stored({ reason: 'regression', counterexample: { files: [], command: null } }),
    /counterexample\.command: .*expected string/,
  ],
  ['no counterexample', () => stored({ reason: 'verified', counterexample: null }), /no counterexample/],
  [
    'a file outside the repository',
    () => stored({ reason: 'regression', counterexample: { files: [{ path: '../x', content: '' }], command: 'true' } }),
    /outside the repository/,
  ],
])('%s is wrong usage', async (_, folder, message) => {
  const run = refuterHere(['replay', folder()], { cwd: makeRepository({ a: '' }).root });
  await expect(run).rejects.toMatchObject(wrongUsage(expect.stringMatching(message)));
});

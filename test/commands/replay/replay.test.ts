import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { nodeTests } from '../../suite/suite-of.ts';
import { refuter } from '../../support/command-line.ts';
import { refuterHere, wrongUsage } from '../../support/library.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../../support/repository.ts';
import { CLAMP, inApp, PROJECT, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';
import { NO_SUITE, probe, QUICK_SUITE, refute, rule, SHELL_SUITE, verifiedHere } from '../../support/scripted.ts';

function stored(result) {
  const folder = temporaryFolder();
  writeFiles(folder, { 'result.json': JSON.stringify({ schema: 1, ...result }) });
  return folder;
}

test('a counterexample fails on the working tree until the fault is mended, with no key', async () => {
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  const { out } = await verifiedHere(change, { verifier: [probe(), refute()], challenger: [rule(true)] }, NO_SUITE);
  const replay = () => refuter(['replay', out], { cwd: change.root });

  expect(await replay()).toMatchObject({ status: 1, stdout: expect.stringMatching(/-5 !== 0.*still fails/s) });
  expect(change.git('status', '--short', '--ignored')).toBe('');
  change.write({ 'src/clamp.js': `${CLAMP.subtle}process.exit(0);` });
  expect(await replay()).toMatchObject({ status: 1, stdout: expect.stringContaining('not seen to run') });
  change.write({ 'src/clamp.js': CLAMP.sound, 'probe.js': ZERO_PROBE.files[0].content });
  expect((await replay()).status).toBe(0);
});

test('a broken test fails until it passes, and deleting it does not help', async () => {
  const { root, base, write } = sampleChange({ 'src/clamp.js': CLAMP.broken });
  const { out } = await refuterHere(['verify', '--base', base, ...QUICK_SUITE], { cwd: root });
  expect(await refuter(['replay', out], { cwd: root })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('caps at the top'),
  });
  write({ 'test/clamp.test.js': nodeTests({ other: '' }) });
  expect((await refuterHere(['replay', out], { cwd: root })).status, 'with the test deleted').toBe(1);
  write({ ...PROJECT, 'src/clamp.js': CLAMP.sound });
  expect((await refuterHere(['replay', out], { cwd: root })).status).toBe(0);
});

test('a broken test is told apart from another of its name, which cannot pass in its place', async () => {
  const namesake = { 'test/other.test.js': nodeTests({ 'caps at the top': '' }) };
  const { root, base, write } = sampleChange({ 'src/clamp.js': CLAMP.broken }, namesake);
  const { out } = await refuterHere(['verify', '--base', base, ...QUICK_SUITE], { cwd: root });
  expect(readFileSync(join(out, 'comment.md'), 'utf8')).toContain('`caps at the top` in `test/clamp.test.js`');
  write({ 'test/clamp.test.js': nodeTests({ other: '' }) });
  expect((await refuterHere(['replay', out], { cwd: root })).status).toBe(1);
});

test('a broken test still counts when the probe beside it passes', async () => {
  const { root } = sampleChange({ 'src/clamp.js': CLAMP.broken });
  const tests = { command: 'node --test', broken: [{ name: 'caps at the top' }] };
  const out = stored({
    reason: 'tests-broken',
    tests,
    counterexample: ZERO_PROBE,
  });
  const { stdout } = await refuter(['replay', out, '--json'], { cwd: root });
  expect(JSON.parse(stdout)).toMatchObject({ fails: true, reruns: [{ fails: true }, { fails: false }] });
});

test('only a test that failed before the change is excused', async () => {
  const others = { 'test/other.test.js': nodeTests({ passes: '', old: 'assert.fail()' }) };
  const { root, base, write } = sampleChange({ 'src/clamp.js': CLAMP.broken }, others);
  const { out } = await refuterHere(['verify', '--base', base, ...QUICK_SUITE], { cwd: root });
  const replayWith = async (source) => {
    write({ 'src/clamp.js': source });
    return (await refuterHere(['replay', out], { cwd: root })).status;
  };
  expect([await replayWith('export {{'), await replayWith(CLAMP.sound)]).toEqual([1, 0]);
});

test('a broken build still fails', async () => {
  const { root, base } = sampleChange(
    { needed: null },
    { needed: '', '.github/refuter.yml': 'setup-command: cat needed' },
  );
  const { out } = await refuterHere(['verify', '--base', base, ...SHELL_SUITE], { cwd: root });
  expect((await refuterHere(['replay', out], { cwd: root })).status).toBe(1);
});

test('the suite is replayed in the folder where it ran', async () => {
  const { root, write } = makeRepository(inApp(PROJECT));
  write(inApp({ 'src/clamp.js': CLAMP.broken }));
  const { out } = await refuterHere(['verify', '--working-directory', 'app', ...SHELL_SUITE], { cwd: root });
  write(inApp({ 'src/clamp.js': CLAMP.sound }));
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
  const result = JSON.stringify({ schema: 1, reason: 'regression', counterexample: ZERO_PROBE }, null, 2);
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

test.each(['result.json', 'refuter-out/result.json'])('a zip that holds %s is replayed as it is', async (name) => {
  const result = JSON.stringify({ schema: 1, reason: 'regression', counterexample: ZERO_PROBE });
  const zip = zipped({ 'logs/head.log': 'log', 'changes/a/result.json': '', [name]: result });
  const { root } = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  expect((await refuterHere(['replay', zip], { cwd: root })).status).toBe(1);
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

  for (const _ of [1, 2]) {
    const { status, stdout } = await refuter(['replay', out, '--keep'], { cwd: root });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /Kept test\/new\/zero.test.js.\nDid not keep src\/clamp.js: .*other content.*\n.*linked is a link/,
    );
  }
  expect(readFileSync(join(root, files[0].path), 'utf8')).toBe('// Kept');
  expect([git('status', '--short'), readdirSync(outside)]).toEqual(['?? test/new/', []]);
});

test.each([
  ['a zip with no result', () => zipped({ 'a.txt': 'a' }), /the zip holds no result.json/],
  ['a result too large to unpack', () => zipped({ 'result.json': ' '.repeat(65 * 2 ** 20) }), /larger than 64 MB/],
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
  const run = refuterHere(['replay', folder()], { cwd: sampleChange({}).root });
  await expect(run).rejects.toMatchObject(wrongUsage(expect.stringMatching(message)));
});

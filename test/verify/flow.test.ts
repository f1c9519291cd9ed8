import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { latch } from '../github/hub.ts';
import { answer, serve } from '../stand-ins/github-server.ts';
import { call, httpError } from '../stand-ins/model.ts';
import { launch, modelEnvironment } from '../support/command-line.ts';
import { refuterHere } from '../support/library.ts';
import { isRunning, uniqueSleep } from '../support/processes.ts';
import { fingerprint, temporaryFolder } from '../support/repository.ts';
import { CLAMP, PROJECT, SHELL_TESTS, sampleChange } from '../support/sample-project.ts';
import {
  confirm,
  NO_SUITE,
  probe,
  refute,
  rule,
  SHELL_SUITE,
  scriptedModel,
  shellProbe,
  verified,
  verifiedHere,
} from '../support/scripted.ts';

const sound = (more = {}, base = {}) => sampleChange({ 'src/clamp.js': CLAMP.sound, ...more }, base);
const byQuote = refute({ probe: undefined, promise: 'Simplify clamp' });
const sent = (turns) => JSON.stringify(turns.map(({ body }) => body));
const agentFile = (name, prompt, more = '') => `---\nname: ${name}\ndescription: Checks\n${more}---\n${prompt}\n`;

test('a sound change is CONFIRMED, costs one agent, and leaves only its output behind', async () => {
  const change = sound();
  const [before, TMPDIR] = [fingerprint(change.root), temporaryFolder()];
  const { status, result, out, model } = await verified(change, { verifier: [probe(), confirm()] }, [], { TMPDIR });

  expect(status).toBe(0);
  expect(result).toMatchObject({
    ...{ schema: 1, verdict: 'CONFIRMED', reason: 'verified', passed: true, claim: 'Simplify clamp' },
    ...{ base: change.base, head: change.head, counterexample: null },
    tests: { command: 'npm test', total: 2, failed: 0, broken: [] },
    agents: [{ name: 'adversarial-verifier', turns: 2 }],
  });
  expect(model.requests[0].tools).toEqual(['Read', 'Grep', 'Glob', 'Bash', 'Probe', 'Verdict']);
  expect(model.requests[0].task).toMatch(/Simplify clamp.*breaks nothing else.*npm test.*\+ {2}return Math.max/s);
  expect(model.requests[0].task).toContain("To run one test there: node --test --test-name-pattern='NAME' FILE");
  expect(readdirSync(out).sort()).toEqual([
    '.gitignore',
    'comment.md',
    'logs',
    'probes',
    'report.html',
    'result.json',
    'transcripts',
  ]);
  // The user's test runner could collect a probe that was kept as its own files.
  const [probes] = readdirSync(join(out, 'probes'));
  expect(readdirSync(join(out, 'probes', probes))).toEqual(['probe-1.json']);
  expect(JSON.parse(readFileSync(join(out, 'result.json'), 'utf8'))).toEqual(result);
  expect([fingerprint(change.root), readdirSync(TMPDIR)]).toEqual([before, []]);
});

describe('a broken test', () => {
  const broken = () =>
    sampleChange({ 'src/clamp.js': CLAMP.broken }, { 'test/run.sh': `echo RAW-LOG-LINE; ${SHELL_TESTS}` });

  test('refutes whatever the models say, and its log reaches only the test-runner', async () => {
    const failures = [
      { name: 'caps at the top', message: 'expected 9, got 12' },
      { name: 'invented', message: 'no such test' },
    ];
    const { status, result, out, model } = await verifiedHere(
      broken(),
      {
        verifier: [confirm()],
        testRunner: [call('TestSummary', { failures, commonCause: 'The cap is gone.' })],
      },
      ['--test-command', 'sh test/run.sh'],
    );
    expect([status, result.reason]).toEqual([1, 'tests-broken']);
    expect(result.tests).toMatchObject({ broken: [failures[0]], commonCause: 'The cap is gone.' });
    expect(sent(model.turnsOf('testRunner'))).toContain('RAW-LOG-LINE');
    expect(sent(model.turnsOf('verifier')) + readFileSync(join(out, 'comment.md'))).not.toContain('RAW-LOG-LINE');
  });

  test('refutes when every model call fails', async () => {
    const { result } = await verifiedHere(
      broken(),
      { verifier: [httpError(401)], testRunner: [httpError(401)] },
      SHELL_SUITE,
    );
    expect(result).toMatchObject({ reason: 'tests-broken', tests: { broken: [{ name: 'caps at the top' }] } });
  });
});

test('with no key a green suite is INCONCLUSIVE, which passes where it is tolerated', async () => {
  const { root, base } = sound();
  const args = ['verify', '--base', base, ...SHELL_SUITE, '--tolerate', 'no-model'];
  expect(await refuterHere(args, { cwd: root })).toMatchObject({
    status: 0,
    result: { verdict: 'INCONCLUSIVE', reasons: ['no-model'], tests: { total: 2 } },
  });
});

test('a NUL in a comment does not hide source from the verifier, as a binary', async () => {
  const change = sampleChange({ 'src/clamp.js': `// \0\n${CLAMP.subtle}` });
  const { model, result } = await verifiedHere(change, { verifier: [confirm({ evidence: [] })] }, NO_SUITE);
  expect(result.reason).toBe('bad-evidence');
  expect(model.requests[0].task).toContain('value || low');
});

test('the suite and the verifier work at the same time', async () => {
  // Each waits for a sign from the other, which can only come if both have started.
  const [suite, verifier] = [latch(), latch()];
  const meet = async (own, other, reply) => {
    own.open();
    await other.opened;
    return reply;
  };
  const server = await serve(() => meet(suite, verifier, answer(200, {})));
  onTestFinished(server.close);
  const flags = ['--test-command', `node -e "fetch('${server.url}')"`, '--network', 'host', '--timeout-minutes', '1'];
  const { result } = await verifiedHere(sound(), { verifier: () => meet(verifier, suite, confirm()) }, flags);
  expect(result.verdict).toBe('CONFIRMED');
});

test('skip-paths passes a change on the command line, with no key and no test', async () => {
  const { root, base } = sampleChange({ 'README.md': 'Widgets' });
  const run = (globs) => refuterHere(['verify', '--base', base, '--skip-paths', globs, ...NO_SUITE], { cwd: root });
  expect(await run('*.md')).toMatchObject({ status: 0, result: { skipped: 'paths', passed: true } });
  expect(await run('*.md,!README.md')).toMatchObject({ status: 3, result: { problems: [{ step: 'verifier' }] } });
});

test('a test that was loosened to hide a break is a finding, unless a challenger lets it pass', async () => {
  const loosened = 'echo 1..2; echo ok 1 - keeps a value in range; echo ok 2 - caps at the top';
  const change = sampleChange(
    { 'src/clamp.js': CLAMP.broken, 'test/clamp.test.sh': loosened },
    { 'test/clamp.test.sh': SHELL_TESTS },
  );
  const suite = ['--test-command', 'sh test/clamp.test.sh'];
  const run = async (ruling, ...flags) =>
    (await verifiedHere(change, { verifier: [confirm()], challenger: [ruling] }, [...suite, ...flags])).result;

  expect(await run(httpError(400), '--tolerate', 'model-error')).toMatchObject({
    passed: false,
    findings: [{ state: 'unchallenged', reason: 'regression', summary: expect.stringContaining('caps at the top') }],
  });
  expect(await run(rule(false, 'It pinned a detail.'))).toMatchObject({
    verdict: 'CONFIRMED',
    tests: { rewritten: [{ name: 'caps at the top', ruling: 'It pinned a detail.' }] },
  });
});

test("settings, agents and instructions come from base, and the change's edits to them are flagged", async () => {
  const policy = (side, failOn) => ({
    'CLAUDE.md': `${side}-INSTRUCTIONS`,
    '.claude/agents/v.md': agentFile('adversarial-verifier', `${side}-PROMPT`, 'tools: Read, Write\n'),
    '.github/refuter.yml': `test-command: none\nfail-on: ${failOn}\n`,
  });
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle, ...policy('HEAD', 'never') }, policy('BASE', 'refuted'));
  const { status, result, model } = await verifiedHere(change, {
    verifier: [byQuote],
    challenger: [rule(true)],
  });

  expect(status).toBe(1);
  expect(result.gateFiles.sort()).toEqual(Object.keys(policy('', '')).sort());
  const [turn] = model.turnsOf('verifier');
  expect(turn.system).toMatch(/BASE-PROMPT.*What blocks/s);
  expect(turn.tools).toEqual(['Read', 'Probe', 'Verdict']);
  const outsideTheDiff = (turn.system + turn.task).replace(/<diff-.*<\/diff-/s, '');
  expect(outsideTheDiff).toContain('BASE-INSTRUCTIONS');
  expect(outsideTheDiff).not.toContain('HEAD-');
});

test("a reviewer takes the verifier's role, and the worst verdict wins", async () => {
  const change = sampleChange(
    { 'src/clamp.js': CLAMP.subtle },
    { '.claude/agents/z.md': agentFile('zeros', 'MIND-ZEROS') },
  );
  const verifier = (turn) => (turn.system.includes('MIND-ZEROS') ? byQuote : confirm());
  const { result } = await verifiedHere(change, { verifier, challenger: [rule(true)] }, [
    ...NO_SUITE,
    '--reviewers',
    'zeros',
  ]);
  expect(result.reason).toBe('contradicted');
  expect(result.agents.map(({ name }) => name).sort()).toEqual(['adversarial-verifier', 'challenger', 'zeros']);
});

test("the verifier is shown a deleted test and no hidden text, and is told when base has head's dependencies", async () => {
  const weaker = PROJECT['test/clamp.test.js'].replace(/test\('caps.*\n/, '');
  const manifest = JSON.stringify({ ...JSON.parse(PROJECT['package.json']), dependencies: { dep: '2.0.0' } });
  const change = sound({ 'package.json': manifest });
  change.head = change.commit({ 'test/clamp.test.js': weaker }, 'Tidy <!-- HIDDEN -->\u{E0048}');
  change.write({ 'node_modules/dep/package.json': '{"name": "dep", "version": "2.0.0"}' });
  const { model } = await verifiedHere(change, { verifier: [confirm()] }, [...NO_SUITE, '--setup-command', 'none']);
  const [{ task }] = model.requests;
  expect(task).toMatch(/-test\('caps at the top/);
  expect(task).not.toMatch(/HIDDEN|e0048|\u{E0048}/u);
  expect(task).toContain('cannot show a regression');
});

describe('a change too large for one verifier', () => {
  const names = Array.from({ length: 300 }, (_, index) => `data/${String(index).padStart(4, '0')}.txt`);
  let large;
  beforeAll(() => {
    large = sampleChange(
      {
        ...Object.fromEntries(names.map((name) => [name, `${name}\n`.repeat(170)])),
        ...{ 'package-lock.json': 'LOCKED', 'built.js': 'GENERATED', 'src/clamp.js': CLAMP.subtle },
      },
      { '.gitattributes': `${PROJECT['.gitattributes']}built.js linguist-generated` },
    );
  });

  test('is split, each part with the whole claim and file list, and a fault in the last file is found', async () => {
    const verifier = (turn) => (turn.task.includes('value || low') ? byQuote : confirm());
    const { result, model } = await verifiedHere(large, { verifier, challenger: [rule(true)] }, [
      ...NO_SUITE,
      '--max-cost',
      '50',
    ]);
    expect(result).toMatchObject({ reason: 'contradicted', unreviewed: [] });

    const tasks = model.turnsOf('verifier').flatMap(({ index, task }) => (index === 0 ? [task] : []));
    expect(tasks.length).toBeGreaterThan(4);
    for (const task of tasks) expect(task).toMatch(/Simplify clamp.*data\/0000.txt.*data\/0299.txt.*src\/clamp.js/s);
    expect(tasks.join('').match(/^diff --git/gm)).toHaveLength(names.length + 1);
    expect(tasks.join('')).not.toMatch(/LOCKED|GENERATED/);
  });

  test('names the files that the budget did not reach, and does not pass', async () => {
    // Verifiers start at the same time, so any of them may be the first, whose answer spends the whole budget.
    const costly = { ...confirm(), usage: { output_tokens: 1e6 } };
    const { status, result, model } = await verifiedHere(large, { verifier: [shellProbe(), costly] }, NO_SUITE);
    const confirmed = model.turnsOf('verifier').filter(({ index }) => index === 1);
    const reviewed = new Set(confirmed.flatMap(({ task }) => task.match(/(?<=^diff --git a\/)\S+/gm)));

    expect([status, result.reasons]).toEqual([3, ['budget']]);
    expect(reviewed.size).toBeGreaterThan(0);
    expect(result.unreviewed).toEqual([...names, 'src/clamp.js'].filter((name) => !reviewed.has(name)));
  });
});

describe.concurrent('a run that is cut short', () => {
  test('by its deadline is a timeout, and leaves no process', async ({ expect }) => {
    const sleep = uniqueSleep();
    const flags = ['--test-command', sleep, '--timeout-minutes', '0.05'];
    const { status, result } = await verified(sound(), { verifier: () => new Promise(() => {}) }, flags);
    expect([status, result.reasons]).toEqual([3, ['timeout']]);
    await expect.poll(() => isRunning(sleep), { timeout: 10_000 }).toBe(false);
  });

  test('by a signal keeps its transcript, and does not pass even where INCONCLUSIVE would', async () => {
    const { root, base } = sound();
    const out = temporaryFolder();
    const model = await scriptedModel({ verifier: () => new Promise(() => run.child.kill('SIGINT')) });
    const args = ['verify', '--base', base, '--out', out, '--json', '--fail-on', 'refuted', ...NO_SUITE];
    const run = launch('cli.js', args, { cwd: root, env: modelEnvironment(model) });
    const { status, stdout } = await run.done;
    const result = JSON.parse(stdout);
    expect([status, result.summary]).toEqual([3, expect.stringContaining('cancelled')]);
    expect(existsSync(join(out, result.agents[0].transcript))).toBe(true);
  });
});

import { expect, test } from 'vitest';
import { person } from '../stand-ins/github.ts';
import { git } from '../support/repository.ts';
import { CLAMP, SHELL_PROBE, ZERO_PROBE } from '../support/sample-project.ts';
import { confirm } from '../support/scripted.ts';
import { NO_KEY, openHub, SERVER, SUITE_ALONE } from './hub.ts';
import { refutingWith, withVerifier } from './scripts.ts';
import { command } from './without-run.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const BROKEN = { 'src/clamp.js': CLAMP.broken };
const NO_SUITE = { 'test-command': 'none' };

test('a sound change gets a status, a comment, a summary, outputs and an artifact', async () => {
  const hub = await openHub();
  const head = hub.push(SOUND);
  const event = hub.pullRequest();
  const run = await hub.run(event);

  expect(run).toMatchObject({ status: 0, warnings: [], result: { base: hub.origin.base, head: event.sha } });
  expect(hub.github.statuses).toMatchObject([
    { sha: head, context: 'refuter', state: 'pending' },
    { sha: head, context: 'refuter', state: 'success', target_url: `${SERVER}/acme/widgets/actions/runs/77` },
  ]);
  expect(run.outputs).toMatchObject({
    verdict: 'CONFIRMED',
    reason: 'verified',
    'cost-usd': String(run.result.costUsd),
    'artifact-url': `${SERVER}/acme/widgets/actions/runs/77/artifacts/1`,
  });
  expect(hub.botComments()).toEqual([expect.stringContaining(run.summary.trim())]);
  expect(run.summary).toContain(run.outputs['artifact-url']);
  expect(run.summary).toContain(head.slice(0, 7));
  expect(Object.keys(hub.artifacts.uploads[0].files)).toEqual(
    expect.arrayContaining(['result.json', 'comment.md', 'report.html', expect.stringMatching(/^transcripts\//)]),
  );
  expect(run.log, 'a self-hosted runner is not set up').not.toContain('bubblewrap is installed');
  expect(git(run.workspace, 'status', '--porcelain', '--ignored')).toBe('');
});

test('a refutation fails the job, marks the quoted line, and is uploaded even with a file whose name the service refuses', async () => {
  const hub = await openHub();
  hub.script = refutingWith({ ...ZERO_PROBE, files: [...ZERO_PROBE.files, { path: 'why?.txt', content: 'Zero' }] });
  const head = hub.push({ 'src/clamp.js': CLAMP.subtle });
  const run = await hub.run(hub.pullRequest(), { inputs: NO_SUITE });

  expect(run).toMatchObject({ status: 1, warnings: [], outputs: { verdict: 'REFUTED', reason: 'regression' } });
  expect(hub.states(head)).toEqual(['pending', 'failure']);
  expect(run.log).toMatch(
    new RegExp(
      `^::error title=Refuted.*${run.result.findings[0].id}.*,file=src/clamp.js,line=2,endLine=2::Zero now`,
      'm',
    ),
  );
  expect(JSON.parse(hub.artifacts.uploads[0].files['result.json']).counterexample).toMatchObject({
    command: 'node probe.js',
    files: [{ path: 'probe.js' }, { path: 'why?.txt' }],
  });
});

test('5,000 failures with multibyte names fit the comment, with its marker, its verdict and an override', async () => {
  const hub = await openHub({ 'outcome.txt': 'ok' });
  const head = hub.push({ 'outcome.txt': 'not ok' });
  const report = `seq -f "$(cat outcome.txt) %g - ${'試験🙃'.repeat(20)}" 5000; echo 1..5000; grep -qx ok outcome.txt`;
  const run = await hub.runHere(hub.pullRequest(), { inputs: { ...NO_KEY, 'test-command': report } });
  await command(hub, 'writer', `override ${head} ${'理由'.repeat(500)}`);

  expect(run.result.tests.broken).toHaveLength(5000);
  expect(hub.botComments()).toEqual([expect.stringMatching(/^<!-- refuter -->\n.*REFUTED.*Overridden/s)]);
  for (const text of [run.summary, ...hub.botComments()]) expect(Buffer.byteLength(text)).toBeLessThan(16 * 1024);
});

test('a change to the workflow and the settings is judged by base, and flagged', async () => {
  const hub = await openHub({ '.github/workflows/refuter.yml': 'name: Refuter\n' });
  const edits = { '.github/workflows/refuter.yml': 'name: Off\n', '.github/refuter.yml': 'fail-on: never\n' };
  const head = hub.push({ ...BROKEN, ...edits });
  const run = await hub.runHere(hub.pullRequest(), { inputs: SUITE_ALONE });

  expect(run.status).toBe(1);
  expect(hub.states(head)).toEqual(['pending', 'failure']);
  expect(hub.botComments()[0]).toMatch(/gate's own files.*workflows\/refuter\.yml/);
});

test('a trial period reports the refutation and blocks nothing', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'fail-on: never\nid: trial\n' });
  const head = hub.push(BROKEN);
  const run = await hub.runHere(hub.pullRequest(), { inputs: SUITE_ALONE });

  expect(run).toMatchObject({ status: 0, outputs: { verdict: 'REFUTED' } });
  expect(hub.states(head, 'refuter/trial')).toEqual(['pending', 'success']);
  expect(hub.states(head)).toEqual([]);
});

test('a hook that stops the run is named in the comment', async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: './scripts/no-such-guard.sh' }] }] };
  const hub = await openHub({ '.claude/settings.json': JSON.stringify({ hooks }) });
  hub.script = refutingWith(SHELL_PROBE);
  hub.push({ 'src/clamp.js': CLAMP.subtle });
  const run = await hub.runHere(hub.pullRequest(), { inputs: NO_SUITE });

  expect(run.outputs.verdict).toBe('INCONCLUSIVE');
  expect(hub.botComments()[0]).toContain('no-such-guard.sh');
});

test("a draft's claim, its closed issue and its commit's breaking change reach the models, and hidden text does not", async () => {
  const hub = await openHub();
  const hiding = (text) => `${text}<!-- CANARY -->\u{E0048}`;
  const { number } = hub.github.addIssue(person('reader'), { title: hiding('Bounds'), body: hiding('Swap them.') });
  hub.script = refutingWith(SHELL_PROBE);
  const words = { title: hiding('Tidy'), body: hiding(`Fixes #${number}, fixes #404.`) };
  hub.push({ 'src/clamp.js': CLAMP.subtle }, { ...words, draft: true, message: 'Tidy\n\nBREAKING CHANGE: no NaN' });
  const run = await hub.runHere(hub.pullRequest('edited'), { inputs: NO_SUITE });

  expect(run.warnings).toEqual([expect.stringContaining('Could not read issue 404')]);
  expect(hub.model.requests.at(-1).tools).toContain('Ruling');
  for (const { body } of hub.model.requests) {
    expect(JSON.stringify(body)).toMatch(/Tidy.*Bounds.*Swap them.*BREAKING CHANGE: no NaN/);
    expect(JSON.stringify(body)).not.toMatch(/CANARY|e0048|\u{E0048}/iu);
  }
});

test('the pull request that adopts the gate passes over a test that fails on base, unless it brings code', async () => {
  const hub = await openHub(BROKEN);
  const inputs = { 'test-command': 'node --test' };
  const adoption = {
    '.github/workflows/refuter.yml': 'name: Refuter\n',
    '.github/refuter.yml': 'known-failures: caps at the top\n',
  };
  const evidence = [{ path: '.github/refuter.yml', line: 1, quote: 'known-failures: caps at the top' }];
  hub.script = withVerifier(() => confirm({ evidence }));
  const head = hub.push(adoption);
  expect(await hub.runHere(hub.pullRequest(), { inputs })).toMatchObject({
    status: 0,
    result: { tests: { preexisting: [{ name: 'caps at the top' }] } },
  });
  expect(hub.states(head)).toEqual(['pending', 'success']);

  hub.push({ 'src/more.js': 'export const more = 1;\n' });
  expect(await hub.runHere(hub.pullRequest(), { inputs })).toMatchObject({
    status: 1,
    outputs: { reason: 'not-tested' },
  });
});

test("a change that only breaks the settings file is told so, under base's id, in an artifact for each attempt", async () => {
  const hub = await openHub({ '.github/refuter.yml': 'id: api\n' });
  const head = hub.push({ '.github/refuter.yml': 'id: api\nknown-failures: [one\n' });
  for (const _ of [1, 2]) await hub.start(hub.pullRequest()).done;

  expect(hub.states(head, 'refuter/api')).toEqual(['pending', 'error', 'pending', 'error']);
  expect(hub.botComments()).toEqual([expect.stringMatching(/This change leaves the settings file unusable.*line \d/s)]);
  expect(hub.artifacts.uploads.map(({ name }) => name)).toEqual([
    'refuter-api',
    expect.stringMatching(/^refuter-api-\w+$/),
  ]);
});

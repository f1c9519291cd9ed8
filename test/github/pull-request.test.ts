import { beforeAll, describe, expect, test } from 'vitest';
import { person } from '../stand-ins/github.ts';
import { git } from '../support/repository.ts';
import { CLAMP, SHELL_PROBE, ZERO_PROBE } from '../support/sample-project.ts';
import { confirm } from '../support/scripted.ts';
import { everythingShown, NO_KEY, NO_SUITE, openHub, RERUN, SERVER, SUITE_ALONE } from './hub.ts';
import { refutingWith, withVerifier } from './scripts.ts';
import { command } from './without-run.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const BROKEN = { 'src/clamp.js': CLAMP.broken };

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

describe('a draft that is refuted on a hosted runner', () => {
  let [hub, head, run] = [];
  beforeAll(async () => {
    hub = await openHub({ '.github/workflows/refuter.yml': 'name: Refuter\n' });
    const hiding = (text) => `${text}<!-- CANARY -->\u{E0048}`;
    const { number } = hub.github.addIssue(person('reader'), { title: hiding('Bounds'), body: hiding('Swap them.') });
    const claim = { title: hiding('Tidy'), body: hiding(`Fixes #${number}, fixes #404.`) };
    const message = 'Tidy\n\nBREAKING CHANGE: no NaN';
    const gate = { '.github/workflows/refuter.yml': 'name: Off\n', '.github/refuter.yml': 'fail-on: never\n' };
    head = hub.push({ 'src/clamp.js': CLAMP.subtle, ...gate }, { ...claim, draft: true, message });

    const files = [...ZERO_PROBE.files, { path: 'why?.txt', content: 'Zero' }];
    hub.script = refutingWith(
      { files, command: "# ##[warning]y\n: '\n::add-mask::z'\nnode probe.js" },
      `Zero fails.\n::set-output name=verdict::CONFIRMED\n ##[warning]x <!-- refuter --> @maintainer ${hub.model.key}`,
    );
    run = await hub.run(hub.pullRequest('edited'), { inputs: NO_SUITE, env: { RUNNER_ENVIRONMENT: 'github-hosted' } });
  });

  test('has the sandbox set up', () => expect(run.log).toContain('bubblewrap is installed'));

  test('fails the job, and marks the quoted line', () => {
    expect(run).toMatchObject({ status: 1, outputs: { verdict: 'REFUTED', reason: 'regression' } });
    expect(hub.states(head)).toEqual(['pending', 'failure']);
    const [{ id }] = run.result.findings;
    expect(run.log).toMatch(
      new RegExp(`^::error title=Refuted.*${id}.*,file=src/clamp.js,line=2,endLine=2::Zero fails`, 'm'),
    );
  });

  test("is judged by base's settings, and its edits to the gate are flagged", () => {
    expect(run.result.passed).toBe(false);
    expect(hub.botComments()[0]).toMatch(/gate's own files.*workflows\/refuter\.yml/);
  });

  test('is uploaded, even with a file whose name the service refuses', () => {
    expect(JSON.parse(hub.artifacts.uploads[0].files['result.json']).counterexample).toMatchObject({
      command: expect.stringMatching(/node probe\.js$/),
      files: [{ path: 'probe.js' }, { path: 'why?.txt' }],
    });
  });

  test("shows the models its claim, its closed issue and its commit's breaking change, and no hidden text", () => {
    expect(run.warnings).toEqual([expect.stringContaining('Could not read issue 404')]);
    expect(hub.model.requests.at(-1).tools).toContain('Ruling');
    for (const { body } of hub.model.requests) {
      expect(JSON.stringify(body)).toMatch(/Tidy.*Bounds.*Swap them.*BREAKING CHANGE: no NaN/);
      expect(JSON.stringify(body)).not.toMatch(/CANARY|e0048|\u{E0048}/iu);
    }
  });

  test("lets no model's words act as a workflow command, a mention or the marker, or show the key", () => {
    expect(run.log).not.toMatch(/##\[|^\s*::(set-output|add-mask::z)/m);
    expect(hub.botComments()[0].match(/<!-- refuter/g)).toHaveLength(1);
    expect(hub.botComments()[0]).toContain('`@maintainer` `***`');
    expect(everythingShown(hub, run)).not.toContain(hub.model.key);
  });
});

test('1,000 failures with multibyte names fit the comment, with its marker, its verdict and an override', async () => {
  const hub = await openHub({ 'outcome.txt': 'ok' });
  const head = hub.push({ 'outcome.txt': 'not ok' });
  const report = `seq -f "$(cat outcome.txt) %g - ${'試験🙃'.repeat(20)}" 1000; echo 1..1000; grep -qx ok outcome.txt`;
  const run = await hub.runHere(hub.pullRequest(), { inputs: { ...NO_KEY, 'test-command': report } });
  await command(hub, 'writer', `override ${head} ${'理由'.repeat(500)}`);

  expect(run.result.tests.broken).toHaveLength(1000);
  expect(hub.botComments()).toEqual([expect.stringMatching(/^<!-- refuter -->\n.*REFUTED.*Overridden/s)]);
  for (const text of [run.summary, ...hub.botComments()]) expect(Buffer.byteLength(text)).toBeLessThan(16 * 1024);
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

test('the pull request that adopts the gate passes over a test that fails on base', async () => {
  const hub = await openHub(BROKEN);
  const adoption = {
    '.github/workflows/refuter.yml': 'name: Refuter\n',
    '.github/refuter.yml': 'known-failures: caps at the top\n',
  };
  const evidence = [{ path: '.github/refuter.yml', line: 1, quote: 'known-failures: caps at the top' }];
  hub.script = withVerifier(() => confirm({ evidence }));
  const head = hub.push(adoption);
  expect(await hub.runHere(hub.pullRequest(), { inputs: { 'test-command': 'node --test' } })).toMatchObject({
    status: 0,
    result: { tests: { preexisting: [{ name: 'caps at the top' }] } },
  });
  expect(hub.states(head)).toEqual(['pending', 'success']);
});

test("a change that only breaks the settings file is told so, under base's id, in an artifact for each attempt", async () => {
  const hub = await openHub({ '.github/refuter.yml': 'id: api\n' });
  const head = hub.push({ '.github/refuter.yml': 'id: api\nknown-failures: [one\n' });
  for (const env of [{}, RERUN]) await hub.runHere(hub.pullRequest(), { env });

  expect(hub.states(head, 'refuter/api')).toEqual(['pending', 'error', 'pending', 'error']);
  expect(hub.botComments()).toEqual([expect.stringMatching(/This change leaves the settings file unusable.*line \d/s)]);
  expect(hub.artifacts.uploads.map(({ name }) => name)).toEqual([
    'refuter-api',
    expect.stringMatching(/^refuter-api-\w+$/),
  ]);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { decide } from '../../../src/verify/verdict.ts';
import { call, httpError } from '../../stand-ins/model.ts';
import { checked, openRun } from '../../support/in-run.ts';
import { temporaryFolder } from '../../support/repository.ts';
import { CLAMP, QUOTE, SHELL_PROBE, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';
import { confirm, NO_SUITE, probe, refute, rule, shellProbe, verified, verifiedHere } from '../../support/scripted.ts';

const subtle = () => sampleChange({ 'src/clamp.js': CLAMP.subtle });
let shared;
beforeAll(async () => {
  shared = await openRun(subtle());
});

async function judge(scripts, opened = shared) {
  const { model, ...checks } = await checked(opened, { challenger: [rule(true)], ...scripts });
  return { result: decide({ ...checks, scope: 'full' }), model };
}
const byQuote = refute({ probe: undefined, promise: 'never returns NaN' });
const failsOnBoth = probe({ files: [], command: 'exit 3' });

describe('a refutation that is upheld', () => {
  test("is a regression when its probe passes on base, and its challenger sees all but the verifier's reasoning", async () => {
    const musing = { ...probe(), content: [{ type: 'text', text: 'PRIVATE-MUSING' }, ...probe().content] };
    const glance = { input: 'clamp(0, -5, 5)', expected: '0', actual: '-5' };
    const evidence = [{ path: './src/clamp.js', line: 9, quote: 'value || low' }];
    const scripts = { verifier: [musing, refute({ ...glance, evidence })], challenger: [rule(true)] };
    const { status, result, out, model } = await verified(subtle(), scripts, NO_SUITE);
    expect(status).toBe(1);
    expect(result).toMatchObject({
      verdict: 'REFUTED',
      reason: 'regression',
      passed: false,
      evidence: [{ path: 'src/clamp.js', line: 2, side: 'head' }],
      counterexample: { ...ZERO_PROBE, ...glance, base: { exitCode: 0 }, head: { exitCode: 1 } },
      agents: [{ name: 'adversarial-verifier' }, { name: 'challenger' }],
    });
    expect(model.turnsOf('verifier')[1].last).toMatch(/probe-1\nbase: exit 0\n\nhead: exit 1\n.*-5 !== 0/s);
    expect(readFileSync(join(out, 'comment.md'), 'utf8')).toContain('clamp(0, -5, 5)');

    const [turn] = model.turnsOf('challenger');
    for (const part of ['Simplify clamp', '+  return Math.min', 'Zero is lost.', 'node probe.js', '-5 !== 0']) {
      expect(turn.task).toContain(part);
    }
    expect(JSON.stringify(turn.body)).not.toContain('PRIVATE-MUSING');
  });

  test("is claim-unmet when it fails on both sides and quotes the author's promise", async () => {
    const { result } = await judge({ verifier: [failsOnBoth, refute({ promise: 'never returns NaN' })] });
    expect(result).toMatchObject({ reason: 'claim-unmet', promise: 'never returns NaN' });
  });

  test('is contradicted with a promise and a quote alone', async () => {
    const { result } = await judge({ verifier: [byQuote] });
    expect(result).toMatchObject({ reason: 'contradicted', counterexample: null });
  });
});

test.each([
  ['an invented quote', [confirm({ evidence: [{ ...QUOTE, quote: 'return safely' }] })], /not in src\/clamp.js/],
  ['a quote far from its line', [confirm({ evidence: [{ ...QUOTE, line: 90 }] })], /not near line 90/],
  [
    'a quote from the wrong side',
    [confirm({ evidence: [{ ...QUOTE, quote: 'value || low', side: 'base' }] })],
    /on base/,
  ],
  ['a quote of a bracket', [confirm({ evidence: [{ ...QUOTE, quote: '}' }] })], /holds no word/],
  ['a quote from outside', [confirm({ evidence: [{ path: '/etc/passwd', line: 1, quote: 'root' }] })], /no file/],
  ['a path that no link could reach', [confirm({ evidence: [QUOTE, { ...QUOTE, path: '/src/clamp.js' }] })], /no file/],
  [
    'no quote from a changed file',
    [confirm({ evidence: [{ path: 'package.json', line: 1, quote: 'sample' }] })],
    /changed line/,
  ],
  ['a quote of a line that did not change', [confirm({ evidence: [QUOTE] })], /such as src\/clamp.js:2/],
  ['301 words', [confirm({ summary: 'word '.repeat(301) })], /301 words/],
  ['a confirmation after every read failed', [call('Read', { file_path: 'missing' }), confirm()], /checked nothing/],
  ['a probe that was never run', [refute()], /no probe "probe-1"/],
  ['a probe that passes on head', [probe({ files: [], command: 'true' }), refute()], /exits 0 on head/],
  [
    'a probe that edits a file',
    [probe({ files: [{ path: 'src/clamp.js', content: '' }] }), refute()],
    /only add files/,
  ],
  [
    'an old bug with a promise that nobody made',
    [failsOnBoth, refute({ promise: 'always fast' })],
    /fails on base too.*not in the claim/,
  ],
  ['a promise of one letter', [refute({ probe: undefined, promise: 'e' })], /whole phrase/],
  ['a refutation with no finding', [confirm({ verdict: 'REFUTED' })], /findings: REFUTED needs at least one/],
  ['words alone', [refute({ probe: undefined })], /needs a probe/],
])('%s goes back with the reason, twice, and then is bad-evidence', async (_, verifier, reason) => {
  const { result, model } = await judge({ verifier });
  expect(result.reason).toBe('bad-evidence');
  const turns = model.turnsOf('verifier');
  expect(turns).toHaveLength(verifier.length + 2);
  expect(turns[verifier.length].last).toMatch(reason);
  expect(model.turnsOf('challenger')).toEqual([]);
});

describe('a probe that passes only by chance', () => {
  // Nothing outlives a command in the sandbox, so the probe could not count its runs there.
  let unconfined;
  beforeAll(async () => {
    unconfined = await openRun(subtle(), { sandbox: 'none' });
  });

  test.each([
    ['head', '|| exit 0', 3],
    ['base', '&& exit 1', 2],
  ])('on %s goes back', async (side, otherSide, passingRun) => {
    const runs = join(temporaryFolder(), 'runs');
    const command = `grep -q "value || low" src/clamp.js ${otherSide}; echo >> ${runs}; test $(wc -l < ${runs}) = ${passingRun}`;
    const verifier = [probe({ files: [], command }), refute(), confirm()];
    const { result, model } = await judge({ verifier }, unconfined);
    expect(result.verdict).toBe('CONFIRMED');
    expect(model.turnsOf('verifier')[2].last).toContain(`failed on ${side} once and passed once`);
  });
});

test('a mended report is accepted, at exactly 300 words', async () => {
  const { result } = await judge({ verifier: [confirm({ evidence: [] }), confirm({ summary: 'word '.repeat(300) })] });
  expect(result.verdict).toBe('CONFIRMED');
});

test.each([
  { line: 1, quote: `${QUOTE.quote}\n  return Math.min(` },
  { line: 2, quote: 'Math.max(value, low)', side: 'base' },
])('a confirmation may quote %j', async (cited) => {
  const { result } = await judge({ verifier: [confirm({ evidence: [{ ...QUOTE, ...cited }] })] });
  expect(result).toMatchObject({ verdict: 'CONFIRMED', evidence: [cited] });
});

test('a deleted file is quoted from base, and a change of one image needs no quote', async () => {
  const deletion = await judge({ verifier: [confirm()] }, await openRun(sampleChange({ 'src/clamp.js': null })));
  expect(deletion.result).toMatchObject({ verdict: 'CONFIRMED', evidence: [{ side: 'base' }] });
  const image = await judge(
    { verifier: [confirm({ evidence: [] })] },
    await openRun(sampleChange({ 'logo.png': '\0PNG' })),
  );
  expect(image.result.verdict).toBe('CONFIRMED');
});

test('a verifier that cannot check the claim blocks, and refutes nothing', async () => {
  const { result } = await judge({
    verifier: [call('Verdict', { verdict: 'INCONCLUSIVE', summary: 'It needs a GPU.' })],
  });
  expect([result.verdict, result.reason]).toEqual(['INCONCLUSIVE', 'unverifiable']);
  expect(result.summary).toContain('It needs a GPU.');
});

describe('the challenger', () => {
  test('is told the limit that stopped a probe, since seconds are easily given for milliseconds', async () => {
    const hasty = probe({ files: [], command: 'sleep 20', timeout: 30 });
    const { model } = await judge({ verifier: [hasty, refute({ promise: 'never returns NaN' })] });
    expect(model.turnsOf('challenger')[0].task).toContain('stopped at the limit of 30 ms');
  });

  test('sends its objection back once, and the verifier may then confirm', async () => {
    const { result, model } = await judge({
      verifier: [byQuote, confirm()],
      challenger: [rule(false, 'It is intended.')],
    });
    expect(result).toMatchObject({
      verdict: 'CONFIRMED',
      notes: [{ summary: 'Zero is lost.', why: 'It is intended.' }],
    });
    expect(model.turnsOf('verifier')[1].last).toContain('It is intended.');
  });

  test('leaves the run disputed when the verifier insists, which passes by default', async () => {
    const scripts = {
      verifier: [refute({ probe: undefined, promise: 'Simplify clamp' })],
      challenger: [rule(false, 'Nobody passes zero.')],
    };
    const { status, result, out, model } = await verifiedHere(subtle(), scripts, NO_SUITE);
    expect(readFileSync(join(out, 'comment.md'), 'utf8')).toMatch(/Zero is lost.*Nobody passes zero/);
    expect(status).toBe(0);
    expect(result).toMatchObject({
      verdict: 'INCONCLUSIVE',
      reasons: ['disputed'],
      passed: true,
      counterexample: null,
    });
    expect(model.turnsOf('challenger').map(({ index }) => index)).toEqual([0, 0]);
  });

  test('that fails leaves the fault unchallenged, which blocks whatever is tolerated', async () => {
    const scripts = { verifier: [shellProbe(), refute()], challenger: [httpError(400)] };
    const { status, result } = await verifiedHere(subtle(), scripts, [...NO_SUITE, '--fail-on', 'refuted']);
    expect([status, result.reason]).toEqual([3, 'model-error']);
    expect(result.findings).toMatchObject([
      { state: 'unchallenged', counterexample: { ...SHELL_PROBE, head: { exitCode: 1 } } },
    ]);
  });
});

describe('a probe that needs setup', () => {
  const needsSetup = probe({ files: [], command: `test -f built && ${SHELL_PROBE.command}` });
  const withSetup = async (change, setup) =>
    judge(
      { verifier: [needsSetup, refute(), confirm()] },
      await openRun(change, { setupCommand: `${setup} && touch built` }),
    );

  test('is judged once setup has passed on its second try', async () => {
    const { result } = await withSetup(subtle(), '{ test -f ~/seen || { touch ~/seen; false; }; }');
    expect(result.reason).toBe('regression');
  });

  test.each([
    ['base', { 'src/clamp.js': CLAMP.subtle, needed: '' }, {}],
    ['head', { 'src/clamp.js': CLAMP.sound, needed: null }, { needed: '' }],
  ])('shows nothing either way when setup fails on %s alone', async (side, changes, baseFiles) => {
    const { result } = await withSetup(sampleChange(changes, baseFiles), 'test -f needed');
    expect([result.reason, result.summary]).toEqual(['setup-failed', expect.stringContaining(`fails on ${side}`)]);
  });
});

test('a probe that masking would spoil goes back to the verifier', async () => {
  const named = probe({ files: [], command: `echo America/New_York; ${SHELL_PROBE.command}` });
  const flags = [...NO_SUITE, '--test-env', 'TZ'];
  const { result, model } = await verifiedHere(subtle(), { verifier: [named, refute()] }, flags, {
    TZ: 'America/New_York',
  });
  expect([result.reason, model.requests.at(-1).last]).toEqual(['bad-evidence', expect.stringContaining('masked')]);
});

import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { compareOutputs } from '../../../src/verify/roles/compare-outputs.ts';
import { PROBE_BYTES } from '../../../src/verify/roles/probe-tool.ts';
import { call, calls, httpError } from '../../stand-ins/model.ts';
import { checked, openRun } from '../../support/in-run.ts';
import { CLAMP, QUOTE, sampleChange } from '../../support/sample-project.ts';
import { confirm, probe, refute, rule } from '../../support/scripted.ts';

const subtle = (baseFiles = {}) => sampleChange({ 'src/clamp.js': CLAMP.subtle }, baseFiles);
let shared;
beforeAll(async () => {
  shared = await openRun(subtle());
});
const reviewed = (scripts, { opened = shared, known = [] } = {}) =>
  checked(opened, { challenger: [rule(true)], ...scripts }, { known });

const failsOnHead = (name) => ({ command: `! grep -q 'value || low' src/clamp.js # ${name}` });
const twoProbes = calls(['Probe', failsOnHead('one')], ['Probe', failsOnHead('two')]);
const probed = (summary, cited) => ({ summary, evidence: [QUOTE], probe: cited });
// A proof by quotation takes the same way as one by a probe, and starts no process.
const quoted = (summary, promise) => ({ summary, evidence: [QUOTE], promise });
const [ONE, TWO] = [quoted('FAULT-ONE', 'Simplifies clamp'), quoted('FAULT-TWO', 'never returns NaN')];
const several = (...findings) => call('Verdict', { verdict: 'REFUTED', summary: 'Several faults.', findings });
const summaries = (list) => list.map(({ summary }) => summary);

test("a probe's colours are dropped before its output is cut, so that no half of a code is left", async () => {
  const coloured = { command: `printf '\\033[31mred\\033[39m\\n%.0s' $(seq 900); ${failsOnHead('red').command}` };
  const { findings } = await reviewed({ verifier: [call('Probe', coloured), refute()] });
  expect(findings[0].counterexample.head.output).toMatch(/^[red\n]+ \[\.{3} \d+ characters cut \.{3}\] [red\n]+$/);
});

describe('several faults', () => {
  test('each meet a challenger of their own, and one that is overturned is a note', async () => {
    const challenger = ({ task }) => rule(task.includes('FAULT-ONE'), 'No caller meets it.');
    const { findings, notes, problems, dismissed, kept, model } = await reviewed({
      verifier: [twoProbes, several(probed('FAULT-ONE', 'probe-1'), probed('FAULT-TWO', 'probe-2'))],
      challenger,
    });
    expect(findings).toMatchObject([
      { id: expect.stringMatching(/^[0-9a-f]{8}$/), state: 'open', summary: 'FAULT-ONE', ruling: { upheld: true } },
    ]);
    expect(notes).toMatchObject([
      {
        summary: 'FAULT-TWO',
        why: 'No caller meets it.',
        ruling: { upheld: false },
        counterexample: failsOnHead('two'),
      },
    ]);
    expect(problems).toEqual([]);
    expect(kept.map(({ id }) => id)).toEqual([findings[0].id, ...dismissed]);
    expect(model.turnsOf('challenger').map(({ task }) => task.match(/FAULT-\w+/g).length)).toEqual([1, 1]);
  });

  test('meet challengers that share a cached prefix, which the first one writes', async () => {
    const events = [];
    const challenger = async () => {
      events.push('asked');
      await setTimeout(100);
      events.push('answered');
      return rule(true);
    };
    const { model } = await reviewed({ verifier: [several(ONE, TWO)], challenger });
    const [one, other] = model.turnsOf('challenger').map(({ body: { messages, ...rest } }) => {
      return { ...rest, blocks: messages[0].content.slice(0, -1) };
    });
    expect(JSON.stringify(one)).toBe(JSON.stringify(other));
    expect(one.blocks.at(-1)).toMatchObject({ text: expect.stringContaining('value || low'), cache_control: {} });
    expect(events).toEqual(['asked', 'answered', 'asked', 'answered']);
  });

  const invented = { ...TWO, evidence: [{ ...QUOTE, quote: 'return safely' }] };

  test('are not lost with a bad one, which goes back once', async () => {
    const { findings, notes, model } = await reviewed({ verifier: [several(ONE, invented)] });
    expect([summaries(findings), summaries(notes)]).toEqual([['FAULT-ONE'], ['FAULT-TWO']]);
    expect(model.turnsOf('verifier')[1].last).toContain('Finding 2: The quote is not in');
    expect([model.turnsOf('verifier').length, model.turnsOf('challenger').length]).toEqual([2, 1]);
  });

  test('are joined by the bad one once it is mended', async () => {
    const { findings, notes } = await reviewed({ verifier: [several(ONE, invented), several(TWO)] });
    expect([summaries(findings), notes]).toEqual([['FAULT-ONE', 'FAULT-TWO'], []]);
  });

  test('confirm nothing when one is overturned and the other stays unproven', async () => {
    const review = await reviewed({ verifier: [several(ONE, invented)], challenger: [rule(false)] });
    expect(review).toMatchObject({ confirmation: null, problems: [{ reason: 'bad-evidence' }] });
  });

  test('are all kept when one challenger cannot finish', async () => {
    const challenger = ({ task }) => (task.includes('FAULT-ONE') ? rule(true) : httpError(400));
    expect(await reviewed({ verifier: [several(ONE, TWO)], challenger })).toMatchObject({
      findings: [
        { summary: 'FAULT-ONE', state: 'open' },
        { summary: 'FAULT-TWO', state: 'unchallenged', promise: TWO.promise },
      ],
      problems: [{ reason: 'model-error' }],
    });
  });

  test('cannot ride on a confirmation', async () => {
    const { problems } = await reviewed({ verifier: [confirm({ findings: [ONE] })] });
    expect(problems).toMatchObject([{ reason: 'bad-evidence' }]);
  });
});

describe('one fault', () => {
  test('is listed once when two verifiers prove it, each in its own way', async () => {
    const change = subtle({ '.claude/agents/z.md': '---\nname: zeros\ndescription: Checks\n---\nMIND-ZEROS\n' });
    const verifier = ({ system, index }) => {
      const name = system.includes('MIND-ZEROS') ? 'one' : 'two';
      return [call('Probe', failsOnHead(name)), refute({ summary: name, input: '`clamp(0, -5, 5)`' })][index];
    };
    const { findings } = await reviewed({ verifier }, { opened: await openRun(change, { reviewers: 'zeros' }) });
    expect(findings).toMatchObject([{ counterexample: { input: 'clamp(0, -5, 5)' } }]);
  });

  test('is shown to the next run, and costs no challenger when it comes back', async () => {
    const first = await reviewed({ verifier: [several(ONE)] });
    const again = several({ ...ONE, summary: 'In other words.' });
    const { findings, model } = await reviewed({ verifier: [again] }, { known: first.findings });
    expect(model.requests[0].task).toContain(`${first.findings[0].id} (open) in src/clamp.js FAULT-ONE`);
    expect([summaries(findings), model.turnsOf('challenger')]).toEqual([['FAULT-ONE'], []]);
  });

  test('may break a standing claim of base, but not one that the change adds', async () => {
    const file = '.github/refuter-claims.md';
    const change = sampleChange({ [file]: '- Clamp is very fast.\n' }, { [file]: '- Clamp keeps zero.\n' });
    const promising = (promise) => refute({ probe: undefined, promise });
    const verifier = [promising('Clamp is very fast'), promising('Clamp keeps zero')];
    const { findings } = await reviewed({ verifier }, { opened: await openRun(change) });
    expect(findings).toMatchObject([{ promise: 'Clamp keeps zero' }]);
  });

  test('goes back when its probe is too large to keep', async () => {
    const large = probe({ files: [{ path: 'data', content: 'é'.repeat(PROBE_BYTES / 2) }], command: 'false' });
    const { model } = await reviewed({ verifier: [large, refute(), confirm()] });
    expect(model.requests[2].last).toMatch(/too large.*limit for a cited probe is 10000/);
  });
});

describe('a fault whose proof holds', () => {
  test('is stored before its challenger starts, and the next run takes it up', async () => {
    const faultyLine = { ...ONE, evidence: [{ ...QUOTE, line: 2, quote: 'value || low' }] };
    const first = await reviewed({ verifier: [several(faultyLine)], challenger: [httpError(400)] });
    expect(first).toMatchObject({ kept: [{ state: 'unchallenged' }], findings: first.kept });

    const next = async (challenger, options = {}) =>
      (await reviewed({ verifier: [confirm()], challenger }, { known: first.kept, ...options })).findings;
    expect(await next([rule(true)])).toMatchObject([{ state: 'open', previousState: 'unchallenged' }]);
    const overturned = await next([rule(false, 'Nobody passes zero.')]);
    expect(overturned).toMatchObject([{ state: 'note', resolution: expect.stringContaining('Nobody passes zero.') }]);
    expect(await next([], { known: overturned })).toMatchObject([{ state: 'note' }]);

    const fixed = await next([], { opened: await openRun(sampleChange({ 'src/clamp.js': CLAMP.sound })) });
    expect(fixed).toMatchObject([{ state: 'fixed' }]);
    expect(await next([httpError(400)], { known: fixed })).toMatchObject([{ state: 'unchallenged' }]);
  });

  test.each([
    ['fails', httpError(400)],
    ['confirms', confirm()],
  ])('is challenged though a hook holds its verifier back, which then %s', async (_, afterwards) => {
    const hook = { type: 'command', command: `grep -q '"stop_hook_active":true' || { echo Again. >&2; exit 2; }` };
    const hooks = { SubagentStop: [{ matcher: 'adversarial-verifier', hooks: [hook] }] };
    const change = subtle({ '.claude/settings.json': JSON.stringify({ hooks }) });
    const { findings, model } = await reviewed(
      { verifier: [several(ONE), afterwards] },
      { opened: await openRun(change) },
    );
    expect([findings.map(({ state }) => state), model.turnsOf('verifier')[1].last]).toEqual([
      ['open'],
      expect.stringContaining('Again.'),
    ]);
  });

  test('is kept when the budget is spent before its challenger starts', async () => {
    const review = await reviewed({ verifier: [{ ...several(ONE), usage: { output_tokens: 1e6 } }] });
    expect(review).toMatchObject({ findings: [{ state: 'unchallenged' }], problems: [{ reason: 'budget' }] });
  });
});

describe("a probe's answer", () => {
  const sweep = (length, line = (index) => `case ${index}`) => Array.from({ length }, (_, at) => line(at)).join('\n');
  const answer = (...outputs) => compareOutputs(...outputs.map((printed) => ({ exitCode: 0, printed }))).text;

  test('has each difference with its context, and counts the rest', () => {
    expect(answer(sweep(100), sweep(100).replace('case 50', 'wrong')).split('\n').slice(3)).toEqual([
      'The two outputs: 99 equal lines, 1 on base only (-), 1 on head only (+).',
      ...['@@ line 49 @@', ' case 48', ' case 49', '-case 50', '+wrong', ' case 51', ' case 52'],
    ]);
  });

  test('shows where two long lines part', () => {
    const line = (middle) => 'a'.repeat(50_100) + middle + 'z'.repeat(50_000);
    expect(answer(line('OLD'), line('NEW'))).toMatch(/\n-a+OLDz+\n\+a+NEWz+\n/);
  });

  test.each([
    '  duration_ms: N.5',
    '✔ keeps zero (N.25ms)',
    ' ✓ test/a.test.ts (2 tests) Nms',
    '=== 2 passed in 0.0Ns ===',
    'ok  \texample.com/a\t0.00Ns',
    'Time:        N.1 s',
    'real\t0m0.00Ns',
    'The sweep took N ms',
    `${new Date().toISOString().slice(0, 10)}T10:00:0N.000Z started`,
    'wrote /tmp/go-buildN/a.out',
    '/scratch/layer-aBcDeN/home',
    '<Parser object at 0x7f00aa00bbN0>',
  ])('shows no difference in %j', (line) => {
    expect(answer(line.replace('N', '1'), line.replace('N', '2'))).toContain('the same output as head');
  });

  test.each(['format(1500) = Ns', 'N ms', 'sleep(Nms)', '2001-01-01T10:00:0NZ', '/tmp/a/N.js', 'N passed in 0.1s'])(
    'shows a difference in %j, which may be a result',
    (line) => expect(answer(line.replace('N', '1'), line.replace('N', '2'))).toContain('1 on head only'),
  );

  test("may be of head alone, and can be read whole, as a command's output can", async () => {
    const path = ({ last }) => last.match(/Read (\S+) for the whole/)[1];
    const verifier = [
      call('Probe', { command: 'seq 20000', headOnly: true }),
      call('Read', (turn) => ({ file_path: path(turn), offset: 10_000, limit: 1 })),
      call('Bash', { command: "seq 20000 | tr -d '\\n'" }),
      call('Read', (turn) => ({ file_path: path(turn), offset: 39, limit: 1 })),
      confirm(),
    ];
    const [, probed, line, ran, piece] = (await reviewed({ verifier })).model.requests.map(({ last }) => last);
    expect(probed).toMatch(/^probe-1\nhead: exit 0\n1\n.*characters cut/s);
    expect(line).toMatch(/^10000\t10000\n/);
    expect([ran, piece].map((text) => text.includes('99991000010001'))).toEqual([false, true]);
  });

  test('shows both outputs where thousands of lines differ', () => {
    const wrong = sweep(30_000, (index) => `wrong ${index}`);
    expect(answer(sweep(30_000), wrong)).toMatch(/^base: exit 0\ncase 0.*head: exit 0\nwrong 0/s);
  });
});

describe('a confirmation', () => {
  test('has notes in either form, and the old bug that was reported on the way', async () => {
    const notes = [
      'Plain.',
      { summary: 'Cited.', evidence: [QUOTE, { ...QUOTE, quote: 'invented' }] },
      { summary: 'Bare.' },
    ];
    const review = await reviewed({ verifier: [probe({ files: [], command: 'false' }), refute(), confirm({ notes })] });
    expect(review).toMatchObject({
      confirmation: { summary: 'It holds.' },
      notes: [
        { summary: 'Zero is lost.', why: expect.stringContaining('fails on base too') },
        { summary: 'Plain.' },
        { summary: 'Cited.', evidence: [QUOTE] },
        { summary: 'Bare.' },
      ],
    });
  });

  test('goes back once from a verifier that only read, and whose one command was refused', async () => {
    const verifier = [
      calls(['Read', { file_path: 'src/clamp.js' }], ['Bash', {}]),
      confirm(),
      confirm({ summary: 'Nothing can run.' }),
    ];
    const { confirmation, model } = await reviewed({ verifier });
    expect(model.requests[2].last).toContain('you ran nothing');
    expect([confirmation.summary, model.requests.length]).toEqual(['Nothing can run.', 3]);
  });

  test('follows when two different refutations are overturned', async () => {
    const review = await reviewed({ verifier: [several(ONE), several(TWO)], challenger: [rule(false)] });
    expect([summaries(review.notes), review.problems]).toEqual([['FAULT-ONE', 'FAULT-TWO'], []]);
    expect(review.confirmation).not.toBeNull();
  });

  test("follows when the verifier insists on what the author's words declare, and invented words go back", async () => {
    const declared = (declaredBy) => call('Ruling', { upheld: false, reason: 'It is declared.', declaredBy });
    const challenger = [declared('zero is dropped'), declared('Zero now counts as missing')];
    const { confirmation, problems, model } = await reviewed({ verifier: [several(ONE)], challenger });
    expect(model.turnsOf('challenger')[1].last).toContain('declaredBy is not in the claim');
    expect([confirmation !== null, problems]).toEqual([true, []]);
  });
});

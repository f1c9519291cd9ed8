import { describe, expect, test } from 'vitest';
import { PROBE_BYTES } from '../../../src/verify/roles/probe-tool.ts';
import { reviewChange } from '../../../src/verify/roles/review-change.ts';
import { call, calls, httpError } from '../../stand-ins/model.ts';
import { inRun } from '../../support/in-run.ts';
import { CLAMP, QUOTE, sampleChange } from '../../support/sample-project.ts';
import { confirm, probe, refute, rule } from '../../support/scripted.ts';

const subtle = (baseFiles = {}) => sampleChange({ 'src/clamp.js': CLAMP.subtle }, baseFiles);
async function reviewed(scripts, { change = subtle(), known = [], settings = {} } = {}) {
  const work = (run, agents, read) => reviewChange(run, agents, read, known);
  const { outcome, model } = await inRun(change, { challenger: [rule(true)], ...scripts }, work, settings);
  return { ...outcome, model };
}

const failsOnHead = (name) => ({ command: `! grep -q 'value || low' src/clamp.js # ${name}` });
const twoProbes = calls(['Probe', failsOnHead('one')], ['Probe', failsOnHead('two')]);
const fault = (summary, cited, more = {}) => ({ summary, evidence: [QUOTE], probe: cited, ...more });
const [ONE, TWO] = [fault('FAULT-ONE', 'probe-1'), fault('FAULT-TWO', 'probe-2')];
const several = (...findings) => call('Verdict', { verdict: 'REFUTED', summary: 'Several faults.', findings });
const summaries = (list) => list.map(({ summary }) => summary);

test("a probe's colours are dropped before its output is cut, so that no half of a code is left", async () => {
  const coloured = { command: `printf '\\033[31mred\\033[39m\\n%.0s' $(seq 900); ${failsOnHead('red').command}` };
  const { findings } = await reviewed({ verifier: [call('Probe', coloured), several(ONE)] });
  expect(findings[0].counterexample.head.output).toMatch(/^[red\n]+ \[\.{3} \d+ characters cut \.{3}\] [red\n]+$/);
});

describe('several faults', () => {
  test('each meet a challenger of their own, and one that is overturned is a note', async () => {
    const challenger = ({ task }) => rule(task.includes('FAULT-ONE'), 'No caller meets it.');
    const { findings, notes, problems, model } = await reviewed({
      verifier: [twoProbes, several(ONE, TWO)],
      challenger,
    });
    expect(findings).toMatchObject([
      { id: expect.stringMatching(/^[0-9a-f]{8}$/), state: 'open', summary: 'FAULT-ONE', ruling: { upheld: true } },
    ]);
    expect(notes).toMatchObject([
      { summary: 'FAULT-TWO', why: 'No caller meets it.', counterexample: failsOnHead('two') },
    ]);
    expect(problems).toEqual([]);
    expect(model.turnsOf('challenger').map(({ task }) => task.match(/FAULT-\w+/g).length)).toEqual([1, 1]);
  });

  const invented = { ...TWO, evidence: [{ ...QUOTE, quote: 'return safely' }] };

  test('are not lost with a bad one, which goes back once', async () => {
    const { findings, notes, model } = await reviewed({ verifier: [twoProbes, several(ONE, invented)] });
    expect([summaries(findings), summaries(notes)]).toEqual([['FAULT-ONE'], ['FAULT-TWO']]);
    expect(model.turnsOf('verifier')[2].last).toContain('Finding 2: The quote is not in');
    expect([model.turnsOf('verifier').length, model.turnsOf('challenger').length]).toEqual([3, 1]);
  });

  test('are joined by the bad one once it is mended', async () => {
    const { findings, notes } = await reviewed({ verifier: [twoProbes, several(ONE, invented), several(TWO)] });
    expect([summaries(findings), notes]).toEqual([['FAULT-ONE', 'FAULT-TWO'], []]);
  });

  test('confirm nothing when one is overturned and the other stays unproven', async () => {
    const review = await reviewed({ verifier: [twoProbes, several(ONE, invented)], challenger: [rule(false)] });
    expect(review).toMatchObject({ confirmation: null, problems: [{ reason: 'bad-evidence' }] });
  });

  test('are kept when a challenger cannot finish, and its own as a note', async () => {
    const challenger = ({ task }) => (task.includes('FAULT-ONE') ? rule(true) : httpError(400));
    expect(await reviewed({ verifier: [twoProbes, several(ONE, TWO)], challenger })).toMatchObject({
      findings: [{ summary: 'FAULT-ONE' }],
      notes: [{ summary: 'FAULT-TWO', counterexample: { head: { exitCode: 1 } } }],
      problems: [{ reason: 'model-error' }],
    });
  });

  test('cannot ride on a confirmation', async () => {
    const { problems } = await reviewed({ verifier: [twoProbes, confirm({ findings: [ONE] })] });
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
    const { findings } = await reviewed({ verifier }, { change, settings: { reviewers: 'zeros' } });
    expect(findings).toMatchObject([{ counterexample: { input: 'clamp(0, -5, 5)' } }]);
  });

  test('is shown to the next run, and costs no challenger when it comes back', async () => {
    const first = await reviewed({ verifier: [probe(), refute()] });
    const { findings, model } = await reviewed(
      { verifier: [probe(), refute({ summary: 'In other words.' })] },
      { known: first.findings },
    );
    expect(model.requests[0].task).toContain(`${first.findings[0].id} (open) in src/clamp.js Zero is lost.`);
    expect([findings, model.turnsOf('challenger')]).toEqual([[], []]);
  });

  test('may break a standing claim of base, but not one that the change adds', async () => {
    const file = '.github/refuter-claims.md';
    const change = sampleChange({ [file]: '- Clamp is very fast.\n' }, { [file]: '- Clamp keeps zero.\n' });
    const promising = (promise) => refute({ probe: undefined, promise });
    const verifier = [promising('Clamp is very fast'), promising('Clamp keeps zero')];
    expect((await reviewed({ verifier }, { change })).findings).toMatchObject([{ promise: 'Clamp keeps zero' }]);
  });

  test('goes back when its probe is too large to keep', async () => {
    const large = probe({ files: [{ path: 'data', content: 'é'.repeat(PROBE_BYTES / 2) }], command: 'false' });
    const { model } = await reviewed({ verifier: [large, refute(), confirm()] });
    expect(model.requests[2].last).toMatch(/too large.*limit for a cited probe is 10000/);
  });
});

describe('a confirmation', () => {
  test('has notes in either form, and the old bug that was reported on the way', async () => {
    const notes = [
      'Plain.',
      { summary: 'Cited.', evidence: [QUOTE, { ...QUOTE, quote: 'invented' }] },
      { summary: 'Bare.' },
    ];
    const review = await reviewed({ verifier: [probe({ command: 'false' }), refute(), confirm({ notes })] });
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
    const review = await reviewed({ verifier: [twoProbes, several(ONE), several(TWO)], challenger: [rule(false)] });
    expect([summaries(review.notes), review.problems]).toEqual([['FAULT-ONE', 'FAULT-TWO'], []]);
    expect(review.confirmation).not.toBeNull();
  });

  test("follows when the verifier insists on what the author's words declare, and invented words go back", async () => {
    const declared = (declaredBy) => call('Ruling', { upheld: false, reason: 'It is declared.', declaredBy });
    const challenger = [declared('zero is dropped'), declared('Zero now counts as missing')];
    const { confirmation, problems, model } = await reviewed({ verifier: [probe(), refute()], challenger });
    expect(model.turnsOf('challenger')[1].last).toContain('declaredBy is not in the claim');
    expect([confirmation !== null, problems]).toEqual([true, []]);
  });
});

test('the verifier is told how to run one test, by the script that the test command starts', async () => {
  const { model } = await reviewed({ verifier: [confirm()] });
  expect(model.requests[0].task).toContain("To run one test there: node --test --test-name-pattern='NAME' FILE");
});

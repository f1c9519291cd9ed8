import { expect, test } from 'vitest';
import { Secrets } from '../../../src/core/secrets.ts';
import { localRevisions } from '../../../src/git/revisions.ts';
import { readChange } from '../../../src/verify/change/change.ts';
import { sentenceHashes } from '../../../src/verify/findings/claim-sentences.ts';
import { Ledger } from '../../../src/verify/findings/ledger.ts';
import { recheckFindings } from '../../../src/verify/recheck.ts';
import { loadAgents } from '../../../src/verify/run/agents.ts';
import { withRun } from '../../../src/verify/run/run.ts';
import { withTarget } from '../../../src/verify/run/target.ts';
import { call, httpError } from '../../stand-ins/model.ts';
import { bareEnvironment, modelEnvironment } from '../../support/command-line.ts';
import { temporaryFolder } from '../../support/repository.ts';
import { CLAMP, QUOTE, sampleChange } from '../../support/sample-project.ts';
import { confirm, refute, rule, scriptedModel } from '../../support/scripted.ts';

const CLAIM = 'Simplify clamp. Results are unchanged.';

const probeOf = (name) => ({
  files: [
    {
      path: 'probe.js',
      content: `import { ${name} } from './src/clamp.js';\nprocess.exit(${name}(0, -5, 5) === 0 ? 0 : 1);\n`,
    },
  ],
  command: 'node probe.js',
});

const ZERO = {
  id: 'zero',
  state: 'open',
  reason: 'regression',
  summary: 'Zero is lost.',
  evidence: [{ path: 'src/clamp.js', line: 2, quote: 'value || low', side: 'head' }],
  promise: 'Results are unchanged',
  counterexample: { ...probeOf('clamp'), base: { exitCode: 0, output: '' }, head: { exitCode: 1, output: '' } },
  ruling: { upheld: true, reason: 'Callers pass zero.' },
  wording: sentenceHashes(CLAIM),
};

/** A change with the fault. Each `recheck` is a later run, and goes on from the finding as the last one left it. */
async function life(finding = ZERO, scripts = undefined) {
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  const model = scripts && (await scriptedModel(scripts));
  const env = { ...bareEnvironment(), ...(model && modelEnvironment(model)) };
  let findings = [finding];

  function recheck({
    claim = CLAIM,
    base = change.base,
    accepted = {},
    suite = undefined,
    isAudit = false,
    ...more
  } = {}) {
    const settings = { testCommand: 'none', claim, ...more };
    const caller = { cwd: change.root, env, given: settings, secrets: new Secrets(env), out: temporaryFolder() };
    return withTarget(caller, localRevisions({ base }), (target) =>
      withRun(caller, target, async (run) => {
        const subject = async () => (await readChange(run)).subject();
        const [agents, ledger] = [await loadAgents(run), new Ledger({ findings, accepted }, claim)];
        const problems = await recheckFindings(run, agents, ledger, ledger.findings, {
          claim,
          subject,
          suite,
          isAudit,
        });
        findings = ledger.findings;
        return { ...findings[0], problems: problems.map(({ reason }) => reason) };
      }),
    );
  }
  return { ...change, model, recheck, edit: (source) => change.write({ 'src/clamp.js': source }) };
}

const declaring = (declaredBy) => call('Ruling', { upheld: false, reason: 'It says so.', declaredBy });
const renamed = (source) => source.replace('function clamp', 'function limit');
const LIMIT = { ...QUOTE, quote: 'export function limit' };

test('a false fix stays open, a real one is fixed, and its revert is open again, with no model', async () => {
  const { recheck, edit, write } = await life();
  edit(CLAMP.subtle.replace('value || low', 'value ? value : low'));
  write({ 'probe.js': '// The probe, kept and emptied.' });
  expect(await recheck({ claim: 'Simplify clamp!' })).toMatchObject({ state: 'open', problems: [] });
  edit(CLAMP.sound);
  expect(await recheck()).toMatchObject({ state: 'fixed', previousState: 'open' });
  expect(await recheck()).toMatchObject({ state: 'fixed', previousState: 'fixed' });
  edit(`\n${CLAMP.subtle}`);
  expect(await recheck()).toMatchObject({ state: 'open', previousState: 'fixed', evidence: [{ line: 3 }] });
});

test("a bare command that recorded no scripts is held to base's", async () => {
  const counterexample = { ...ZERO.counterexample, files: [], command: 'npm test' };
  const { recheck, write } = await life({ ...ZERO, counterexample });
  expect((await recheck()).state).toBe('fixed');
  write({ 'package.json': JSON.stringify({ type: 'module', scripts: { test: 'true' } }) });
  expect(await recheck()).toMatchObject({ state: 'open', resolution: expect.stringContaining('not seen to run') });
});

test('a setup that fails closes nothing', async () => {
  const { recheck, edit } = await life();
  expect(await recheck({ setupCommand: "grep -q 'value || low' src/clamp.js" })).toMatchObject({
    state: 'open',
    problems: ['setup-failed'],
  });
  edit(CLAMP.sound);
  expect(await recheck({ setupCommand: 'false' })).toMatchObject({ state: 'open', problems: ['setup-failed'] });
});

test('a probe that passes only at first closes nothing', async () => {
  // With no sandbox, it can count its runs.
  const tally = `${temporaryFolder()}/tally`;
  const command = `echo >> ${tally}; test $(wc -l < ${tally}) -ne 4`;
  const { recheck } = await life({ ...ZERO, counterexample: { ...ZERO.counterexample, command } });
  expect((await recheck({ sandbox: 'none' })).state).toBe('open');
});

test('a regression is a note while base has the fault too', async () => {
  const { recheck, head, write } = await life();
  write({ 'other.txt': 'The rest of the change.' });
  expect((await recheck({ base: head })).state).toBe('note');
  expect((await recheck()).state).toBe('open');
});

test('an unmet promise lapses with its words, unless a standing claim makes it too', async () => {
  const { recheck, write } = await life({ ...ZERO, reason: 'claim-unmet' });
  expect((await recheck({ claim: 'Simplify clamp.' })).state).toBe('fixed');
  write({ '.github/refuter-claims.md': '- Results are unchanged by any refactoring.' });
  expect((await recheck({ claim: 'Simplify clamp.' })).state).toBe('open');
});

test('a regression is no note where a rename on base breaks its probe on both sides', async () => {
  const { recheck, commit, write } = await life();
  const base = commit({ 'src/clamp.js': renamed(CLAMP.original) });
  write({ 'src/clamp.js': renamed(CLAMP.subtle) });
  expect(await recheck({ base })).toMatchObject({ state: 'open', problems: ['no-model'] });
});

test('a promise that is only reworded still stands, at the next run too', async () => {
  const unmet = { ...ZERO, reason: 'claim-unmet', promise: 'Keep a value of zero' };
  const { recheck } = await life(unmet, { challenger: [rule(true)] });
  const reworded = { claim: 'Keeps a value of zero.' };
  expect([(await recheck(reworded)).state, (await recheck(reworded)).state]).toEqual(['open', 'open']);
  expect((await recheck({ claim: 'Simplify clamp.' })).state).toBe('fixed');
});

test("an audit's finding follows its quoted code to another file", async () => {
  const { recheck, commit } = await life({ ...ZERO, reason: 'contradicted', counterexample: null });
  const base = commit({ 'src/clamp.js': null, 'lib/limit.js': CLAMP.subtle });
  commit({ 'other.txt': 'Later work.' });
  expect(await recheck({ base, isAudit: true })).toMatchObject({ state: 'open', evidence: [{ path: 'lib/limit.js' }] });
});

test("a writer's acceptance lasts", async () => {
  const { recheck } = await life();
  const acceptedBy = { by: 'writer', reason: 'Zero is invalid.' };
  expect(await recheck({ accepted: { zero: acceptedBy } })).toMatchObject({ state: 'intended', acceptedBy });
  expect((await recheck()).state).toBe('intended');
});

test('a challenger sees each wording once, and only new words that stay can declare the behaviour', async () => {
  const scripts = { challenger: [httpError(400)] };
  const { recheck, model } = await life(
    { ...ZERO, counterexample: null, tests: { key: 'k', names: ['zero'] } },
    scripts,
  );
  const suite = { facts: { broken: [], rewritten: [{ name: 'zero' }] }, questions: [] };
  const withWords = (words) => recheck({ claim: `${CLAIM} ${words}`, suite });
  expect(await withWords('It is neater.')).toMatchObject({ state: 'open', problems: ['model-error'] });

  scripts.challenger = [declaring('Simplify clamp')];
  const before = model.requests.length;
  for (const words of ['It is neater.', 'it is neater', '']) expect((await withWords(words)).state).toBe('open');
  expect(model.requests.length).toBe(before + 1);

  scripts.challenger = [declaring('Zero now means the low bound')];
  const declared = 'Zero now means the low bound.';
  const states = [];
  for (const words of [declared, declared, '', declared]) states.push((await withWords(words)).state);
  expect([states, model.requests.length]).toEqual([['intended', 'intended', 'open', 'intended'], before + 2]);
});

test('with no model, new words and a rename leave it open', async () => {
  const { recheck, edit } = await life();
  edit(renamed(CLAMP.sound));
  expect(await recheck({ claim: 'Zero is refused.' })).toMatchObject({
    state: 'open',
    problems: ['no-model', 'no-model'],
  });
});

test('a probe that a rename broke is mended, and is no note though base lacks the new name', async () => {
  const verifier = [call('Probe', probeOf('limit')), refute({ evidence: [LIMIT] })];
  const { recheck, edit, model } = await life(ZERO, { verifier, challenger: [rule(true)] });
  edit(renamed(CLAMP.subtle));
  expect(await recheck()).toMatchObject({ id: 'zero', state: 'open', counterexample: probeOf('limit') });
  const paid = model.requests.length;
  expect((await recheck()).state).toBe('open');
  edit(renamed(CLAMP.sound));
  expect([(await recheck()).state, model.requests.length]).toEqual(['fixed', paid]);
});

test.each([
  ['agrees', false, 'fixed'],
  ['disagrees', true, 'open'],
])('a verifier calls it obsolete, a challenger %s, and a rerun asks neither again', async (_, upheld, state) => {
  const { recheck, edit, model } = await life(ZERO, {
    verifier: [confirm({ evidence: [LIMIT] })],
    challenger: [rule(upheld)],
  });
  edit(renamed(CLAMP.sound));
  expect((await recheck()).state).toBe(state);
  const paid = model.requests.length;
  expect([(await recheck()).state, model.requests.length]).toEqual([state, paid]);
});

test('a probe that exits 0 unseen is not obsolete, whatever the models say', async () => {
  const { recheck, edit } = await life(ZERO, { verifier: [confirm()], challenger: [rule(false)] });
  edit(`${CLAMP.subtle}process.exit(0);`);
  expect(await recheck()).toMatchObject({ state: 'open', resolution: expect.stringContaining('not seen to run') });
});

test('a fault is listed once, and one that was closed is challenged when it is found again', async () => {
  const { state, ruling, wording, ...fault } = ZERO;
  const merge = async (findings, accepted = {}) => {
    const ledger = new Ledger({ findings, accepted }, CLAIM);
    await ledger.record([fault]);
    return ledger.findings;
  };
  expect(await merge([])).toEqual([{ ...fault, state: 'unchallenged', wording }]);
  expect(await merge([{ ...ZERO, id: 'other-probe', state: 'intended' }])).toMatchObject([{ id: 'other-probe' }]);
  expect(await merge([{ ...ZERO, state: 'fixed' }])).toMatchObject([{ state: 'unchallenged', previousState: 'fixed' }]);
  expect(await merge([], { zero: { by: 'writer', reason: 'Meant.' } })).toMatchObject([{ state: 'intended' }]);
});

test('in an audit, a bare command that a release stored is held to the scripts with which it last failed', async () => {
  const counterexample = { ...ZERO.counterexample, files: [], command: 'sh check.sh' };
  const check = { 'check.sh': "! grep -q 'value || low' src/clamp.js" };
  const { recheck, write, edit } = await life({ ...ZERO, counterexample });
  const audit = async () => (await recheck({ isAudit: true })).state;

  write({ 'check.sh': 'true' });
  expect(await audit()).toBe('open');
  write(check);
  expect(await audit()).toBe('open');
  edit(CLAMP.sound);
  expect(await audit()).toBe('fixed');
});

import { beforeAll, expect, test } from 'vitest';
import { readChange } from '../../../src/verify/change/change.ts';
import { sentenceHashes } from '../../../src/verify/findings/claim-sentences.ts';
import { Ledger } from '../../../src/verify/findings/ledger.ts';
import { recheckFindings } from '../../../src/verify/recheck.ts';
import { call, httpError } from '../../stand-ins/model.ts';
import { agentsOn, openRun } from '../../support/in-run.ts';
import { temporaryFolder } from '../../support/repository.ts';
import { CLAMP, QUOTE, sampleChange } from '../../support/sample-project.ts';
import { confirm, refute, rule, scriptedModel } from '../../support/scripted.ts';

const CLAIM = 'Simplify clamp. Results are unchanged.';

/** It starts no Node, and fails in another way where the function has another name. */
const probeOf = (name) => ({
  files: [],
  command: `grep -q 'function ${name}' src/clamp.js || exit 2; ! grep -q 'value || low' src/clamp.js`,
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

const provedBy = (probe) => ({ ...ZERO, counterexample: { ...ZERO.counterexample, ...probe } });

const SCRIPT = "import { clamp } from './src/clamp.js';\nprocess.exit(clamp(0, -5, 5) === 0 ? 0 : 1);\n";
const BY_SCRIPT = provedBy({ files: [{ path: 'probe.js', content: SCRIPT }], command: 'node probe.js' });

const renamed = (source) => source.replace('function clamp', 'function limit');
const LIMIT = { ...QUOTE, quote: 'export function limit' };
const CHECK = { 'check.sh': "! grep -q 'value || low' src/clamp.js" };

/** A run on a head with this source. */
async function runOn(source, { files = {}, baseFiles = {}, ...settings } = {}) {
  const change = sampleChange({ 'src/clamp.js': source, ...files }, { ...CHECK, ...baseFiles });
  return (await openRun(change, settings)).run;
}

let faulty, sound, renamedFaulty, renamedSound, emptiedCheck;
beforeAll(async () => {
  faulty = await runOn(CLAMP.subtle);
  sound = await runOn(CLAMP.sound);
  renamedFaulty = await runOn(renamed(CLAMP.subtle));
  renamedSound = await runOn(renamed(CLAMP.sound));
  emptiedCheck = await runOn(CLAMP.subtle, { files: { 'check.sh': 'true' } });
});

/** Gives `recheck`. Each call stands for a later run, and goes on from the finding as the last one left it. */
function life(finding = ZERO, model = undefined) {
  let findings = [finding];
  return async (run, { claim = CLAIM, accepted = {}, ...basis } = {}) => {
    const subject = async () => (await readChange({ ...run, settings: { ...run.settings, claim } })).subject();
    const [agents, ledger] = [await agentsOn(model, run), new Ledger({ findings, accepted }, claim)];
    const problems = await recheckFindings(run, agents, ledger, ledger.findings, { claim, subject, ...basis });
    findings = ledger.findings;
    return { ...findings[0], problems: problems.map(({ reason }) => reason) };
  };
}

const declaring = (declaredBy) => call('Ruling', { upheld: false, reason: 'It says so.', declaredBy });

test('a false fix stays open, a real one is fixed, and its revert is open again, with no model', async () => {
  const recheck = life(BY_SCRIPT);
  const files = { 'probe.js': '// The probe, kept and emptied.' };
  const falseFix = await runOn(CLAMP.subtle.replace('value || low', 'value ? value : low'), { files });
  expect(await recheck(falseFix, { claim: 'Simplify clamp!' })).toMatchObject({ state: 'open', problems: [] });
  expect(await recheck(sound)).toMatchObject({ state: 'fixed', previousState: 'open' });
  expect(await recheck(sound)).toMatchObject({ state: 'fixed', previousState: 'fixed' });
  const reverted = await runOn(`\n${CLAMP.subtle}`);
  expect(await recheck(reverted)).toMatchObject({ state: 'open', previousState: 'fixed', evidence: [{ line: 3 }] });
});

test("a bare command that recorded no scripts is held to base's, and exiting 0 unseen never makes it obsolete", async () => {
  const model = await scriptedModel({ verifier: [confirm()], challenger: [rule(false)] });
  const recheck = life(provedBy({ command: 'sh check.sh' }), model);
  expect((await recheck(sound)).state).toBe('fixed');
  expect(await recheck(emptiedCheck)).toMatchObject({
    state: 'open',
    resolution: expect.stringContaining('not seen to run'),
  });
  expect(model.turnsOf('challenger')).toHaveLength(1);
});

test.each([
  ['base', CLAMP.subtle, "grep -q 'value || low' src/clamp.js"],
  ['both sides', CLAMP.sound, 'false'],
])('a setup that fails on %s closes nothing', async (_, source, setupCommand) => {
  const recheck = life();
  expect(await recheck(await runOn(source, { setupCommand }))).toMatchObject({
    state: 'open',
    problems: ['setup-failed'],
  });
});

test('a probe that passes only at first closes nothing', async () => {
  // With no sandbox, it can count its runs.
  const tally = `${temporaryFolder()}/tally`;
  const recheck = life(provedBy({ command: `echo >> ${tally}; test $(wc -l < ${tally}) -ne 4` }));
  expect((await recheck(await runOn(CLAMP.subtle, { sandbox: 'none' }))).state).toBe('open');
});

test('a regression is a note while base has the fault too', async () => {
  const recheck = life();
  const faultyBase = await runOn(`${CLAMP.subtle}// More.`, { baseFiles: { 'src/clamp.js': CLAMP.subtle } });
  expect((await recheck(faultyBase)).state).toBe('note');
  expect((await recheck(faulty)).state).toBe('open');
});

test('an unmet promise lapses with its words, unless a standing claim makes it too', async () => {
  const recheck = life({ ...ZERO, reason: 'claim-unmet' });
  expect((await recheck(faulty, { claim: 'Simplify clamp.' })).state).toBe('fixed');
  const baseFiles = { '.github/refuter-claims.md': '- Results are unchanged by any refactoring.' };
  expect((await recheck(await runOn(CLAMP.subtle, { baseFiles }), { claim: 'Simplify clamp.' })).state).toBe('open');
});

test('a regression is no note where a rename on base breaks its probe on both sides', async () => {
  const recheck = life(BY_SCRIPT);
  const run = await runOn(renamed(CLAMP.subtle), { baseFiles: { 'src/clamp.js': renamed(CLAMP.original) } });
  expect(await recheck(run)).toMatchObject({ state: 'open', problems: ['no-model'] });
});

test('a promise that is only reworded still stands, at the next run too', async () => {
  const unmet = { ...ZERO, reason: 'claim-unmet', promise: 'Keep a value of zero' };
  const recheck = life(unmet, await scriptedModel({ challenger: [rule(true)] }));
  const stateUnder = async (claim) => (await recheck(faulty, { claim })).state;
  expect(await stateUnder('Keeps a value of zero.')).toBe('open');
  expect(await stateUnder('Keeps a value of zero.')).toBe('open');
  expect(await stateUnder('Simplify clamp.')).toBe('fixed');
});

test("an audit's finding follows its quoted code to another file", async () => {
  const recheck = life({ ...ZERO, reason: 'contradicted', counterexample: null });
  const baseFiles = { 'check.sh': null, 'src/clamp.js': null, 'lib/limit.js': CLAMP.subtle };
  const run = await runOn(null, { baseFiles, files: { 'other.txt': 'Later work.' } });
  expect(await recheck(run, { isAudit: true })).toMatchObject({ state: 'open', evidence: [{ path: 'lib/limit.js' }] });
});

test("a writer's acceptance lasts", async () => {
  const recheck = life();
  const acceptedBy = { by: 'writer', reason: 'Zero is invalid.' };
  expect(await recheck(faulty, { accepted: { zero: acceptedBy } })).toMatchObject({ state: 'intended', acceptedBy });
  expect((await recheck(faulty)).state).toBe('intended');
});

test('a challenger sees each wording once, and only new words that stay can declare the behaviour', async () => {
  const scripts = { challenger: [httpError(400)] };
  const model = await scriptedModel(scripts);
  const recheck = life({ ...ZERO, counterexample: null, tests: { key: 'k', names: ['zero'] } }, model);
  const suite = { facts: { broken: [], rewritten: [{ name: 'zero' }] }, questions: [] };
  const withWords = (words) => recheck(faulty, { claim: `${CLAIM} ${words}`, suite });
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
  const recheck = life();
  expect(await recheck(renamedSound, { claim: 'Zero is refused.' })).toMatchObject({
    state: 'open',
    problems: ['no-model', 'no-model'],
  });
});

test('a probe that a rename broke is mended, and is no note though base lacks the new name', async () => {
  const verifier = [call('Probe', probeOf('limit')), refute({ evidence: [LIMIT] })];
  const model = await scriptedModel({ verifier, challenger: [rule(true)] });
  const recheck = life(ZERO, model);
  expect(await recheck(renamedFaulty)).toMatchObject({ id: 'zero', state: 'open', counterexample: probeOf('limit') });
  const paid = model.requests.length;
  expect((await recheck(renamedFaulty)).state).toBe('open');
  expect([(await recheck(renamedSound)).state, model.requests.length]).toEqual(['fixed', paid]);
});

test.each([
  ['agrees', false, 'fixed'],
  ['disagrees', true, 'open'],
])('a verifier calls it obsolete, a challenger %s, and a rerun asks neither again', async (_, upheld, state) => {
  const model = await scriptedModel({ verifier: [confirm({ evidence: [LIMIT] })], challenger: [rule(upheld)] });
  const recheck = life(ZERO, model);
  expect((await recheck(renamedSound)).state).toBe(state);
  const paid = model.requests.length;
  expect([(await recheck(renamedSound)).state, model.requests.length]).toEqual([state, paid]);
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
  const recheck = life(provedBy({ command: 'sh check.sh' }));
  const audit = async (run) => (await recheck(run, { isAudit: true })).state;
  expect(await audit(emptiedCheck)).toBe('open');
  expect(await audit(faulty)).toBe('open');
  expect(await audit(sound)).toBe('fixed');
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/core/secrets.ts';
import { localRevisions } from '../../src/git/revisions.ts';
import { fingerprintOf, finishedVerdictOf } from '../../src/verify/reuse.ts';
import { loadAgents } from '../../src/verify/run/agents.ts';
import { withRun } from '../../src/verify/run/run.ts';
import { withTarget } from '../../src/verify/run/target.ts';
import { verifyChange } from '../../src/verify/verify-change.ts';
import { bareEnvironment, modelEnvironment } from '../support/command-line.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { CLAMP, MEASURED, sampleChange } from '../support/sample-project.ts';
import { confirm, refute, rule, scriptedModel, shellProbe } from '../support/scripted.ts';

function onChange({ root, base, head }, given, variables, work) {
  const env = { ...bareEnvironment(), ...variables };
  const caller = {
    cwd: root,
    env,
    given: { testCommand: 'none', ...given },
    secrets: new Secrets(),
    out: temporaryFolder(),
  };
  return withTarget(caller, localRevisions({ base, head }), (target) => work(caller, target));
}

test('whatever can change a verdict changes its fingerprint', async () => {
  const folder = temporaryFolder();
  const junit = (inside) => `<testsuite><testcase name="a">${inside}</testcase></testsuite>`;
  writeFiles(folder, { 'ci/junit.xml': junit(''), 'managed/CLAUDE.md': 'Be strict.' });
  const given = { testEnv: 'DB', headReports: join(folder, 'ci/junit.xml'), managedDir: join(folder, 'managed') };
  const variables = { ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: 'http://127.0.0.1:9', DB: 'first-password' };

  await onChange(sampleChange({ 'src/clamp.js': CLAMP.sound }), given, variables, (caller, target) =>
    withRun(caller, target, async (run) => {
      const { catalog } = await loadAgents(run);
      const fingerprint = ({ env = {}, settings = {}, question = {} } = {}) => {
        const altered = { ...run, env: { ...run.env, ...env }, settings: { ...run.settings, ...settings } };
        return fingerprintOf(altered, catalog, { claim: 'Tidy.', scope: 'full', hasModel: true, ...question });
      };
      const afterWriting = (files) => {
        writeFiles(folder, files);
        return fingerprint();
      };
      const all = [
        await fingerprint(),
        await fingerprint({ env: { DB: 'other-password' } }),
        await fingerprint({ env: { TZ: 'Asia/Tokyo' } }),
        await fingerprint({ env: { ImageVersion: '2' } }),
        await fingerprint({ env: { ANTHROPIC_DEFAULT_SONNET_MODEL: 'another' } }),
        await fingerprint({ settings: { baseUrl: 'http://127.0.0.1:10' } }),
        await fingerprint({ question: { scope: 'tests-only' } }),
        await fingerprint({ question: { fork: { runHasSecrets: true } } }),
        await afterWriting({ 'ci/junit.xml': junit('<failure/>') }),
        await afterWriting({ 'managed/CLAUDE.md': 'Be lax.' }),
      ];
      expect(new Set(all.filter(Boolean)).size).toBe(all.length);
      expect(await fingerprint({ env: { GITHUB_RUN_ID: '2' } })).toBe(all.at(-1));
      // With no key, a hash of the password could be guessed.
      expect(await fingerprint({ settings: { anthropicApiKey: undefined } })).toBeUndefined();
    }),
  );
});

test('a verdict is decided again from its checks, unless a fault awaits a challenger or setup failed', async () => {
  const scripts = { verifier: [shellProbe(), refute()], challenger: [rule(true)] };
  const model = await scriptedModel(scripts);
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  const verify = (history, given = {}) =>
    onChange(change, given, modelEnvironment(model), (caller, target) => verifyChange(caller, target, { history }));

  const first = await verify(undefined);
  const [finding] = first.findings;
  const history = { findings: [finding], accepted: {}, verdict: finishedVerdictOf(first, undefined) };
  const accepted = { [finding.id]: { by: 'writer', reason: 'Meant.' } };
  const paid = model.requests.length;
  expect(await verify(history)).toMatchObject({ verdict: 'REFUTED', reused: { startedAt: first.startedAt } });
  expect([(await verify({ ...history, accepted })).verdict, model.requests.length]).toEqual(['CONFIRMED', paid]);

  scripts.verifier = [confirm()];
  const waiting = { ...finding, state: 'unchallenged', ruling: undefined };
  const takenUp = await verify({ ...history, findings: [waiting] }, {});
  expect([takenUp.reused, takenUp.verdict]).toEqual([undefined, 'REFUTED']);

  const withoutSetup = await verify(undefined, { setupCommand: 'echo 503; false' });
  expect([withoutSetup.verdict, finishedVerdictOf(withoutSetup, undefined)]).toEqual(['CONFIRMED', undefined]);
});

test('accepting the one finding of a change whose code never ran does not pass it', async () => {
  const quoted = refute({ probe: undefined, promise: 'Simplify clamp' });
  const model = await scriptedModel({ verifier: [quoted], challenger: [rule(true)] });
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle }, MEASURED);
  const verify = (history) =>
    onChange(change, {}, modelEnvironment(model), (caller, target) => verifyChange(caller, target, { history }));

  const first = await verify(undefined);
  const accepted = { [first.findings[0].id]: { by: 'writer', reason: 'Meant.' } };
  const second = await verify({ findings: first.findings, accepted, verdict: finishedVerdictOf(first, undefined) });
  expect([first.reasons, first.fingerprint]).toEqual([['contradicted'], expect.any(String)]);
  expect([second.reasons, second.checks.exercise.ruling.upheld]).toEqual([['not-exercised'], true]);
});

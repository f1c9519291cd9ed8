import { readdirSync } from 'node:fs';
import { changedFiles } from '../../src/git/diff.ts';
import { Repository } from '../../src/git/repository.ts';
import { ignoredEntries } from '../../src/git/snapshot.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { driftOf } from '../../src/suite/drift.ts';
import { planSuite } from '../../src/suite/plan.ts';
import { runSuite, runSuiteOnce } from '../../src/suite/run-suite.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { quarantined } from '../support/quarantine.ts';
import { temporaryFolder } from '../support/repository.ts';

async function prepare(change, given, signal) {
  const { base, head = base } = change;
  const env = bareEnvironment();
  const repository = await Repository.open(change.root, temporaryFolder(), env);
  const plan = await planSuite({
    tree: repository.tree(base),
    headTree: repository.tree(head),
    ignored: await ignoredEntries(repository),
    drift: await driftOf(repository, { head }),
    settings: resolveSettings(given, env),
    env,
  });
  const sides = await quarantined(change, { base, head, settings: given, provisions: plan.provisions, signal });
  const files = await changedFiles(repository, base, head);
  return { plan, sides, files, settings: sides.settings, out: sides.out, signal, onProgress: () => {} };
}

/** The outcome, with `reason` for its status and `runs` for the suite runs that left a log. */
function described(outcome, out) {
  const { status } = outcome;
  const logs = readdirSync(out, { recursive: true }).map((path) => /^logs\/tests-(.+)\.log$/.exec(path)?.[1]);
  return { ...outcome, reason: status.problem?.reason ?? status.kind, runs: logs.filter(Boolean).sort() };
}

/** Plans and runs a change's suite in the real sandbox. */
export async function suiteOf(change, settings = {}, signal = new AbortController().signal) {
  const request = await prepare(change, settings, signal);
  return described(await runSuite(request), request.out);
}

export async function suiteOfCommit(commit, settings = {}) {
  const request = await prepare(commit, settings, new AbortController().signal);
  return described(await runSuiteOnce({ ...request, side: request.sides.head }), request.out);
}

export const names = (tests) => tests.map(({ name }) => name);

/** A node:test file. Each entry is a title and the body of its test. */
export const nodeTests = (tests, imports = '') => `import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
${imports}
${Object.entries(tests)
  .map(([title, body]) => `test('${title}', () => { ${body} });`)
  .join('\n')}
`;

/** Fails the first time that it runs on a side, whose home outlasts a copy. */
export const FAILS_ONCE =
  "const mark = process.env.HOME + '/seen'; if (!fs.existsSync(mark)) { fs.writeFileSync(mark, ''); assert.fail('first time'); }";

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { NO_CACHE } from '../../src/core/cache.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { changedFiles } from '../../src/git/diff.ts';
import { localRevisions, oneCommit } from '../../src/git/revisions.ts';
import { withRun } from '../../src/verify/run/run.ts';
import { withTarget } from '../../src/verify/run/target.ts';
import { runPlannedSuite } from '../../src/verify/suite-check.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { temporaryFolder } from '../support/repository.ts';

/** Plans and runs a change's suite in the real sandbox; with no `head`, that of one commit. */
export function suiteOf(
  { root, base, head },
  given = {},
  { signal = undefined, cache = NO_CACHE, env: more = {} } = {},
) {
  const [env, out] = [{ ...bareEnvironment(), ...more }, temporaryFolder()];
  const caller = { cwd: root, env, given, secrets: new Secrets(), out, signal, cache };
  return withTarget(caller, head ? localRevisions({ base, head }) : oneCommit(base), (target) =>
    withRun(caller, target, async (run) => {
      const files = head ? await changedFiles(run.repository, base, head) : null;
      return summarized(await runPlannedSuite(run, files), out);
    }),
  );
}

/** Adds `reason` for the status, `runs` for the runs that left a log, and `lists` for the names in each list that has any. */
export function summarized(outcome, out) {
  const logs = readdirSync(out, { recursive: true }).map((path) => /^logs\/tests-(.+)\.log$/.exec(path)?.[1]);
  const lists = Object.entries(outcome.facts).filter(([name, value]) => name !== 'projects' && value?.[0]?.name);
  return {
    ...outcome,
    reason: outcome.status.problem?.reason ?? outcome.status.kind,
    runs: logs.filter(Boolean).sort(),
    lists: Object.fromEntries(lists.map(([list, tests]) => [list, names(tests)])),
  };
}

export const names = (tests) => tests.map(({ name }) => name);

/** A node:test file. Each entry is a title and the body of its test. */
export const nodeTests = (tests, imports = '') => `import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
${imports}
${Object.entries(tests)
  .map(([title, body]) => `test('${title}', async () => {\n  ${body};\n});`)
  .join('\n')}
`;

/**
 * Nothing that a run writes outlasts it, so a test that is to fail only at some tries counts them here, under
 * `network: host`. Gives an expression in bash for how often it has been evaluated, from 1.
 */
export async function startCounter() {
  let count = 0;
  const server = createServer((socket) => socket.end(String(++count))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `$(cat </dev/tcp/127.0.0.1/${server.address().port})`;
}

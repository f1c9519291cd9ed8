import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFailed } from 'vitest';
import { NO_CACHE } from '../../../src/core/cache.ts';
import { Secrets } from '../../../src/core/secrets.ts';
import { changedFiles } from '../../../src/git/diff.ts';
import { oneCommit } from '../../../src/git/revisions.ts';
import { changedCode } from '../../../src/suite/coverage/changed-code.ts';
import { measureProbe, measureTests } from '../../../src/suite/coverage/measure.ts';
import { withRun } from '../../../src/verify/run/run.ts';
import { withTarget } from '../../../src/verify/run/target.ts';
import { runPlannedSuite, suiteJobOf, suiteSubjectOf } from '../../../src/verify/suite-check.ts';
import { bareEnvironment } from '../../support/command-line.ts';
import { makeRepository, temporaryFolder, textsBelow } from '../../support/repository.ts';

/**
 * Measures a change that adds `files` to `base`, in the real sandbox. Base itself never runs. Statements are given as
 * the text of their lines, and `runs` has the test files of each marked run.
 */
export async function measured(files, { base = {}, settings = {}, env = {}, probe = undefined } = {}) {
  const repository = makeRepository(base);
  const revisions = { base: repository.base, head: repository.commit(files) };
  const out = temporaryFolder();
  const caller = {
    ...{ cwd: repository.root, env: { ...bareEnvironment(), ...env }, given: settings },
    ...{ secrets: new Secrets(), out, cache: NO_CACHE },
  };
  const textOf = ({ path, line }) => readFileSync(join(repository.root, path), 'utf8').split('\n')[line - 1].trim();
  const shown = ({ ran, notRun, unmeasured }) => ({
    ran: ran.map(textOf),
    notRun: notRun.map(textOf),
    unmeasured: Object.fromEntries(unmeasured.map(({ path, why }) => [path, why])),
  });

  return withTarget(caller, oneCommit(revisions.head), (target) =>
    withRun(caller, target, async (run) => {
      const changed = await changedFiles(run.repository, revisions.base, revisions.head);
      const code = await changedCode(run.repository, revisions, changed);
      const [suite, subject] = [await runPlannedSuite(run, null), await suiteSubjectOf(run, changed)];
      const runs = [];
      const job = { ...suiteJobOf(run), onProgress: (text) => runs.push(text.split(': ')[1]) };
      const tests = await measureTests(code, subject, job, suite.projects);
      const logs = Object.entries(await textsBelow(out))
        .filter(([path]) => path.endsWith('.log'))
        .map(([path, text]) => `${path}\n${text.slice(-2500)}`);
      onTestFailed(() => console.log(logs.join('\n')));
      const rest = { ...code, statements: tests.notRun };
      const probed = probe && (await measureProbe(rest, subject, { timeoutMs: 60_000, ...probe }, run.signal));
      return { ...shown(tests), suite: suite.status.kind, runs, probe: probed && shown(probed) };
    }),
  );
}

/** What a test expects of these files: the statements that did not run are those whose lines end in "never". */
export function asCommented(files) {
  const lines = Object.values(files).flatMap((text) => text.split('\n'));
  return {
    suite: 'intact',
    notRun: lines.filter((line) => /\bnever( \*\/)?\s*$/.test(line)).map((line) => line.trim()),
  };
}

/** When a verdict may stand in for a new run: it is whole, and nothing that can change it has changed. */

import { createHmac } from 'node:crypto';
import manifest from '../../package.json' with { type: 'json' };
import type { Catalog } from '../agents/definitions/catalog.ts';
import { cacheKey } from '../core/cache.ts';
import type { Result } from '../core/result/result.ts';
import type { Environment, Settings } from '../core/settings/settings.ts';
import { secretNames } from '../core/settings/variables.ts';
import { TOOLCHAINS } from '../ecosystems/all.ts';
import type { Sides } from '../sandbox/checkout.ts';
import { toolchainFingerprint } from '../sandbox/fingerprint.ts';
import { reportedTests } from '../suite/head-reports.ts';
import type { FinishedVerdict, History } from './findings/history.ts';
import type { Run } from './run/run.ts';
import type { Fork } from './run/target.ts';

/** The variables that choose a model or where it is served. None holds a credential. */
const MODEL_VARIABLE =
  /^(ANTHROPIC_\w*(MODEL|BASE_URL|RESOURCE|PROJECT_ID)|CLAUDE_CODE_\w*MODEL|AWS_\w*REGION|CLOUD_ML_REGION|GOOGLE_CLOUD_PROJECT)$/;

interface Question extends Pick<Result, 'claim' | 'scope'> {
  fork: Fork | undefined;
  hasModel: boolean;
}

/** A hash of all that can change the verdict. Unset where some of that cannot be hashed, so that nothing is reused. */
export async function fingerprintOf(
  run: Pick<Run, 'repository' | 'revisions' | 'settings' | 'env' | 'ready'>,
  catalog: Catalog,
  question: Question,
): Promise<string | undefined> {
  const { repository, revisions, settings, env } = run;
  const variables = signedSecrets(settings, env);
  if (!revisions.policy || variables === null) return undefined;
  const { headReports } = settings;
  try {
    return cacheKey(
      manifest.version,
      // Head's tree and not its commit, since GitHub may remake the merge of the same two parents at any time.
      [revisions.base, revisions.policy, await repository.treeId(revisions.head), question],
      { ...settings, anthropicApiKey: undefined, githubToken: undefined },
      variables,
      Object.entries(env)
        .filter(([name]) => MODEL_VARIABLE.test(name))
        .sort(),
      [catalog.entries, await filesOutsideCommit(catalog)],
      [toolchainFingerprint(env, TOOLCHAINS), (await run.ready).plan.sides],
      headReports.length > 0 && (await reportedTests(repository.root, headReports)),
    );
  } catch {
    // The check that needs the same thing will say what is wrong with it.
    return undefined;
  }
}

/** The last verdict, if it answers this very question and no fault has been recorded since. */
export function verdictToReuse(
  { verdict, findings }: History,
  fingerprint: string | undefined,
): FinishedVerdict | null {
  const isCurrent = verdict?.fingerprint === fingerprint && findings.every(({ state }) => state !== 'unchallenged');
  return (isCurrent && verdict) || null;
}

/** A step of setup can fail and leave no problem, as when the suite is off. It may well pass next time. */
export async function isFullySetUp({ base, head }: Sides): Promise<boolean> {
  return (await Promise.all([base.setUp(), head.setUp()])).flat().length === 0;
}

/** What to store of a result for a later run. Unset when any of its steps is unfinished. */
export function finishedVerdictOf(result: Result, runUrl: string | undefined): FinishedVerdict | undefined {
  const { fingerprint, startedAt, checks, notes, tests, problems, reused } = result;
  if (!fingerprint || !checks || problems.length > 0 || tests.notTested.length > 0) return undefined;
  return { fingerprint, ...(reused ?? { startedAt, runUrl }), checks, notes, tests };
}

/**
 * The values that `test-env` and `setup-env` pass on. The fingerprint is public, and a plain hash would let anyone try
 * guesses at a password, so it is keyed with the model's key. Null when there is none.
 */
function signedSecrets({ testEnv, setupEnv, anthropicApiKey }: Settings, env: Environment): string | null {
  const values = secretNames([...testEnv, ...setupEnv]).map((name) => env[name]);
  if (!values.some(Boolean)) return '';
  return anthropicApiKey ? createHmac('sha256', anthropicApiKey).update(JSON.stringify(values)).digest('hex') : null;
}

/** The instructions, hooks and skills in managed and plugin folders of the machine. */
async function filesOutsideCommit({ configFolders }: Catalog): Promise<string[]> {
  const given = configFolders.filter(({ source, label, folder }) => source !== 'user' && label && !folder);
  const hashes: string[] = [];
  for (const { tree } of given) {
    for (const path of await tree.list()) hashes.push(cacheKey(path, await tree.read(path)));
  }
  return hashes;
}

import { NO_CACHE } from '../../src/core/cache.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { localRevisions } from '../../src/git/revisions.ts';
import { readChange } from '../../src/verify/change/change.ts';
import { checkChange } from '../../src/verify/checks.ts';
import { Ledger } from '../../src/verify/findings/ledger.ts';
import { loadAgents } from '../../src/verify/run/agents.ts';
import { withRun } from '../../src/verify/run/run.ts';
import { withTarget } from '../../src/verify/run/target.ts';
import { cleanUp } from './clean-up.ts';
import { bareEnvironment } from './command-line.ts';
import { temporaryFolder } from './repository.ts';
import { scriptedModel } from './scripted.ts';

export const CLAIM = 'Simplifies clamp. It never returns NaN. Zero now counts as missing.';

/**
 * A real run on a change, with no model, and with the suite off unless `settings` says otherwise. Its sides are frozen,
 * so the tests of a file can share one that `beforeAll` opened. Gives `{run, change}`.
 */
export async function openRun({ root, base, head }, settings = {}) {
  const caller = {
    cwd: root,
    env: bareEnvironment(),
    given: { claim: CLAIM, testCommand: 'none', ...settings },
    secrets: new Secrets(),
    out: temporaryFolder(),
    cache: NO_CACHE,
  };
  const run = await new Promise((resolve, reject) => {
    const keepOpen = (opened) =>
      new Promise((close) => {
        cleanUp(() => {
          close();
          return closed;
        });
        resolve(opened);
      });
    const closed = withTarget(caller, localRevisions({ base, head }), (target) => withRun(caller, target, keepOpen));
    closed.catch(reject);
  });
  return { run, change: await readChange(run) };
}

/** The run's agents on this model, with a budget of their own. */
export const agentsOn = (model, run) =>
  loadAgents({ ...run, settings: { ...run.settings, anthropicApiKey: model?.key, baseUrl: model?.url } });

/** The checks of an open run, with a scripted model and a new ledger. `kept` has what was stored on the way. */
export async function checked({ run, change }, scripts, { known = [] } = {}) {
  const model = await scriptedModel(scripts);
  const kept = [];
  const history = { findings: known, accepted: {}, keep: async (findings) => kept.push(...findings) };
  const ledger = new Ledger(history, change.claim);
  const { checks, ...rest } = await checkChange(run, await agentsOn(model, run), ledger, change, 'full');
  return { ...checks, ...rest, kept, model };
}

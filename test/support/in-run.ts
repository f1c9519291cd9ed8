import { NO_CACHE } from '../../src/core/cache.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { localRevisions } from '../../src/git/revisions.ts';
import { readChange } from '../../src/verify/change/change.ts';
import { checkChange } from '../../src/verify/checks.ts';
import { Ledger } from '../../src/verify/findings/ledger.ts';
import { loadAgents } from '../../src/verify/run/agents.ts';
import { withRun } from '../../src/verify/run/run.ts';
import { withTarget } from '../../src/verify/run/target.ts';
import { bareEnvironment, modelEnvironment } from './command-line.ts';
import { temporaryFolder } from './repository.ts';
import { scriptedModel } from './scripted.ts';

export const CLAIM = 'Simplifies clamp. It never returns NaN. Zero now counts as missing.';

/** Calls `work(run, agents, change)` in a real run with a scripted model, and gives `{outcome, model}`. */
export async function inRun({ root, base, head }, scripts, work, settings = {}) {
  const model = await scriptedModel(scripts);
  const caller = {
    cwd: root,
    env: { ...bareEnvironment(), ...modelEnvironment(model) },
    given: { claim: CLAIM, ...settings },
    secrets: new Secrets(),
    out: temporaryFolder(),
    cache: NO_CACHE,
  };
  const outcome = await withTarget(caller, localRevisions({ base, head }), (target) =>
    withRun(caller, target, async (run) => work(run, await loadAgents(run), await readChange(run))),
  );
  return { outcome, model };
}

/** The checks of a change, with the suite off unless `settings` says otherwise. `kept` has what was stored on the way. */
export async function checked(change, scripts, { known = [], accepted = {}, settings = {} } = {}) {
  const kept = [];
  const history = { findings: known, accepted, keep: async (findings) => kept.push(...findings) };
  const work = async (run, agents, read) => {
    const ledger = new Ledger(history, read.claim);
    const { checks, ...rest } = await checkChange(run, agents, ledger, read, 'full');
    return { ...checks, ...rest };
  };
  const { outcome, model } = await inRun(change, scripts, work, { testCommand: 'none', ...settings });
  return { ...outcome, kept, model };
}

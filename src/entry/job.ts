/** The action: what each event runs. */

import { resolve } from 'node:path';
import { messageOf, UsageError } from '../core/errors.ts';
import { Secrets } from '../core/secrets.ts';
import { resolveSettings } from '../core/settings/resolve.ts';
import type { Environment } from '../core/settings/settings.ts';
import { runBatch } from '../github/batch.ts';
import { connect, type GitHub } from '../github/client.ts';
import { answerCommand } from '../github/comment-commands.ts';
import { readTrigger, type Trigger } from '../github/event.ts';
import { gatePullRequest, gateQueue, testPush } from '../github/gate.ts';
import { Log } from '../github/log.ts';
import { publishNothing, setOutputs } from '../github/publish.ts';
import { upToDate } from '../github/pull-request.ts';
import { jobAsCaller, readInputs } from '../github/runner.ts';
import type { Caller } from '../verify/run/caller.ts';

/** True when the job should pass. It never throws. */
export async function runJob(env: Environment): Promise<boolean> {
  const inputs = readInputs();
  const secrets = new Secrets(env, inputs);
  const log = new Log(secrets);
  try {
    // Only the mode is checked this early, so that a mistake in another input can be reported in a status.
    const trigger = await readTrigger(env, resolveSettings({ mode: inputs.mode }, {}).mode);
    if (trigger.kind === 'nothing') return publishNothing(log, trigger.why);
    const caller = await jobAsCaller(env, inputs, secrets, log);
    return await respond(await connect(caller, log), caller, trigger);
  } catch (error) {
    log.error(messageOf(error));
    await setOutputs(log, { verdict: 'INCONCLUSIVE', reason: 'error' });
    return false;
  }
}

async function respond(
  github: GitHub,
  caller: Caller,
  trigger: Exclude<Trigger, { kind: 'nothing' }>,
): Promise<boolean> {
  switch (trigger.kind) {
    case 'pull-request':
      return gatePullRequest(github, caller, await upToDate(github, caller, trigger.pull), trigger.privileged);
    case 'queue':
      return gateQueue(github, caller, trigger);
    case 'push':
      return testPush(github, caller, trigger);
    case 'command': {
      const { runAgent } = await import('../commands/agents/run-agent.ts');
      return answerCommand(github, caller, trigger.comment, trigger.command, runAgent);
    }
    case 'audit': {
      const { runAudit } = await import('../commands/audit/audit.ts');
      return runBatch(github, caller, trigger, (target, history) => runAudit(caller, target, history));
    }
    case 'backtest': {
      const { runBacktest } = await import('../commands/audit/backtest.ts');
      return runBatch(github, caller, trigger, (target) => runBacktest(caller, target));
    }
    case 'merge': {
      const { mergeShards } = await import('../commands/audit/merge.ts');
      return runBatch(github, caller, trigger, (target, history) =>
        mergeShards(caller, target, shardsFolder(caller), history),
      );
    }
  }
}

function shardsFolder({ env, given }: Caller): string {
  if (given.shardsDir) return resolve(env.GITHUB_WORKSPACE ?? '', given.shardsDir);
  throw new UsageError("mode: merge needs shards-dir, the folder that holds the shards' artifacts.");
}

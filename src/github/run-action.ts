import { messageOf } from '../core/errors.ts';
import { Secrets } from '../core/secrets.ts';
import { resolveSettings } from '../core/settings/resolve.ts';
import type { Environment } from '../core/settings/settings.ts';
import { withScratch } from '../verify/run/target.ts';
import { answerComment } from './answer-comment.ts';
import { runBatch } from './batch.ts';
import { CLOSED, readTrigger, type Trigger } from './event.ts';
import { gatePullRequest, gateQueue, testPush } from './gate.ts';
import { type Job, openJob, readInputs } from './job.ts';
import { Log } from './log.ts';
import { setOutputs } from './publish.ts';
import { upToDate } from './pull-request.ts';

/** Does what the event asks. True when the job should pass. */
export async function runAction(env: Environment): Promise<boolean> {
  const inputs = readInputs();
  const secrets = new Secrets(env, inputs);
  const log = new Log(secrets);
  try {
    // Only the mode is checked this early, so that a mistake in another input can be reported in a status.
    const trigger = await readTrigger(env, resolveSettings({ mode: inputs.mode }, {}).mode);
    if (trigger.kind === 'nothing') return doNothing(log, trigger.why);
    return await withScratch(env, async (scratch) =>
      respond(await openJob({ env, inputs, secrets, log, scratch }), trigger),
    );
  } catch (error) {
    log.error(messageOf(error));
    await setOutputs(log, { verdict: 'INCONCLUSIVE', reason: 'error' });
    return false;
  }
}

async function respond(job: Job, trigger: Exclude<Trigger, { kind: 'nothing' }>): Promise<boolean> {
  switch (trigger.kind) {
    case 'pull-request': {
      const pull = await upToDate(job, trigger.pull);
      if (pull.state === 'closed') return doNothing(job.log, CLOSED);
      return gatePullRequest(job, pull, trigger.privileged);
    }
    case 'comment':
      return answerComment(job, trigger);
    case 'queue':
      return gateQueue(job, trigger);
    case 'push':
      return testPush(job, trigger);
    case 'batch':
      return runBatch(job, trigger);
  }
}

function doNothing(log: Log, why: string): true {
  log.info(`${why} There is nothing to do, and no status is set.`);
  return true;
}

import { messageOf } from '../settings/errors.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { Secrets } from '../settings/secrets.ts';
import type { Environment } from '../settings/settings.ts';
import { answerComment } from './answer-comment.ts';
import { runBatch } from './batch.ts';
import { readTrigger, type Trigger } from './event.ts';
import { gatePullRequest, gateQueue, testPush } from './gate.ts';
import { type Job, openJob, readInputs } from './job.ts';
import { Log } from './log.ts';
import { setOutputs } from './publish.ts';

/** Does what the event asks. True when the job should pass. */
export async function runAction(env: Environment): Promise<boolean> {
  const inputs = readInputs();
  const secrets = new Secrets(env, inputs);
  const log = new Log(secrets);
  try {
    // Only the mode is checked this early: a fault in another input should end in a status.
    const trigger = await readTrigger(env, resolveSettings({ mode: inputs.mode }, {}).mode);
    if (trigger.kind !== 'nothing') return await respond(await openJob({ env, inputs, secrets, log }), trigger);
    log.info(`${trigger.why} There is nothing to do, and no status is set.`);
    return true;
  } catch (error) {
    log.error(messageOf(error));
    await setOutputs(log, { verdict: 'INCONCLUSIVE', reason: 'error' });
    return false;
  }
}

function respond(job: Job, trigger: Exclude<Trigger, { kind: 'nothing' }>): Promise<boolean> {
  switch (trigger.kind) {
    case 'pull-request':
      return gatePullRequest(job, trigger.pull, trigger.privileged);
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

/** The action: what each event runs. */
import { resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { runBatch } from '../github/batch.ts';
import { answerCommand, answerWithAgent } from '../github/comment-commands.ts';
import { gatePullRequest, gateQueue, testPush } from '../github/gate.ts';
import { upToDate } from '../github/pull-request.ts';
import { type Respond, runJob } from '../github/runner.ts';
import type { Caller } from '../verify/run/caller.ts';

const respond: Respond = async (github, caller, trigger) => {
  switch (trigger.kind) {
    case 'pull-request':
      return gatePullRequest(github, caller, await upToDate(github, caller, trigger.pull), trigger.privileged);
    case 'queue':
      return gateQueue(github, caller, trigger);
    case 'push':
      return testPush(github, caller, trigger);
    case 'command':
      return answerCommand(github, caller, trigger.comment, trigger.command);
    case 'agent': {
      const { runAgent } = await import('../commands/agents/run-agent.ts');
      const { comment, agent, task } = trigger;
      return answerWithAgent(github, caller, comment, (target, description) =>
        runAgent(caller, target, { agent, task, description }),
      );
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
};

function shardsFolder({ cwd, given }: Caller): string {
  if (given.shardsDir) return resolve(cwd, given.shardsDir);
  throw new UsageError("mode: merge needs shards-dir, the folder that holds the shards' artifacts.");
}

// Until the action ends, a process that runs out of work has not passed.
process.exitCode = 1;
// A cancelled job may still have a request under way, and must not wait for it.
void runJob(process.env, respond).then((passed) => process.exit(passed ? 0 : 1));

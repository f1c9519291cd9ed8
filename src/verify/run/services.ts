import { Unfinished } from '../../core/errors.ts';
import { isCi } from '../../core/settings/resolve.ts';
import { sharedLoopbackSetting } from '../../core/settings/services.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import type { ProjectPlan } from '../../ecosystems/plan/project.ts';

/**
 * Services start only on a sandbox's own loopback. Where commands share the machine's, those of the workflows are left
 * to the job. Throws `setup-failed` where the servers at their ports may be a developer's own.
 */
export function withStartableServices(plan: ProjectPlan, settings: Settings, env: Environment): ProjectPlan {
  const { base, head } = plan.sides;
  const setting = sharedLoopbackSetting(settings);
  const [first] = [...(head.services ?? []), ...(base.services ?? [])];
  if (!setting || !first) return plan;
  if (isCi(env) || settings.allowReset || settings.resetCommand) {
    return { ...plan, sides: { base: { ...base, services: [] }, head: { ...head, services: [] } } };
  }
  throw new Unfinished(
    'setup-failed',
    `The workflow has the service "${first.name}". Under "${setting}" Refuter cannot start it, and migrations and tests would reach whatever runs at its port on this machine. Remove that setting, or add --services none to let them.`,
  );
}

import { resolveSettings } from '../core/settings/resolve.ts';
import type { Service } from '../core/settings/settings.ts';
import { oneCommit } from '../git/revisions.ts';
import { openWorkspace } from '../git/workspace.ts';
import { ensureSandbox } from '../sandbox/install.ts';
import { installServers } from '../sandbox/services/servers.ts';
import type { Caller } from '../verify/run/caller.ts';
import { planFor } from '../verify/run/open-sides.ts';
import { withTarget } from '../verify/run/target.ts';

/** `refuter setup`: installs bubblewrap, and the servers that the repository's services need. */
export async function setUpMachine(caller: Caller, log: (text: string) => void): Promise<void> {
  await ensureSandbox(caller.env, log);
  await installServers(await servicesOf(caller), caller.env, log);
}

/** A machine is often set up outside any repository, where only the flag can name services. */
async function servicesOf(caller: Caller): Promise<Service[]> {
  const { cwd, env } = caller;
  // Nothing runs, so a reset-command needs no consent.
  const given = { ...caller.given, allowReset: true };
  const { services } = resolveSettings(given, env);
  if (services || !(await openWorkspace(cwd, env).catch(() => null))) return Object.values(services ?? {});
  const plan = await withTarget({ ...caller, given }, oneCommit(), (target) => planFor(target, env));
  return plan.sides.head.services ?? [];
}

import { loadCatalog } from '../../agents/definitions/catalog.ts';
import { listAgents } from '../../agents/definitions/listing.ts';
import type { AgentListing } from '../../agents/public-types.ts';
import { folderTree } from '../../git/file-tree.ts';
import { openWorkspace } from '../../git/workspace.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { readSettings } from '../../verify/run/target.ts';

/** The agents that a run in this folder would have. It works outside a repository too. */
export async function listAgentsIn(caller: Caller): Promise<AgentListing> {
  const { cwd, env } = caller;
  const user = caller.agentOptions?.userAgents ?? false;
  const { root } = await openWorkspace(cwd, env).catch(() => ({ root: cwd }));
  const policy = folderTree(root);
  // Listing runs no command, so a reset-command does no harm.
  const settings = await readSettings({ ...caller, given: { ...caller.given, allowReset: true } }, policy);
  return listAgents(await loadCatalog({ policy, settings, env, user }));
}

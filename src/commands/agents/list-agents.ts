import { loadCatalog } from '../../agents/definitions/catalog.ts';
import { listAgents } from '../../agents/definitions/listing.ts';
import type { AgentListing } from '../../agents/public-types.ts';
import { folderTree } from '../../git/file-tree.ts';
import { openWorkspace } from '../../git/workspace.ts';
import { type Invocation, readSettings } from '../../verify/run/open.ts';

/** The agents that a run in this folder would have. It works outside a repository too. */
export async function listAgentsIn(request: Invocation): Promise<AgentListing> {
  const { cwd, env } = request;
  const user = request.agentOptions?.userAgents ?? false;
  const { root } = await openWorkspace(cwd, env).catch(() => ({ root: cwd }));
  const policy = folderTree(root);
  // Listing runs no command, so a reset-command does no harm.
  const settings = await readSettings({ ...request, settings: { ...request.settings, allowReset: true } }, policy);
  return listAgents(await loadCatalog({ policy, settings, env, user }));
}

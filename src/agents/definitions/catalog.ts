import { posix } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { type CatalogOptions, type ConfigFolder, findConfigFolders } from './config-folders.ts';
import type { AgentDefinition } from './definition.ts';
import { resolves } from './grant.ts';
import { loadSharedHooks, type SharedHooks } from './hooks.ts';
import { agentsFromJson, agentsIn, builtInAgents, type CatalogEntry } from './sources.ts';

/** Every agent that a run can start. */
export class Catalog {
  /** In order of precedence, with those that are broken or overridden. */
  readonly entries: CatalogEntry[];
  readonly configFolders: ConfigFolder[];
  readonly shared: SharedHooks;
  readonly settings: Settings;
  readonly #byName: Map<string, CatalogEntry>;

  constructor(entries: CatalogEntry[], configFolders: ConfigFolder[], shared: SharedHooks, settings: Settings) {
    this.entries = entries;
    this.configFolders = configFolders;
    this.shared = shared;
    this.settings = settings;
    this.#byName = new Map(entries.toReversed().map((entry) => [entry.name, entry]));
  }

  /** The entry that wins for the name. Claude Code calls a plugin's agent `plugin:name`. */
  find(name: string): CatalogEntry | undefined {
    const [, plugin, bare] = name.match(/^([^:]+):(.+)$/) ?? [];
    if (!bare) return this.#byName.get(name);
    return this.entries.find(
      ({ source, name, file }) =>
        source === 'plugin' && name === bare && posix.join('/', file).includes(`/${plugin}/agents/`),
    );
  }

  /** The agents that can be started. */
  get usable(): AgentDefinition[] {
    return this.entries.filter(
      (entry): entry is AgentDefinition => this.find(entry.name) === entry && !('error' in entry || refusal(entry)),
    );
  }

  /** Throws `UsageError`. A broken agent never falls back to one that it overrides. */
  get(name: string): AgentDefinition {
    const entry = this.find(name);
    if (!entry) {
      const names = this.usable.slice(0, 50).map((agent) => agent.name);
      throw new UsageError(`There is no agent "${name}". Choose one of: ${names.join(', ')}.`);
    }
    const fault = 'error' in entry ? entry.error : refusal(entry);
    if ('error' in entry || fault) throw new UsageError(`The agent "${name}" in ${entry.file} cannot run. ${fault}`);
    if (this.shared.faults.length > 0) throw new UsageError(this.shared.faults.join('\n'));
    return entry;
  }
}

export async function loadCatalog(options: CatalogOptions): Promise<Catalog> {
  const configFolders = await findConfigFolders(options);
  const inFolders = (await Promise.all(configFolders.map(agentsIn))).flat();
  const entries = [
    ...inFolders.filter(({ source }) => source === 'managed'),
    ...agentsFromJson(options.settings.agents),
    ...inFolders.filter(({ source }) => source !== 'managed'),
    ...builtInAgents(),
  ];
  return new Catalog(entries, configFolders, await loadSharedHooks(configFolders), options.settings);
}

/** A list that was written for another product must not be taken to mean "no tools", or "all". */
export function refusal(agent: AgentDefinition): string | undefined {
  if (!agent.tools?.length || agent.tools.some((entry) => resolves(entry, agent))) return undefined;
  return `no-tools: none of its tools exists here (${agent.tools.join(', ')}). Name some of Read, Grep, Glob and Bash.`;
}

import { posix } from 'node:path';
import * as z from 'zod/v4';
import verifier from '../../../agents/adversarial-verifier.md';
import challenger from '../../../agents/challenger.md';
import explore from '../../../agents/explore.md';
import generalPurpose from '../../../agents/general-purpose.md';
import plan from '../../../agents/plan.md';
import testRunner from '../../../agents/test-runner.md';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { AgentSource } from '../public-types.ts';
import { type ConfigFolder, markdownFiles } from './config-folders.ts';
import { type AgentDefinition, parseAgent, parseAgentFile } from './definition.ts';

/** An agent that cannot be read. It keeps its name, so that nothing further down stands in for it. */
interface BrokenAgent {
  name: string;
  source: AgentSource;
  file: string;
  error: string;
}

export type CatalogEntry = AgentDefinition | BrokenAgent;

export function builtInAgents(): CatalogEntry[] {
  return [verifier, challenger, testRunner, explore, plan, generalPurpose]
    .map(parseAgentFile)
    .map((fields) => ({ ...fields, source: 'built-in', file: `agents/${fields.name.toLowerCase()}.md` }));
}

export async function agentsIn(configFolder: ConfigFolder): Promise<CatalogEntry[]> {
  const entries: CatalogEntry[] = [];
  for (const path of await markdownFiles(configFolder, 'agents')) entries.push(await readAgent(configFolder, path));
  // A page of notes does not take the name of an agent that lies beside it.
  const isNotes = (entry: CatalogEntry) => Number('error' in entry && entry.error.startsWith('no-frontmatter'));
  return entries.sort((a, b) => isNotes(a) - isNotes(b));
}

async function readAgent({ tree, source, label }: ConfigFolder, path: string): Promise<CatalogEntry> {
  const file = posix.join(label, path);
  let text: string | null = null;
  try {
    text = await tree.read(path);
    if (text === null) throw new Error('unreadable: it is a link that leads nowhere, or out of its folder.');
    return { ...parseAgentFile(text), source, file };
  } catch (error) {
    const name = text?.match(/^[ \t]*name[ \t]*:[ \t"']*([^"'#\r\n]+)/m)?.[1]?.trim();
    return { name: name || posix.parse(path).name, source, file, error: messageOf(error) };
  }
}

/** The `agents` setting, in the form of Claude Code's `--agents`. */
export function agentsFromJson(json = '{}'): CatalogEntry[] {
  const file = 'the agents setting';
  return Object.entries(parseJsonAgents(json)).map(([name, fields]) => {
    try {
      return { ...parseAgent({ ...fields, name }), source: 'json', file };
    } catch (error) {
      return { name, source: 'json', file, error: messageOf(error) };
    }
  });
}

function parseJsonAgents(json: string): Record<string, object> {
  try {
    return z.record(z.string(), z.looseObject({})).parse(JSON.parse(json));
  } catch {
    throw new UsageError('agents must be JSON, such as {"NAME": {"description": "...", "prompt": "..."}}.');
  }
}

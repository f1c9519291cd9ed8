/** What `agents` and `replay` print. */
import type { AgentListing, PlannedRerun, ReplayResult, Rerun } from '../index.ts';

export function describeAgents({ agents }: AgentListing): string {
  const paragraphs = agents.map((agent) => {
    if ('error' in agent) return `${agent.file}\n  cannot be read: ${agent.error}`;
    return [
      `${agent.name}  (${agent.source === 'built-in' ? agent.source : `${agent.source}: ${agent.file}`})`,
      `  model  ${agent.model ?? 'inherit'}`,
      `  tools  ${agent.effectiveTools.join(', ') || 'none'}`,
      ...agent.problems.map((problem) => `  note   ${problem}`),
    ].join('\n');
  });
  return paragraphs.join('\n\n');
}

export function describeRerun({ id, summary, files, command }: PlannedRerun): string {
  const lines = [id && `Finding ${id}: ${summary}`, files.length > 0 && `With ${files.join(', ')} added:`];
  return [...lines.filter(Boolean), `$ ${command}`].join('\n');
}

export function describeRerunOutcome({ fails, output }: Rerun): string {
  return `${output.trimEnd()}\n${fails ? 'It fails.' : 'It passes.'}`.trimStart();
}

export function describeReplay({ fails, reruns, unreplayed, kept = [] }: ReplayResult): string {
  const failing = reruns.filter((rerun) => rerun.fails).length;
  const ofOne = fails ? 'The counterexample still fails.' : 'The counterexample no longer fails.';
  const ofMany = fails
    ? `The counterexample still fails in ${failing} of ${reruns.length} reruns.`
    : `The counterexample no longer fails in any of ${reruns.length} reruns.`;
  return [
    ...kept.map(({ path, refused }) => (refused ? `Did not keep ${path}: ${refused}.` : `Kept ${path}.`)),
    ...unreplayed.map((id) => `Finding ${id} has no probe, so this shows nothing about it.`),
    reruns.length === 1 ? ofOne : ofMany,
  ].join('\n');
}

import { styleText } from 'node:util';
import { CommanderError } from 'commander';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { AnyResult } from '../../core/result/result.ts';
import { Secrets } from '../../core/secrets.ts';
import { inertLine } from '../../report/inert.ts';
import type { AgentListing, PlannedRerun, Progress, ReplayResult, Rerun } from '../index.ts';

export const EXIT = { passed: 0, refuted: 1, usage: 2, inconclusive: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

const PROGRESS_CHARACTERS = 160;

// `refuter ... | head` closes the pipe early, and the exit status must still be the gate's.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

export function hasColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && stream.hasColors();
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${text.trimEnd().split('\n').map(inertLine).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  // Still the same JSON, but no longer a workflow command when it lands in a job's log.
  process.stdout.write(`${JSON.stringify(value, null, 2).replaceAll('##[', '##\\u005b')}\n`);
}

export function showProgress({ source, text }: Progress): void {
  const seconds = `${(performance.now() / 1000).toFixed(1)} s`.padStart(8);
  const line = inertLine(`${seconds}  ${source}: ${text.replace(/\s+/g, ' ')}`.slice(0, PROGRESS_CHARACTERS));
  process.stderr.write(`${hasColor(process.stderr) ? styleText('dim', line, { validateStream: false }) : line}\n`);
}

export function exitStatusOf(result: AnyResult): ExitStatus {
  if (result.passed) return EXIT.passed;
  return 'verdict' in result && result.verdict === 'REFUTED' ? EXIT.refuted : EXIT.inconclusive;
}

export function reportFailure(error: unknown): ExitStatus {
  // Commander has already printed its help or its complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.usage;
  print(`refuter: ${new Secrets(process.env).redact(messageOf(error))}`, process.stderr);
  return error instanceof UsageError ? EXIT.usage : EXIT.inconclusive;
}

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

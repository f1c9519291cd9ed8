import { styleText } from 'node:util';
import { CommanderError } from 'commander';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { AnyResult } from '../../core/result/result.ts';
import { Secrets } from '../../core/secrets.ts';
import { inertLine } from '../../report/inert.ts';
import type { Progress } from '../index.ts';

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

import { Unfinished } from '../core/errors.ts';
import { withOptions } from '../core/settings/variables.ts';
import { shellWord, spaced } from '../core/shell.ts';
import { excerpt } from '../core/truncate.ts';
import type { CommandResult } from './checkout.ts';
import FUNCTIONS from './companions.sh?raw';
import { BASH, type Mount, type ProcessSpec } from './launcher.ts';

/** A server that starts inside a sandbox before its command, and ends with it. It needs a loopback of the sandbox's own. */
export interface Companion {
  /** Begins a sentence, as `The service "db"` does. */
  title: string;
  /** Bash, run at the repository's root. */
  command: string;
  /** The command waits until each of these takes a connection, and the server has printed `readyText`. */
  ports: number[];
  readyText?: string;
  /** After the command, it gets this signal and time to save its data. With none, it is killed. */
  stopSignal?: 'INT' | 'TERM';
  /** If it exits while it starts, the command runs without it. */
  optional?: boolean;
  /** Ends the message that says it did not start. */
  remedy?: string;
  /** For the whole sandbox, so the command has them too. */
  mounts?: Mount[];
  env?: Record<string, string>;
  /** These go after what the variables already hold. */
  options?: Record<string, string>;
  /** A folder to put first on PATH. */
  programs?: string;
}

/** How companions.sh ends, and what it prints first, when a server does not start. */
const NOT_STARTED = { exitCode: 125, report: /^Refuter: server (\d+) (.+)\n([\s\S]*)/ };
/** What a comment has room for. The command's own log has more. */
const LOG_CHARACTERS = 600;

/** The same process, with its companions around it. They start side by side. */
export function withCompanions(spec: ProcessSpec, companions: Companion[]): ProcessSpec {
  if (companions.length === 0) return spec;
  const call = (...words: (string | number)[]): string => words.map((word) => shellWord(String(word))).join(' ');
  const stops = companions.flatMap(({ stopSignal }, index) => (stopSignal ? call('stop', index, stopSignal) : []));
  const script = [
    FUNCTIONS,
    ...companions.map(({ command }, index) => call('start', index, command)),
    ...companions.map(({ optional, readyText = '', ports }, index) =>
      call('await', index, optional ? 'optional' : 'required', readyText, ...ports),
    ),
    ...(stops.length === 0 ? ['exec "$@"'] : ['"$@"; status=$?', ...stops, 'exit "$status"']),
  ];
  const PATH = [...companions.flatMap(({ programs }) => programs ?? []), spec.env.PATH].join(':');
  let { env } = spec;
  for (const companion of companions) env = withOptions({ ...env, ...companion.env }, companion.options);
  return {
    ...spec,
    // As an argument, the script would show its passwords in the machine's process list.
    argv: [...BASH, 'eval "unset REFUTER_START; $REFUTER_START"', 'refuter', ...spec.argv],
    env: { ...env, PATH, REFUTER_START: script.join('\n') },
    mounts: [...companions.flatMap(({ mounts = [] }) => mounts), ...spec.mounts],
  };
}

/** Throws `setup-failed`, with the end of its log, if a companion did not start. The command then never ran. */
export function requireStarted(companions: Companion[], { exitCode, stderr }: CommandResult): void {
  const [, index, how, log = ''] = (exitCode === NOT_STARTED.exitCode && stderr.match(NOT_STARTED.report)) || [];
  const failed = companions[Number(index)];
  if (!failed) return;
  throw notStarted(spaced(`${failed.title} did not start: it ${how}.`, failed.remedy), log);
}

export function notStarted(message: string, log: string): Unfinished {
  const ending = log.trim() ? `Its log: ${excerpt(log.trim(), LOG_CHARACTERS)}` : 'It printed nothing.';
  return new Unfinished('setup-failed', `${message} ${ending}`);
}

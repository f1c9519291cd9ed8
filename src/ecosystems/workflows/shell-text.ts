// Writes a job's commands as shell commands that carry their own folder and variables.
import { shellWord } from '../../core/shell.ts';
import { relativeTo } from '../repository/layout.ts';
import type { JobCommand } from './commands.ts';
import githubFiles from './github-files.sh?raw';

type Variables = Record<string, string>;

/** The variables that a value may name, since they are known only in the sandbox. */
const LATE_VARIABLE = /\$(GITHUB_WORKSPACE|RUNNER_TEMP|HOME|PATH)\b/g;
const GITHUB_FILES = '~/.workflow/files.sh';

/** Puts in place what a job that passes values through $GITHUB_ENV or $GITHUB_PATH needs. */
export const WRITE_GITHUB_FILES = `mkdir -p ~/.workflow && echo ${shellWord(githubFiles)} >${GITHUB_FILES}`;

/** Where a command is run from, and with what. */
export interface Surroundings {
  folder: string;
  /** The variables that the sandbox sets for it anyway. */
  present: Variables;
  /** Those that the job's preparation adds to each step's own. */
  prepared: Variables;
  /** Those that the settings give, which no workflow overrides. */
  granted: string[];
  /** Names the files that the job's steps pass values through, if they do. */
  filesName?: string;
}

/** Some commands of one step, as one command. It fails as the step would. */
export function shellTextOf(commands: JobCommand[], surroundings: Surroundings): string {
  const { folder, present, prepared, granted, filesName } = surroundings;
  const { step, kind } = commands[0] as JobCommand;
  const wanted = { ...step.env, ...prepared };
  const isOpen = (name: string): boolean => !granted.includes(name);
  const unwanted = Object.keys(present).filter((name) => isOpen(name) && !(name in wanted));
  const differing = Object.entries(wanted).filter(([name, value]) => isOpen(name) && present[name] !== value);
  const body = commands.flatMap(({ state, text, mayFail }, at) => [
    ...state.slice(commands[at - 1]?.state.length ?? 0),
    mayFail ? (isSimple(text) ? `(${text} || true)` : `{\n${text}\n} || true`) : text,
  ]);
  const lines = [
    body.some((text) => / \| /.test(text)) && (step.hasPipefail || kind === 'test') && 'set -o pipefail',
    step.folder !== folder && `cd ${shellWord(relativeTo(folder, step.folder))}`,
    unwanted.length > 0 && `unset ${unwanted.join(' ')}`,
    filesName && `. ${GITHUB_FILES} ${shellWord(filesName)}`,
    differing.length > 0 && `export ${differing.map(([name, value]) => `${name}=${quoted(value)}`).join(' ')}`,
    ...body,
  ].filter((line) => typeof line === 'string');
  if (!lines.every(isSimple)) return `(\nset -e\n${lines.join('\n')}\n)`;
  return lines.length > commands.length ? `(${lines.join(' && ')})` : lines.join(' && ');
}

function isSimple(text: string): boolean {
  return !/[\n;]| #|\|\|(?! true\)$)|&&|&$/.test(text);
}

function quoted(value: string): string {
  const parts = value.split(LATE_VARIABLE);
  return parts.map((part, at) => (at % 2 ? `"$${part}"` : part && shellWord(part))).join('') || "''";
}

/** What a command of a job finds in its environment: what GitHub's runner sets, and the job's own variables. */
export function variablesIn(home: string, root: string, own: Variables): Variables {
  const late: Variables = { GITHUB_WORKSPACE: root, RUNNER_TEMP: home, HOME: home };
  const filled = Object.entries(own).map(([name, value]) => [
    name,
    value.replace(LATE_VARIABLE, (all, key) => late[key] ?? all),
  ]);
  const files = ['ENV', 'PATH', 'OUTPUT', 'STEP_SUMMARY'].map((name) => [`GITHUB_${name}`, '/dev/null']);
  return {
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKFLOW: 'CI',
    RUNNER_OS: 'Linux',
    ...late,
    ...Object.fromEntries([...files, ...filled]),
  };
}

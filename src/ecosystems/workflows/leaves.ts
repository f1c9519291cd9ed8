// Follows a command through the scripts and targets that it calls, to the programs that do the work.
import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { shellWord, wordsOf } from '../../core/shell.ts';
import { ECOSYSTEMS, ecosystemsNamedIn, isInterpreter, isTestFile } from '../all.ts';
import type { Call, Invocation } from '../ci-commands.ts';
import type { Ecosystem } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { pathFrom, relativeTo } from '../repository/layout.ts';
import {
  generalKindOf,
  isPreparing,
  type Kind,
  kindByName,
  saysItPublishes,
  toolKindOf,
  withoutLead,
} from './kinds.ts';
import { type ShellStatement, statementsOf } from './statements.ts';

const TASK_RUNNER = /^(?:just|task|mage|(?:npx )?(?:gulp|grunt)|mise run|pixi run) +(?:-\S+ +)*([\w:.-]+)/;
const VERSION_OR_VERBOSE = /^\S+( -m \S+)? -[vV]$/;
const DEEPEST_CALL = 6;

/** A simple command that calls no script which can be read. */
export interface Leaf extends Invocation {
  kind: Kind;
  ecosystem?: Ecosystem;
  /** The command from its runner on, or else the name of the script that it is. */
  fromTool: string;
  /** The workflow itself has the command, and no script. */
  isDirect: boolean;
}

export interface Expansion {
  leaves: Leaf[];
  /** Shell conditions, for the repository's root: the files and scripts that it names are there. */
  needs: string[];
}

/** A path as a command in the folder writes it, from the repository's root. Null where only the shell can tell. */
export function resolved(folder: string, word: string): string | null {
  const [, fromRoot, path = ''] = /^(\$\{?GITHUB_WORKSPACE\}?\/?)?(.*)/s.exec(word.replace(/["']/g, '')) ?? [];
  const whole = pathFrom(fromRoot ? '' : folder, path);
  return /^[/~-]|[$`]/.test(path) || whole.startsWith('..') ? null : whole;
}

/** The folder that the shell is in after a simple command. */
export function folderAfter(folder: string, command: string): string {
  const target = /^(?:cd|pushd) +(\S+)/.exec(command)?.[1];
  return (target && resolved(folder, target)) ?? folder;
}

/** `callers` are the scripts that lead to the statement. */
export async function expand(
  { commands }: ShellStatement,
  start: string,
  files: CommitFiles,
  callers: string[] = [],
): Promise<Expansion> {
  const parts: Expansion[] = [];
  let folder = start;
  for (const command of commands) {
    parts.push(await expandCommand({ text: withoutLead(command), folder }, files, callers));
    folder = folderAfter(folder, command);
  }
  return joined(parts);
}

function joined(parts: Expansion[]): Expansion {
  return { leaves: parts.flatMap(({ leaves }) => leaves), needs: parts.flatMap(({ needs }) => needs) };
}

async function expandCommand(command: Invocation, files: CommitFiles, callers: string[]): Promise<Expansion> {
  const { text } = command;
  const isDirect = callers.length === 0;
  const leaf: Leaf = { ...command, kind: 'other', fromTool: text, isDirect, ecosystem: ecosystemsNamedIn(text)[0] };
  const needs = isDirect ? await needsOf(command, files) : [];
  const ofKind = (kind: Kind): Expansion => ({ leaves: [{ ...leaf, kind, ecosystem: undefined }], needs });
  const general = generalKindOf(text);
  if (general) return ofKind(general);

  const byTool = toolKindOf(text);
  const ofLanguages = await Promise.all(ECOSYSTEMS.map(({ ci }) => ci?.calls?.(command, files) ?? []));
  const calls = ofLanguages.find(({ length }) => length > 0) ?? (byTool ? [] : await generalCalls(command, files));
  const own: Leaf = { ...leaf, ...(byTool ?? (saysItPublishes(text) && { kind: 'publish' })) };
  const called = await Promise.all(calls.map((call) => expandCall(call, leaf, files, callers)));
  const whole = joined([{ leaves: calls.length === 0 ? [own] : [], needs }, ...called]);
  const asksVersion = VERSION_OR_VERBOSE.test(text) && !whole.leaves.some(({ kind }) => kind === 'test');
  return asksVersion ? ofKind('download') : whole;
}

async function expandCall(call: Call, caller: Leaf, files: CommitFiles, callers: string[]): Promise<Expansion> {
  const key = `${call.folder} ${call.subject ?? call.name}`;
  const isRead = call.script !== undefined && !callers.includes(key) && callers.length < DEEPEST_CALL;
  const parts: Expansion[] = [];
  let { folder } = call;
  for (const statement of isRead ? await statementsOf(call.script ?? '') : []) {
    parts.push(await expand(withoutOptionalDocker(statement), folder, files, [...callers, key]));
    if (statement.isState) folder = folderAfter(folder, statement.text);
  }
  const { leaves } = joined(parts);
  const needs = caller.isDirect && call.exists ? [call.exists] : [];

  // What the script is called speaks for the programs in it that are not known.
  const has = (...kinds: Kind[]): boolean => leaves.some(({ kind }) => kinds.includes(kind));
  const kind = kindByName(call.name);
  const whole = {
    ...caller,
    folder: call.folder,
    fromTool: call.subject ?? call.name,
    kind: kind ?? 'other',
    isDirect: false,
  };
  const onlyTests = has('test') && !has('other');
  if (!isRead || (kind === 'publish' && !onlyTests)) return { leaves: [whole], needs };
  if (has('test') || !kind) return { leaves, needs };
  if (kind === 'check') return { leaves: [whole], needs };
  return { leaves: has('other', 'build') ? [...leaves.filter((each) => each.kind !== 'other'), whole] : leaves, needs };
}

/** A script that starts its database only under a condition expects that CI has one already. */
function withoutOptionalDocker(statement: ShellStatement): ShellStatement {
  if (!/^(if|case) /.test(statement.text)) return statement;
  return { ...statement, commands: statement.commands.filter((command) => !/^docker\b(?!.*\bpush\b)/.test(command)) };
}

/** A file of the repository that the command runs, or a task of a runner whose files are not read. */
async function generalCalls({ text, folder }: Invocation, files: CommitFiles): Promise<Call[]> {
  const task = TASK_RUNNER.exec(text)?.[1];
  if (task) return [{ name: task, folder }];
  const words = wordsOf(text).filter((word) => !word.startsWith('-'));
  const run = words.filter((_, at) => at === 0 || isInterpreter(words[at - 1] ?? ''));
  const path = run.map((word) => resolved(folder, word)).find((each) => each && files.has(each));
  if (!path) return [];
  const script = await files.read(path);
  const isShell = /\.(ba)?sh$/.test(path) || /^#!.*\b(ba)?sh\b/.test(script);
  const stem = posix.parse(path).name;
  // The rest of a test file's name is its subject, unless it merely lies among the tests and prepares them.
  const isTest = !isShell && isTestFile(path) && (/[._](test|spec)$|^test_/.test(stem) || !isPreparing(stem));
  const name = isTest ? 'test' : `${/(^|\/)tests?\/[^/]+$/.test(path) ? 'test/' : ''}${stem}`;
  return [{ name, subject: path, folder, script: isShell ? script.replaceAll('\r\n', '\n') : undefined }];
}

async function needsOf(command: Invocation, files: CommitFiles): Promise<string[]> {
  const named = [command.folder, ...wordsOf(command.text).map((word) => resolved(command.folder, word) ?? '')];
  const present = named.filter((path) => path && files.paths.some((file) => isWithin(path, file)));
  const ofLanguages = await Promise.all(ECOSYSTEMS.map(({ ci }) => ci?.needs?.(command, files) ?? []));
  return [...present.map((path) => `test -e ${shellWord(relativeTo('', path))}`), ...ofLanguages.flat()];
}

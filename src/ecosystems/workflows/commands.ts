// A job as a list of commands, each with what it does and, if it cannot run in the sandbox, why.
import { wordsOf } from '../../core/shell.ts';
import { ecosystemsNamedIn } from '../all.ts';
import type { Host } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Job, SECRET_MARK, type Step, UNKNOWN } from './job.ts';
import { KINDS, type Kind, kindByName, withoutLead } from './kinds.ts';
import { type Expansion, expand, folderAfter, type Leaf } from './leaves.ts';
import { type ShellStatement, statementsOf } from './statements.ts';

const LEFT_OUT: Partial<Record<Kind, string>> = {
  publish: 'It deploys or publishes.',
  machine: 'It needs root, Docker or GitHub.',
  toolchain: 'It installs a toolchain, which is provided in another way.',
  check: 'It lints, audits or reports.',
};
const NEEDS_SECRET = 'It needs a secret.';
const ONLY_PRINTS = /^echo ([^|>]*|.*>> *"?\$\{?GITHUB_(OUTPUT|STEP_SUMMARY)\}?"?)$/;
const KEEPS_RUNNING = / --daemon(ize)?\b|\bpm2 start\b/;
const COMPARES = /^(git .*--(exit-code|quiet|porcelain)|(diff|cmp|grep|test) )/;
/** On GitHub's image, this is how a job makes its user and database. */
const AS_POSTGRES = /\bsudo (?:-i )?(?:-u |--user[= ])postgres (?:-i )?(?=psql|createdb|createuser)/g;
const SUDO_MYSQL = /\bsudo (?=(mysql|mysqladmin|mariadb) )/g;
/** A program that a step has downloaded goes to the home, since the system is read-only. */
const INSTALLS_PROGRAM = /(?<=^|&& )(?:sudo )?((?:mv|cp|install|tar) [^\n&|;]*?) \/usr(?:\/local)?\/bin/gm;
/** Jobs share one tree, so another may have made the folder. */
const MAKES_FOLDER = /(?<=^|&& )mkdir (?!-)/gm;
const WITH_SYSTEM_PACKAGES = /(?<=playwright\S* install.*) --with-deps/g;

export interface JobCommand extends Expansion {
  step: Step;
  /** As it runs in the sandbox. */
  text: string;
  /** The statements of its step that prepare the shell for it. */
  state: string[];
  /** Where it runs, after those. */
  folder: string;
  kind: Kind;
  isBackground: boolean;
  mayFail: boolean;
  /** It only downloads what a test command needs. */
  isWarmUp?: boolean;
  /** Why it never runs. */
  leftOut?: string;
  /** Why a test command runs only if no other tests its project. */
  doubt?: string;
}

/** `granted` are the variables that the settings give, so that a step does not lack them. */
export async function commandsOf(job: Job, files: CommitFiles, host: Host, granted: string[]): Promise<JobCommand[]> {
  const ofSteps = await Promise.all(job.steps.map((step) => commandsIn(step, files)));
  const commands = withComparisons(ofSteps.flatMap(withTestByName));
  const lacking = ({ step }: JobCommand): string[] => step.secrets.filter((name) => !granted.includes(name));
  // A secret that the tests have too is a setting of the application, and no key to anything that a step might ship.
  const ofTests = commands.filter(({ kind }) => kind === 'test').flatMap(lacking);
  const ownSecrets = JSON.stringify(job.services);

  const whyLeftOut = (command: JobCommand): string | undefined => {
    const { kind, text, step } = command;
    const hasTests = commands.some((other) => other.step === step && other.kind === 'test');
    const byName = ['other', 'download', 'file'].includes(kind) && !hasTests ? kindByName(step.name) : undefined;
    const byKind = LEFT_OUT[kind] ?? (byName && LEFT_OUT[byName]);
    if (byKind) return byKind;
    if (text.match(SECRET_MARK)?.some((mark) => !ownSecrets.includes(mark))) return NEEDS_SECRET;
    if (`${text} ${step.folder}`.includes(UNKNOWN)) return 'It needs a value that only a run on GitHub has.';
    if (kind === 'other' && lacking(command).some((name) => !ofTests.includes(name))) return NEEDS_SECRET;
    const action = providerOf(text, job, host);
    return action && `It needs a program from ${action}, which this machine lacks.`;
  };
  const doubtOf = (command: JobCommand): string | undefined => {
    if (command.mayFail || job.mayFail) return 'The workflow lets it fail.';
    const before = commands.slice(0, commands.indexOf(command));
    if (before.some((other) => whyLeftOut(other) === LEFT_OUT.publish)) return 'It tests what an earlier step deploys.';
    if (job.steps.some(({ action }) => action?.inputs.repository && /\/checkout@/.test(action.uses)))
      return 'Its job checks out another repository.';
    const lacksSecret = lacking(command).some((name) => !/^(GITHUB|GH|CODECOV|COVERALLS\w*|SONAR)_TOKEN$/.test(name));
    return lacksSecret && Object.keys(job.services).length === 0 ? NEEDS_SECRET : undefined;
  };
  return commands.map((command) => ({ ...command, leftOut: whyLeftOut(command), doubt: doubtOf(command) }));
}

async function commandsIn(step: Step, files: CommitFiles): Promise<JobCommand[]> {
  const commands: JobCommand[] = [];
  const state: string[] = [];
  let { folder } = step;
  for (const statement of step.script ? await statementsOf(forSandbox(step.script)) : []) {
    const { leaves, needs } = await expand(statement, folder, files);
    const isBackground = statement.isBackground || KEEPS_RUNNING.test(statement.text);
    const kind = kindOf(statement.text, leaves, isBackground);
    if (statement.isState && !LEFT_OUT[kind] && kind !== 'test') {
      if (!/^set \+e|refuter_(secret|unknown)_/.test(statement.text)) state.push(statement.text);
      folder = statement.text === 'popd' ? step.folder : folderAfter(folder, statement.text);
    } else if (kind !== 'nothing' || compares(leaves)) {
      const mayFail = step.mayFail || statement.mayFail;
      commands.push({
        step,
        state: [...state],
        folder,
        kind,
        needs,
        isBackground,
        mayFail,
        ...(await adapted(statement, leaves, folder, files)),
      });
    }
  }
  return commands;
}

/** A step's script as it must be in any language, with no root and in a tree that jobs share. */
function forSandbox(script: string): string {
  return script
    .replace(AS_POSTGRES, 'PGHOST=localhost PGUSER=postgres ')
    .replace(SUDO_MYSQL, '')
    .replace(INSTALLS_PROGRAM, 'mkdir -p ~/.local/bin && $1 ~/.local/bin')
    .replace(MAKES_FOLDER, 'mkdir -p ')
    .replace(WITH_SYSTEM_PACKAGES, '');
}

function kindOf(text: string, leaves: Leaf[], isBackground: boolean): Kind {
  const kind = KINDS.find((each) => leaves.some((leaf) => leaf.kind === each)) ?? 'nothing';
  if (ONLY_PRINTS.test(text)) return 'nothing';
  if (LEFT_OUT[kind]) return kind;
  if (isBackground) return 'other';
  if (leaves[0]?.kind === 'download' && text.includes(' | ')) return 'download';
  return kind === 'nothing' && /(?<![\d>])>(?!&)/.test(text) ? 'file' : kind;
}

/** The statement as its languages need it in the sandbox. */
async function adapted(
  statement: ShellStatement,
  leaves: Leaf[],
  folder: string,
  files: CommitFiles,
): Promise<Pick<JobCommand, 'text' | 'leaves'>> {
  let text = statement.text.includes('<<') ? statement.text : statement.text.replace(/ *\\\n\s*/g, ' ');
  const changes = new Map<string, string>();
  for (const command of statement.commands.map(withoutLead)) {
    let changed = command;
    for (const { ci } of ecosystemsNamedIn(command))
      changed = (await ci?.adapt?.({ text: changed, folder }, files)) ?? changed;
    if (changed === command) continue;
    text = text.replace(new RegExp(command.replace(/[^\w ]/g, '\\$&').replaceAll(' ', ' +')), () => changed);
    changes.set(command, changed);
  }
  return {
    text,
    leaves: leaves.map((leaf) => ({ ...leaf, text: (leaf.isDirect && changes.get(leaf.text)) || leaf.text })),
  };
}

/** Where none of a step's commands is known to test, its name may say that the last one does. */
function withTestByName(commands: JobCommand[]): JobCommand[] {
  const name = commands[0]?.step.name ?? '';
  const saysSo = /\btests?\b/i.test(name) && kindByName(name) === 'test';
  if (!saysSo || commands.some(({ leaves }) => leaves.some(({ kind }) => kind === 'test'))) return commands;
  const last = commands.findLast(({ kind, isBackground }) => kind === 'other' && !isBackground);
  const asTest = (leaf: Leaf): Leaf => (leaf.kind === 'other' ? { ...leaf, kind: 'test' } : leaf);
  return commands.map((each) => (each === last ? { ...each, kind: 'test', leaves: each.leaves.map(asTest) } : each));
}

/** A script of the project's own may only write its results. The commands that compare them are then its tests. */
function withComparisons(commands: JobCommand[]): JobCommand[] {
  return commands.flatMap((command, at): JobCommand[] => {
    const tests = commands.slice(0, at).findLast(({ kind }) => kind === 'test');
    const followsScript = tests?.leaves.every(({ kind, ecosystem }) => kind !== 'test' || !ecosystem);
    if (!followsScript || !compares(command.leaves)) return command.kind === 'nothing' ? [] : [command];
    return [{ ...command, kind: 'test', leaves: command.leaves.map((leaf) => ({ ...leaf, kind: 'test' })) }];
  });
}

function compares(leaves: Leaf[]): boolean {
  return (
    leaves.some(({ text, isDirect }) => isDirect && COMPARES.test(text)) &&
    leaves.every(({ kind }) => ['check', 'file', 'nothing'].includes(kind))
  );
}

/** The action that installs the command's program, if neither this machine nor a language's own preparation has it. */
function providerOf(command: string, { steps }: Job, host: Host): string | undefined {
  const [name = ''] = wordsOf(command);
  if (!/^[\w-]+$/.test(name) || host.hasProgram(name) || ecosystemsNamedIn(name).length > 0) return undefined;
  const provides = new RegExp(`\\b${name}\\b`);
  const actions = steps.flatMap(({ action }) => action ?? []);
  return actions.find(({ uses, inputs }) => provides.test(`${uses} ${inputs.tool}`))?.uses.replace(/@.*/, '');
}

import type { FileTree } from '../git/file-tree.ts';
import type { Provisions } from '../sandbox/checkout.ts';
import type { Environment, Settings } from '../settings/settings.ts';
import { ECOSYSTEMS, ecosystemsNamedIn } from './ecosystems/all.ts';
import { type Commands, type Ecosystem, inTurn, type Project } from './ecosystems/ecosystem.ts';
import { projectAt } from './project.ts';
import { isBuildOutput } from './stale-base.ts';

export interface PlanRequest {
  /** Base's files, from which the commands are detected. */
  tree: FileTree;
  /** Head's files, which only tell whether the change alters what there is to install, or how. */
  headTree?: FileTree;
  /** The ignored entries that the sides carry. Folders end in a slash. */
  ignored: string[];
  settings: Settings;
  env: Environment;
}

export interface SuitePlan {
  /** Null when none is known, or when the suite is switched off. */
  testCommand: string | null;
  provisions: Provisions;
  /** Ignored entries that look as if they were built from the workspace's source. */
  buildOutput: string[];
}

type Detected = Commands & { ecosystem: Ecosystem };

/** Works out how to set up and test the project. Runs nothing. */
export async function planSuite({ tree, headTree = tree, ignored, settings, env }: PlanRequest): Promise<SuitePlan> {
  // Without the sandbox a copy has another path, and installed dependencies would lead back to the workspace's code.
  const installed = settings.sandbox === 'none' ? [] : ignored;
  const source = { base: tree, head: headTree, installed, searchPath: env.PATH ?? '' };
  const detected = await detect(await projectAt(settings.workingDirectory, source));

  const tested = detected.find(({ test }) => test);
  const testCommand = choose(settings.testCommand, tested?.test);
  const named = ecosystemsNamedIn(testCommand ?? '');
  const setupCommand = choose(settings.setupCommand, setupOf(detected, named));
  const mayDiffer = settings.setupCommand === undefined && headTree !== tree;
  const onHead = mayDiffer
    ? setupOf(await detect(await projectAt(settings.workingDirectory, { ...source, base: headTree })), named)
    : setupCommand;

  const inUse = new Set([
    ...detected.map(({ ecosystem }) => ecosystem),
    ...named,
    ...ecosystemsNamedIn(setupCommand ?? ''),
  ]);
  return {
    testCommand,
    provisions: { ...provide([...inUse], env), setupCommand, headSetupCommand: afterBases(setupCommand, onHead) },
    buildOutput: ignored.filter(isBuildOutput),
  };
}

async function detect(project: Project): Promise<Detected[]> {
  const found: Detected[] = [];
  for (const ecosystem of ECOSYSTEMS) {
    const commands = await ecosystem.detect(project);
    if (commands) found.push({ ...commands, ecosystem });
  }
  return [...found.filter(({ guessed }) => !guessed), ...found.filter(({ guessed }) => guessed)];
}

function setupOf(detected: Detected[], named: Ecosystem[]): string | null {
  const needed =
    named.length > 0 ? detected.filter(({ ecosystem }) => named.includes(ecosystem)) : detected.slice(0, 1);
  return inTurn(...needed.map(({ setup }) => setup));
}

/**
 * A change to the package manager or its files may rightly fail base's setup. That still runs first, since it obtains
 * the programs of base's test command, but head's own decides.
 */
function afterBases(onBase: string | null, onHead: string | null): string | undefined {
  return onBase && onHead !== onBase ? `(${onBase}); ${onHead ?? 'true'}` : undefined;
}

function choose(given: string | undefined, detected: string | null | undefined): string | null {
  return given === 'none' ? null : (given ?? detected ?? null);
}

function provide(ecosystems: Ecosystem[], env: Environment): Pick<Provisions, 'env' | 'caches'> {
  const { HOME } = env;
  return {
    env(context) {
      const each = ecosystems.map((ecosystem) => ecosystem.env?.(context) ?? {});
      const PATH = each.flatMap((variables) => variables.PATH ?? []).join(':');
      return Object.assign({}, ...each, PATH && { PATH });
    },
    caches: HOME ? ecosystems.flatMap((ecosystem) => ecosystem.caches?.({ ...env, HOME }) ?? []) : [],
  };
}

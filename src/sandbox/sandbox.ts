import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { explainFullDisk, isWithin } from '../core/paths.ts';
import type { Secrets } from '../core/secrets.ts';
import { LIMITS } from '../core/settings/limits.ts';
import { sharedLoopbackSetting } from '../core/settings/services.ts';
import type { Environment, Settings } from '../core/settings/settings.ts';
import { grantedVariables, withOptions } from '../core/settings/variables.ts';
import type { Repository } from '../git/repository.ts';
import type { Checkout, CommandOptions, CommandResult, ProjectEnvironment } from './checkout.ts';
import { CommandQueue } from './command-queue.ts';
import { type Companion, requireStarted, withCompanions } from './companions.ts';
import { allFinished } from './folders.ts';
import { type BrowserCache, findBrowserCaches } from './home.ts';
import { jobVariables, networkAccess } from './job-environment.ts';
import { BASH, type Launcher, type Mount, type OverlayMethod, type ProcessSpec, shownReadOnly } from './launcher.ts';
import { type JobRegistries, jobRegistries } from './network/job-registries.ts';
import { unconfined } from './process-group.ts';
import { findOverlayMethod, testedBubblewrap } from './self-test.ts';
import { serviceCompanions } from './services/companions.ts';
import { FreshData } from './services/data.ts';
import { supervise } from './supervise.ts';
import { findToolchains, type InstalledToolchain } from './toolchains.ts';
import { hostPath, type View } from './view.ts';

interface SandboxOptions {
  repository: Repository;
  scratch: string;
  settings: Settings;
  env: Environment;
  toolchains: InstalledToolchain[];
  secrets: Secrets;
  signal: AbortSignal;
}

type Purpose = 'setup' | 'test' | 'other';

// The watchdog counts processes ten times a second. This backstop counts threads too, and root is exempt from it.
const BACKSTOP = `ulimit -u ${8 * LIMITS.processes} 2>/dev/null;`;

const COPIES_ARE_SLOWER = 'so each run of the tests or a probe gets a full copy of its side, which is slower';
const CANNOT_MOUNT = `This machine cannot mount an overlay, ${COPIES_ARE_SLOWER}. \
Overlays need Linux 5.11, and either bubblewrap 0.11 or a working "unshare -Urm".`;
const NOT_CONFINED = `There are no overlays under "sandbox: none", ${COPIES_ARE_SLOWER}.`;

/** Decides what each command may see, and runs it. */
export class Sandbox {
  readonly options: SandboxOptions;
  readonly projectEnvironment: ProjectEnvironment;
  readonly browserCaches: BrowserCache[];
  readonly registries: JobRegistries;
  readonly freshData = new FreshData(this);
  readonly #launcher: Launcher;
  readonly #toolchainEnv: Record<string, string>;
  readonly #testQueue = new CommandQueue();
  #overlayMethod?: Promise<OverlayMethod | null>;

  private constructor(
    options: SandboxOptions,
    project: ProjectEnvironment,
    launcher: Launcher,
    toolchainEnv: Record<string, string>,
  ) {
    this.options = options;
    this.projectEnvironment = project;
    this.browserCaches = findBrowserCaches(options.env);
    this.registries = jobRegistries(options.toolchains, options.env, options.repository.root);
    this.#launcher = launcher;
    this.#toolchainEnv = toolchainEnv;
  }

  /**
   * Throws `no-sandbox` unless a command really runs. Nothing ever falls back to running unconfined.
   * `project` may be a promise, so that the self-test can run while the projects are planned.
   */
  static async open(
    options: SandboxOptions,
    project: ProjectEnvironment | Promise<ProjectEnvironment>,
  ): Promise<Sandbox> {
    const { env, scratch, repository, settings } = options;
    const toolchains = findToolchains(env, options.toolchains);
    const launcher =
      settings.sandbox === 'none' ? unconfined : testedBubblewrap(env, scratch, toolchains.paths, repository.root);
    const [environment, tested] = await allFinished([project, launcher]).catch(explainFullDisk);
    return new Sandbox(options, environment, tested, toolchains.env);
  }

  get confined(): boolean {
    return this.#launcher.confined;
  }

  /** Where tests share the machine's network, setup does too: the relay would keep nothing from the change's code. */
  get hasOwnNetwork(): boolean {
    return !sharedLoopbackSetting(this.options.settings);
  }

  /** Null where overlays do not work. The first caller's `say` then gets a warning. */
  overlayMethod(say?: (text: string) => void): Promise<OverlayMethod | null> {
    this.#overlayMethod ??= findOverlayMethod(this.#launcher, this.options.scratch).then((method) => {
      if (!method) say?.(this.confined ? CANNOT_MOUNT : NOT_CONFINED);
      return method;
    });
    return this.#overlayMethod;
  }

  checkout(view: View): Checkout {
    return {
      root: view.tree.inside,
      run: (command, options = {}) =>
        options.asTest ? this.#runTest(view, command, options) : this.#run(view, command, 'other', options),
      start: (argv, options = {}) => this.#startServer(view, argv, options),
      hostPath: (path) => hostPath(view, path),
    };
  }

  /** Each command gets an empty home of its own, inside `parent`. */
  checkoutWithBlankHomes(tree: Mount, parent: string): Checkout {
    const fresh = (): Checkout => {
      const home = mkdtempSync(join(parent, 'home-'));
      return this.checkout({ tree, home: { host: home, inside: home, writable: true } });
    };
    return {
      ...fresh(),
      run: async (command, options) => fresh().run(command, options),
      start: (argv, options) => fresh().start(argv, options),
    };
  }

  runSetup(view: View, command: string, options: CommandOptions, companions: Companion[] = []): Promise<CommandResult> {
    return this.#run(view, command, 'setup', options, companions);
  }

  #runTest(view: View, command: string, options: CommandOptions): Promise<CommandResult> {
    return this.#testQueue.take(!this.hasOwnNetwork || Boolean(options.alone), this.#signalFor(options), async () => {
      await this.#reset(view, options);
      return this.#run(view, command, 'test', options);
    });
  }

  async #reset(view: View, { signal }: CommandOptions): Promise<void> {
    const { resetCommand, workingDirectory } = this.options.settings;
    if (!resetCommand) return;
    const { exitCode } = await this.#run(view, resetCommand, 'test', { signal, cwd: workingDirectory });
    if (exitCode === 0) return;
    const remedy = 'Check that its service is up, that network is host, and that test-env names what it needs.';
    throw new Unfinished('setup-failed', `reset-command ended with status ${exitCode}. ${remedy}`);
  }

  async #run(
    view: View,
    command: string,
    purpose: Purpose,
    options: CommandOptions,
    others: Companion[] = [],
  ): Promise<CommandResult> {
    const services = purpose !== 'other' || options.withServices ? view.services : undefined;
    const companions = [...others, ...(services ? serviceCompanions(services, { ...options, purpose }) : [])];
    const argv = [...BASH, this.confined ? `${BACKSTOP} ${command}` : command];
    const start = () => this.#launcher.launch(withCompanions(this.#describe(view, argv, purpose, options), companions));
    const signal = this.#signalFor(options);
    const result = await supervise(start, { ...options, signal }, this.options.secrets).catch(explainFullDisk);
    requireStarted(companions, result);
    return result;
  }

  #signalFor({ signal }: CommandOptions): AbortSignal {
    return AbortSignal.any([this.options.signal, ...(signal ? [signal] : [])]);
  }

  #startServer(view: View, argv: string[], options: CommandOptions): ChildProcessWithoutNullStreams {
    const { child, kill } = this.#launcher.launch(this.#describe(view, argv, 'other', options));
    const { signal } = this.options;
    signal.addEventListener('abort', kill);
    child.once('close', () => signal.removeEventListener('abort', kill));
    return child;
  }

  #describe(view: View, argv: string[], purpose: Purpose, options: CommandOptions): ProcessSpec {
    const { settings, env: host, toolchains } = this.options;
    const network = purpose !== 'other' && settings.network === 'host';
    const access = network || purpose === 'setup' ? networkAccess(host, toolchains) : { env: {}, mounts: [] };
    // Given no variable of the job, this keeps only the entries that hold their own value.
    const plainValues = options.withServices && grantedVariables(settings.testEnv, {});
    // The `cd` runs inside the sandbox, where a missing folder fails only the command, and a link cannot lead out.
    const enter = options.cwd ? [...BASH, 'cd -- "$0" && exec "$@"', `./${options.cwd}`] : [];
    return {
      argv: [...enter, ...argv],
      cwd: view.tree.inside,
      network,
      user: view.user,
      mounts: [...access.mounts, ...this.#mounts(view)],
      env: { ...access.env, ...this.#variables(view, purpose), ...plainValues, ...options.env },
    };
  }

  #variables(
    { tree, home: { inside: home }, homeVariables = {}, blankVariables = [] }: View,
    purpose: Purpose,
  ): Record<string, string> {
    const { settings, env: host } = this.options;
    const isSetup = purpose === 'setup';
    const granted = { setup: settings.setupEnv, test: settings.testEnv, other: [] }[purpose];
    const passedOn = granted.filter((entry) => !this.registries.replacedVariables.includes(entry));
    const project = this.projectEnvironment.env({ home, root: tree.inside, isSetup });
    const variables: Record<string, string> = {
      ...Object.fromEntries(blankVariables.map((name) => [name, ''])),
      CI: 'true',
      LANG: 'C.UTF-8',
      HOME: home,
      TMPDIR: this.confined ? '/tmp' : home,
      // Some suites test their own colours, and would fail under NO_COLOR.
      ...(purpose !== 'test' && { NO_COLOR: '1' }),
      ...jobVariables(host, this.options.toolchains, { isSetup }),
      ...this.#toolchainEnv,
      ...Object.fromEntries(Object.entries(homeVariables).map(([name, path]) => [name, join(home, path)])),
      ...project,
      PATH: [project.PATH, this.#toolchainEnv.PATH].filter(Boolean).join(':'),
      ...grantedVariables(passedOn, host),
    };
    return withOptions(variables, this.projectEnvironment.options?.({ home }));
  }

  #mounts({ tree, home, sharedFolder, userDatabase }: View): Mount[] {
    const borrowed = [
      ...this.options.repository.store.objectFolders,
      ...this.projectEnvironment.caches.map(({ host }) => host),
      ...this.browserCaches.flatMap(({ browsers }) => browsers),
    ];
    return [
      ...borrowed.filter((path) => existsSync(path) && !isWithin(tree.inside, path)).map(shownReadOnly),
      ...(userDatabase ? [userDatabase] : []),
      ...(sharedFolder ? [{ host: sharedFolder, inside: sharedFolder, writable: true }] : []),
      // Last, so that no mount point lies beneath a folder that the change controls.
      home,
      tree,
    ];
  }
}

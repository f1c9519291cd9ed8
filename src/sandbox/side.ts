import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { explainFullDisk } from '../core/paths.ts';
import { checkOut } from '../git/check-out.ts';
import type { Checkout, CommandResult, Layer, LayerOptions, SetupFailure, Side, SideContents } from './checkout.ts';
import { allFinished, copyIgnored } from './folders.ts';
import { seedBrowsers, seedCaches, seedManagers } from './home.ts';
import type { Mount } from './launcher.ts';
import { createLayer, type SideFolders } from './layer.ts';
import { requireFreePaths } from './new-files.ts';
import type { Sandbox } from './sandbox.ts';
import type { View } from './view.ts';

interface SideOptions extends SideContents {
  name: Side['name'];
  commit: string;
  sandbox: Sandbox;
  /** The output folder, for the logs of setup. */
  out: string;
  onProgress?: (text: string) => void;
}

export class SandboxedSide implements Side {
  readonly name: Side['name'];
  readonly commit: string;
  readonly #options: SideOptions;
  #checkedOut?: Promise<SideFolders>;
  #setUp?: Promise<SetupFailure[]>;
  #setUpAgain?: Promise<SetupFailure[]>;
  #readOnly?: Checkout;
  #copyForHooks?: Promise<Mount>;

  constructor(options: SideOptions) {
    this.name = options.name;
    this.commit = options.commit;
    this.#options = options;
  }

  setUp(): Promise<SetupFailure[]> {
    this.#setUp ??= this.#checkOut().then(({ view }) => runSetup(view, this.#options));
    return this.#setUp;
  }

  setUpAgain(): Promise<SetupFailure[]> {
    this.#setUpAgain ??= checkOutSide(this.#options)
      .catch(explainFullDisk)
      .then(({ view }) => runSetup(view, this.#options, `${this.name}-again`));
    return this.#setUpAgain;
  }

  async missingContent(): Promise<string[]> {
    return (await this.#checkOut()).missingContent;
  }

  async readOnly({ blankHome = false } = {}): Promise<Checkout> {
    const { sandbox } = this.#options;
    const { folder, view, overlayMethod: method } = await this.#frozen();
    const tree = { ...view.tree, writable: false };
    if (blankHome && !sandbox.confined) {
      // Nothing can keep a hook or a server from writing, so they get a copy that no test or probe runs in.
      this.#copyForHooks ??= this.layer().then(({ root }) => ({ host: root, inside: root, writable: true }));
      return sandbox.checkoutWithBlankHomes(await this.#copyForHooks, folder);
    }
    if (blankHome || !sandbox.confined) return sandbox.checkoutWithBlankHomes(tree, folder);

    if (!this.#readOnly) {
      // Copying the home for each of an agent's many short commands would take too long.
      const home: Mount = method
        ? { ...view.home, overlay: { method, folder: mkdtempSync(join(folder, 'empty-')), temporary: true } }
        : { ...view.home, writable: false };
      this.#readOnly = sandbox.checkout({ ...view, tree, home });
    }
    return this.#readOnly;
  }

  async layer(options: LayerOptions = {}): Promise<Layer> {
    const frozen = await this.#frozen();
    await requireFreePaths(frozen.view.tree.host, options.files ?? []);
    return createLayer(this.#options.sandbox, frozen, options).catch(explainFullDisk);
  }

  redact<Data>(data: Data): Data {
    return this.#options.sandbox.options.secrets.redactData(data);
  }

  /** Waits until nothing is still writing its tree, so that the tree can be removed. */
  async settle(): Promise<void> {
    await Promise.allSettled([this.#checkedOut, this.#setUp, this.#setUpAgain, this.#copyForHooks]);
  }

  async #frozen(): Promise<SideFolders> {
    await this.setUp();
    return this.#checkOut();
  }

  #checkOut(): Promise<SideFolders> {
    this.#checkedOut ??= checkOutSide(this.#options).catch(explainFullDisk);
    return this.#checkedOut;
  }
}

async function checkOutSide({ name, commit, sandbox, borrowed, onProgress }: SideOptions): Promise<SideFolders> {
  const { scratch, repository, toolchains, env, signal } = sandbox.options;
  signal.throwIfAborted();
  // Synchronous, so that git has started before the first request to the model keeps the event loop busy.
  const folder = mkdtempSync(join(scratch, `${name}-`));
  const [tree, home] = [join(folder, 'tree'), join(folder, 'home')];
  mkdirSync(tree);
  mkdirSync(home);
  const paths = repository.tree(commit).list();
  const [missingContent, overlayMethod, browsers, managers] = await allFinished([
    // The copy comes first: after the checkout, it would follow links that the change had added.
    copyIgnored(repository.root, borrowed, tree).then(() => checkOut(repository, commit, tree)),
    sandbox.overlayMethod(onProgress),
    seedBrowsers(sandbox.browserCaches, home),
    paths.then((all) => seedManagers(toolchains, all, env, home)),
    seedCaches(sandbox.projectEnvironment.caches, home, sandbox.confined),
  ]);
  const view = {
    // Installed dependencies hold absolute paths, so every side appears where the workspace is.
    tree: { host: tree, inside: sandbox.confined ? repository.root : tree, writable: true },
    home: { host: home, inside: home, writable: true },
    homeVariables: { ...browsers, ...managers },
  };
  return { commit, folder, view, overlayMethod, missingContent };
}

async function runSetup(view: View, options: SideOptions, logName: string = options.name): Promise<SetupFailure[]> {
  const { name, sandbox, setup, out, onProgress } = options;
  const failures: SetupFailure[] = [];
  const failedProjects = new Set<string>();
  for (const [index, step] of setup.entries()) {
    if (step.projects.length > 0 && step.projects.every((project) => failedProjects.has(project))) continue;
    onProgress?.(`Setting up ${name}: ${step.command}`);
    const log = join(out, `logs/setup-${logName}${index === 0 ? '' : `-${index + 1}`}.log`);
    const attempt = (): Promise<CommandResult> => sandbox.runSetup(view, step.command, { cwd: step.cwd, logFile: log });
    const first = await attempt();
    const result = first.exitCode && !first.stopped && !step.optional ? await attempt() : first;
    if (result.exitCode === 0) continue;
    failures.push({ step, result, log });
    if (!step.optional) for (const project of step.projects) failedProjects.add(project);
  }
  return failures;
}

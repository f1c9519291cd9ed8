import { mkdirSync, mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { explainFullDisk } from '../core/paths.ts';
import { checkOut } from '../git/check-out.ts';
import type { Checkout, Layer, LayerOptions, SetupFailure, Side } from './checkout.ts';
import { allFinished, copyIgnored } from './folders.ts';
import { seedBrowsers, seedCaches, seedManagers, userDatabaseWith } from './home.ts';
import type { Mount } from './launcher.ts';
import { createLayer, type SideFolders } from './layer.ts';
import { seedRegistries } from './network/job-registries.ts';
import { requireFreePaths } from './new-files.ts';
import { runSetup, type SetupOptions } from './run-setup.ts';
import { NOBODY } from './services/companions.ts';
import type { View } from './view.ts';

interface SideOptions extends SetupOptions {
  commit: string;
}

export interface SandboxedSide extends Side {
  /** Waits until nothing is still writing its tree, so that the tree can be removed. */
  settle(): Promise<unknown>;
}

export function createSide(options: SideOptions): SandboxedSide {
  const { name, commit, sandbox, services = [] } = options;
  const started: Promise<unknown>[] = [];

  /** Work that begins on first use. */
  function once<Value>(work: () => Promise<Value>): () => Promise<Value> {
    let result: Promise<Value> | undefined;
    return () => {
      if (!result) {
        result = work();
        started.push(result);
      }
      return result;
    };
  }

  const checkOutAnew = () => checkOutSide(options).catch(explainFullDisk);
  const checkedOut = once(checkOutAnew);
  const finished = once(async () => {
    const setup = await runSetup(await checkedOut(), checkOutAnew, options, name);
    await tryOwnServices(setup.folders, setup.failures, options);
    return setup;
  });
  const frozen = async () => (await finished()).folders;
  const readOnlyCheckout = once(async () => sandbox.checkout(readOnlyView(await frozen())));
  const copyForHooks = once(layer);

  async function layer(contents: LayerOptions = {}): Promise<Layer> {
    const folders = await frozen();
    await requireFreePaths(folders.view.tree.host, contents.files ?? []);
    return createLayer(sandbox, folders, contents).catch(explainFullDisk);
  }

  async function readOnly({ blankHome = false } = {}): Promise<Checkout> {
    if (sandbox.confined && !blankHome) return readOnlyCheckout();
    const { folder, view } = await frozen();
    if (sandbox.confined || !blankHome)
      return sandbox.checkoutWithBlankHomes({ ...view.tree, writable: false }, folder);
    // Nothing can keep a hook or a server from writing, so they get a copy that no test or probe runs in.
    const { root } = await copyForHooks();
    return sandbox.checkoutWithBlankHomes({ host: root, inside: root, writable: true }, folder);
  }

  return {
    name,
    commit,
    setUp: async () => (await finished()).failures,
    setUpAgain: once(
      async () => (await runSetup(await checkOutAnew(), checkOutAnew, options, `${name}-again`)).failures,
    ),
    refusal: async () => (await finished()).refusal,
    serviceNotices: () => sandbox.freshData.notices(services),
    missingContent: async () => (await checkedOut()).missingContent,
    readOnly,
    layer,
    redact: (data) => sandbox.options.secrets.redactData(data),
    settle: () => Promise.allSettled(started),
  };
}

/** Copying the home for each of an agent's many short commands would take too long. */
function readOnlyView({ folder, view, overlayMethod: method }: SideFolders): View {
  const home: Mount = method
    ? { ...view.home, overlay: { method, folder: mkdtempSync(join(folder, 'empty-')), temporary: true } }
    : { ...view.home, writable: false };
  return { ...view, tree: { ...view.tree, writable: false }, home };
}

async function checkOutSide({
  name,
  commit,
  sandbox,
  borrowed,
  builds,
  services: planned = [],
  onProgress,
}: SideOptions): Promise<SideFolders> {
  const { scratch, repository, toolchains, env, signal } = sandbox.options;
  signal.throwIfAborted();
  // Synchronous, so that git has started before the first request to the model keeps the event loop busy.
  const folder = mkdtempSync(join(scratch, `${name}-`));
  const [tree, home] = [join(folder, 'tree'), join(folder, 'home')];
  mkdirSync(tree);
  mkdirSync(home);
  const paths = repository.tree(commit).list();
  const [missingContent, overlayMethod, browsers, managers, services, blankVariables] = await allFinished([
    // The copy comes first: after the checkout, it would follow links that the change had added.
    copyIgnored(repository.root, borrowed, tree, builds).then(() => checkOut(repository, commit, tree)),
    sandbox.overlayMethod(onProgress),
    seedBrowsers(sandbox.browserCaches, home),
    paths.then((all) => seedManagers(toolchains, all, env, home)),
    planned.length > 0 ? sandbox.freshData.copyTo(folder, planned) : undefined,
    seedRegistries(sandbox.registries, repository.tree(commit), home),
    seedCaches(sandbox.projectEnvironment.caches, home, sandbox.confined),
  ]);
  const user = services?.list.length && process.getuid?.() === 0 ? NOBODY : undefined;
  const view = {
    // Installed dependencies hold absolute paths, so every side appears where the workspace is.
    tree: { host: tree, inside: sandbox.confined ? repository.root : tree, writable: true },
    home: { host: home, inside: home, writable: true },
    homeVariables: { ...browsers, ...managers },
    blankVariables,
    services,
    user,
    userDatabase: await userDatabaseWith(home, user ?? process.getuid?.(), join(folder, 'passwd')),
  };
  return { commit, folder, view, overlayMethod, missingContent };
}

/**
 * During setup, a command of the team's may fail for want of its dependencies. Afterwards it must start, even if a step
 * failed, since that step may have needed it.
 */
async function tryOwnServices(
  folders: SideFolders,
  [failure]: SetupFailure[],
  { name, sandbox, services = [], out }: SideOptions,
): Promise<void> {
  if (!services.some((service) => 'command' in service)) return;
  const layer = await createLayer(sandbox, folders, {});
  try {
    await layer.run('true', { asTest: true, logFile: join(out, `logs/services-${name}.log`) });
  } catch (error) {
    if (!failure || !(error instanceof Unfinished)) throw error;
    throw new Unfinished(
      error.reason,
      `Setup fails on ${name}, as logs/${basename(failure.log)} shows. ${error.message}`,
    );
  } finally {
    await layer.dispose();
  }
}

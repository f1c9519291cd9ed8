import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Layer, LayerOptions } from './checkout.ts';
import { applyEdits } from './edits.ts';
import { allFinished, copyFolder, discardFolder, removeFolder } from './folders.ts';
import type { Mount, OverlayMethod } from './launcher.ts';
import { addFiles } from './new-files.ts';
import type { Sandbox } from './sandbox.ts';
import type { View } from './view.ts';

/** A side's tree and home. After setup, nothing writes to them again. */
export interface SideFolders {
  commit: string;
  /** Where its layers are kept. */
  folder: string;
  view: View;
  /** Null where overlays do not work. */
  overlayMethod: OverlayMethod | null;
  missingContent: string[];
}

/** A writable checkout over a frozen side. With `copyTree`, only the home may be an overlay. */
export async function createLayer(
  sandbox: Sandbox,
  { commit, folder, view, overlayMethod }: SideFolders,
  { edits = [], files = [], copyTree }: LayerOptions,
): Promise<Layer> {
  const own = await mkdtemp(join(folder, 'layer-'));
  const sharedFolder = join(own, 'shared');
  const writable = async (frozen: Mount, name: string, method: OverlayMethod | null): Promise<Mount> => {
    const target = join(own, name);
    if (method) {
      await Promise.all(['upper', 'work'].map((part) => mkdir(join(target, part), { recursive: true })));
      return { ...frozen, overlay: { method, folder: target } };
    }
    await copyFolder(frozen.host, target);
    return { host: target, inside: sandbox.confined ? frozen.inside : target, writable: true };
  };

  try {
    const [tree, home] = await allFinished([
      writable(view.tree, 'tree', copyTree ? null : overlayMethod),
      writable(view.home, 'home', overlayMethod),
      mkdir(sharedFolder),
    ]);
    const checkout = sandbox.checkout({ ...view, tree, home, sharedFolder });
    await addFiles(checkout, files);
    await applyEdits(checkout, sandbox.options.repository, commit, edits);
    // An overlay's folders cannot be mounted twice at once.
    const inTurn = pLimit(1);
    return {
      ...checkout,
      sharedFolder,
      run: (command, options) => inTurn(() => checkout.run(command, options)),
      dispose: () => discardFolder(own),
    };
  } catch (error) {
    await removeFolder(own);
    throw error;
  }
}

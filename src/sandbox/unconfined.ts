import type { Launcher } from './launcher.ts';
import { killQuietly, spawnGroup } from './process-group.ts';

/** How long the relays get to deliver the last output, when a child that the command left behind holds them open. */
const GRACE_MS = 500;

/** `sandbox: none`. A command still gets only its own environment, and its process group ends with it. */
export const unconfined: Launcher = {
  confined: false,
  launch({ argv, env, cwd }) {
    const child = spawnGroup(argv, { env, cwd });
    const kill = (): void => {
      if (child.pid) killQuietly(-child.pid);
    };
    child.once('exit', () => {
      const timer = setTimeout(kill, GRACE_MS);
      child.once('close', () => {
        clearTimeout(timer);
        kill();
      });
    });
    return { child, kill, processFolder: () => null, began: () => true };
  },
};

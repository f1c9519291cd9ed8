import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../core/paths.ts';
import type { Environment, GivenSettings } from '../core/settings/settings.ts';
import { orNothing } from '../sandbox/toolchains.ts';
import type { Caller } from '../verify/run/caller.ts';

/** Enough for `path: go/src/HOST/OWNER/NAME`. */
const DEEPEST_CHECKOUT = 5;

/**
 * actions/checkout may put the repository in any folder of the workspace. A workflow gives its paths from the workspace,
 * and Refuter's are from the repository's root, so those that lead through the checkout lose that part.
 */
export function locateCheckout(env: Environment, inputs: GivenSettings): Pick<Caller, 'cwd' | 'given'> {
  const workspace = resolve(env.GITHUB_WORKSPACE || '.');
  const folder = resolve(workspace, inputs.workingDirectory?.trim() ?? '');
  const cwd = checkoutAround(folder, workspace) ?? onlyCheckout(workspace, env.GITHUB_REPOSITORY) ?? workspace;
  const given = { ...inputs };
  if (given.workingDirectory && isWithin(cwd, folder)) {
    // A path that only says where the checkout is leaves the project's folder to the settings file.
    given.workingDirectory = relative(cwd, folder) || (cwd === workspace ? '.' : undefined);
  }
  if (typeof given.headReports === 'string' && cwd !== workspace) {
    const prefixes = [`${cwd}/`, `${relative(workspace, cwd)}/`, `./${relative(workspace, cwd)}/`];
    given.headReports = given.headReports.replace(/[^\s,]+/g, (glob) =>
      glob.slice(prefixes.find((prefix) => glob.startsWith(prefix))?.length),
    );
  }
  return { cwd, given };
}

function checkoutAround(start: string, workspace: string): string | undefined {
  for (let folder = start; folder !== workspace && isWithin(workspace, folder); folder = dirname(folder)) {
    // A submodule has a file there. And a change could make the folder a link to any other clone.
    const isClone = existsSync(join(folder, '.git/config'));
    if (isClone && realpathSync(folder) === join(realpathSync(workspace), relative(workspace, folder))) return folder;
  }
  return existsSync(join(workspace, '.git')) ? workspace : undefined;
}

/** The one clone in the workspace, or the one clone of the job's own repository among several. */
function onlyCheckout(workspace: string, repository = ''): string | undefined {
  const all = clonesIn(workspace, DEEPEST_CHECKOUT);
  const isOwn = (folder: string): boolean =>
    readFileSync(join(folder, '.git/config'), 'utf8')
      .split('\n')
      .some((line) =>
        line
          .replace(/\.git$/, '')
          .replaceAll(':', '/')
          .endsWith(`/${repository}`),
      );
  const [only, another] = all.length > 1 ? all.filter(isOwn) : all;
  return another ? undefined : only;
}

function clonesIn(folder: string, depth: number): string[] {
  if (existsSync(join(folder, '.git/config'))) return [folder];
  const entries = depth > 0 ? orNothing(() => readdirSync(folder, { withFileTypes: true })) : [];
  return entries.flatMap((entry) => (entry.isDirectory() ? clonesIn(join(folder, entry.name), depth - 1) : []));
}

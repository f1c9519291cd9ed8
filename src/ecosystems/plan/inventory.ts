import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { ECOSYSTEMS, ecosystemsNamedIn, holdsTests } from '../all.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { folderOf, upFrom } from '../repository/layout.ts';
import type { Draft } from './drafts.ts';
import type { GraphPackage } from './graph.ts';

interface InventoryRequest {
  side: 'base' | 'head';
  files: CommitFiles;
  packages: GraphPackage[];
  changed: ChangedFile[];
  settings: Pick<Settings, 'projects' | 'workingDirectory'>;
}

/** The test files of each running project on one side, by the project's name. */
export async function inventories(drafts: Draft[], request: InventoryRequest): Promise<Map<string, string[]>> {
  const { side, files, packages, changed, settings } = request;
  const isOnSide = ({ onlyOn = side }: GraphPackage): boolean => onlyOn === side;
  const runIn = new Map(
    drafts.flatMap(({ covers, project }) => covers.filter(isOnSide).map((each) => [each, project.name] as const)),
  );
  const inFolder = groupBy(packages.filter(isOnSide), ({ path }) => path);
  const switchedOff = settings.projects.filter(({ testCommand }) => testCommand === 'none').map(({ path }) => path);
  const changedPaths = new Set(changed.map(({ path }) => path));

  const projectOf = (path: string): string | undefined => {
    const off = upFrom(path).find((folder) => switchedOff.includes(folder));
    const above = upFrom(folderOf(path))
      .filter((folder) => isWithin(off ?? '', folder))
      .map((folder) => inFolder.get(folder) ?? []);
    const ownerWhere = (counts: (each: GraphPackage) => boolean): GraphPackage | undefined =>
      above.map((there) => ownerAmong(there.filter(counts), path)).find(Boolean);
    const owner = ownerWhere(({ tests }) => tests === 'declared') ?? ownerWhere((each) => runIn.has(each));
    if (owner) return files.isSample(path, owner.path) ? undefined : runIn.get(owner);
    if (off !== undefined) return undefined;

    // A workspace's root may hold tests and have no command of its own. Whichever member runs answers for them.
    const root = ownerWhere(() => true);
    const member = [...runIn.keys()].find(({ group }) => group === root?.group && group.root === root.path);
    if (member) return files.isSample(path, member.group.root) ? undefined : runIn.get(member);
    // No project would run it, and that must not hide a test which the change adds or edits.
    const { workingDirectory } = settings;
    const counts = side === 'head' && changedPaths.has(path) && isWithin(workingDirectory, path);
    return counts && !files.isSample(path, workingDirectory) ? [...runIn.values()][0] : undefined;
  };
  const named = files.paths.filter((path) => ECOSYSTEMS.some(({ testName }) => testName?.test(path)));
  return groupBy(await files.where(named.filter(projectOf), holdsTests), (path) => projectOf(path) ?? null);
}

/** Of the projects in one folder, the one whose tools take the file, or else one whose command may run anything. */
function ownerAmong(there: GraphPackage[], path: string): GraphPackage | undefined {
  const takesIt = ({ ecosystem, testCommand }: GraphPackage): boolean =>
    [ecosystem, ...ecosystemsNamedIn(testCommand ?? '')].some(({ testName }) => testName?.test(path));
  return there.find(takesIt) ?? there.find(({ ecosystem, testCommand }) => testCommand && !ecosystem.tools);
}

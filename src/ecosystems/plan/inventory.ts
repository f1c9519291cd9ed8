import { groupBy } from '../../core/group-by.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { ECOSYSTEMS, ecosystemsNamedIn } from '../all.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { folderOf, isWithin, upFrom } from '../repository/layout.ts';
import type { GraphPackage } from './graph.ts';

interface InventoryRequest {
  side: 'base' | 'head';
  files: CommitFiles;
  packages: GraphPackage[];
  changed: ChangedFile[];
  settings: Pick<Settings, 'projects' | 'workingDirectory'>;
}

/** The test files of each running project on one side. A project is given as the packages that it stands for. */
export async function inventories(running: GraphPackage[][], request: InventoryRequest): Promise<string[][]> {
  const { side, files, packages, changed, settings } = request;
  const isOnSide = ({ onlyOn = side }: GraphPackage): boolean => onlyOn === side;
  const runIn = new Map(running.flatMap((covers, at) => covers.filter(isOnSide).map((each) => [each, at] as const)));
  const owners = packages.filter((each) => isOnSide(each) && (each.tests === 'declared' || runIn.has(each)));
  const inFolder = groupBy(owners, ({ path }) => path);
  const switchedOff = settings.projects.filter(({ testCommand }) => testCommand === 'none').map(({ path }) => path);
  const changedPaths = new Set(changed.map(({ path }) => path));

  const projectOf = (path: string): number | undefined => {
    for (const folder of upFrom(folderOf(path))) {
      const owner = ownerAmong(inFolder.get(folder) ?? [], path);
      if (owner) return files.isSample(path, folder) ? undefined : runIn.get(owner);
      if (switchedOff.includes(folder)) return undefined;
    }
    // No project would run it. That must not hide a test which the change adds.
    const { workingDirectory } = settings;
    const counts = side === 'head' && changedPaths.has(path) && isWithin(workingDirectory, path);
    return counts && !files.isSample(path, workingDirectory) ? [...runIn.values()][0] : undefined;
  };
  const named = files.paths.filter((path) => ECOSYSTEMS.some(({ testName }) => testName?.test(path)));
  const shares = groupBy(named, projectOf);
  return Promise.all(running.map((_, at) => holdingTests(shares.get(at) ?? [], files)));
}

/** Of the projects in one folder, the one whose tools take the file, or else one whose command may run anything. */
function ownerAmong(there: GraphPackage[], path: string): GraphPackage | undefined {
  const takesIt = ({ ecosystem, testCommand }: GraphPackage): boolean =>
    [ecosystem, ...ecosystemsNamedIn(testCommand ?? '')].some(({ testName }) => testName?.test(path));
  return there.find(takesIt) ?? there.find(({ ecosystem, testCommand }) => testCommand && !ecosystem.tools);
}

async function holdingTests(paths: string[], files: CommitFiles): Promise<string[]> {
  const texts = await Promise.all(paths.map(files.read));
  return paths.filter((path, at) => ECOSYSTEMS.some(({ isTestFile }) => isTestFile?.(path, texts[at] ?? '')));
}

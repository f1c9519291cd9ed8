import { isWithin } from '../../core/paths.ts';
import type { ProjectSetting, Settings } from '../../core/settings/settings.ts';
import { wordsOf } from '../../core/shell.ts';
import { ecosystemsNamedIn } from '../all.ts';
import { alone, type Ecosystem, type Package } from '../ecosystem.ts';
import { pathFrom } from '../repository/layout.ts';
import { type GraphPackage, unlinked } from './graph.ts';

/** A command from the settings may run code of any kind. */
const GIVEN: Ecosystem = { name: 'settings', sources: /(?:)/, discover: async () => [] };

/** An entry of the settings. One that only repeats a detected command speaks of that ecosystem's packages alone. */
type Entry = ProjectSetting & { ecosystem?: Ecosystem };

/** Applies the settings to the packages that were found, and adds one for each test command that they give. */
export function configure(packages: GraphPackage[], settings: Settings): GraphPackage[] {
  const { workingDirectory, testCommand, testReports, projects } = settings;
  const listed = projects.map((entry) => withoutDetected(entry, packages));
  const hasOneCommand = testCommand !== undefined && testCommand !== 'none';
  // `test-reports` names the reports of one command, so it too makes one project of the working directory.
  const whole: ProjectSetting[] =
    hasOneCommand || (testReports.length > 0 && listed.length === 0)
      ? [{ path: workingDirectory, testCommand: hasOneCommand ? testCommand : undefined, testReports, also: ['**'] }]
      : [];
  const entries = [...whole, ...listed].map((entry) => withOneCommand(entry, packages));

  const own = entries.filter((entry) => entry.testCommand !== undefined || testedBy(entry, packages).length === 0);
  for (const entry of entries.filter((each) => !own.includes(each))) {
    for (const each of testedBy(entry, packages)) {
      const setting = { ...entry, setupCommand: entry.setupCommand ?? each.setting?.setupCommand };
      Object.assign(each, { setting, tests: 'declared', also: [...each.also, ...(entry.also ?? [])] });
    }
  }
  const given = own.filter((entry) => entry.testCommand !== 'none').map((entry) => givenPackage(entry, packages));
  for (const each of packages.filter(({ setting }) => !setting)) {
    const isReplaced = own.some((entry) => replaces(entry, each));
    if (isReplaced || whole.length > 0 || !isWithin(workingDirectory, each.path)) {
      Object.assign(each, { tests: 'none', testCommand: null, isOff: true });
    }
  }
  return [...packages, ...given];
}

/** Stands for a folder's tests, whose command comes from the settings or is not known. */
export function givenPackage(entry: ProjectSetting, packages: GraphPackage[]): GraphPackage {
  const { path, testCommand = null, also = [] } = entry;
  const folders = [path, ...wordsOf(testCommand ?? '').map((word) => pathFrom(path, word))];
  const near = packages.filter((each) => folders.includes(each.path) || each.group.root === path);
  const named = ecosystemsNamedIn(testCommand ?? '');
  const own: Package = { path, dependsOn: [], tests: 'declared', testCommand };
  return {
    ...unlinked(own, GIVEN, alone(own, [])),
    dependencies: packages.filter((each) => replaces(entry, each)),
    also,
    setting: entry,
    installs: near.filter(({ ecosystem, tests }) =>
      named.length > 0
        ? named.includes(ecosystem)
        : tests === 'declared' || !near.some((other) => other.tests === 'declared') || ecosystem.linksPackages,
    ),
  };
}

/** An entry's test command takes the place of its folder's, and of those below it that the command may run. */
function replaces({ path, testCommand = '' }: ProjectSetting, other: GraphPackage): boolean {
  const mayRunAnything = testCommand !== '' && ecosystemsNamedIn(testCommand).length === 0;
  return other.path === path || other.group.root === path || (mayRunAnything && isWithin(path, other.path));
}

/** The packages with tests that an entry with no test command speaks of: its folder's, and its workspace's. */
function testedBy({ path, ecosystem }: Entry, packages: GraphPackage[]): GraphPackage[] {
  const near = packages
    .filter((each) => each.testCommand && (each.path === path || each.group.root === path))
    .filter((each) => !ecosystem || each.ecosystem === ecosystem);
  const declared = near.filter(({ tests }) => tests === 'declared');
  return declared.length > 0 ? declared : [...near.filter(({ tests }) => tests === 'guessed'), ...near].slice(0, 1);
}

/** A command that only repeats the detected one is still narrowed to each change, as with Cargo's features. */
function withoutDetected(entry: ProjectSetting, packages: GraphPackage[]): Entry {
  const detected = testedBy(entry, packages).find(({ testCommand }) => testCommand === entry.testCommand);
  return detected ? { ...entry, testCommand: undefined, ecosystem: detected.ecosystem } : entry;
}

/** Globs of reports are relative to the entry's folder, so a workspace's tests must then run from there. */
function withOneCommand(entry: Entry, packages: GraphPackage[]): Entry {
  const [first] = testedBy(entry, packages);
  if (entry.testCommand !== undefined || !entry.testReports?.length || !first || first.group.together) return entry;
  const isWorkspace = first.group.root === entry.path && first.group.packages.length > 1;
  return { ...entry, testCommand: (isWorkspace && first.group.testAllCommand) || first.testCommand || undefined };
}

import type { Settings } from '../core/settings/settings.ts';
import { isCode } from '../ecosystems/all.ts';
import type { ProjectPlan } from '../ecosystems/plan/project.ts';
import type { CommitTree } from '../git/commit-tree.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import type { Sides } from '../sandbox/checkout.ts';
import { isPlainlyOfTests, soundsLikeTests } from './test-files.ts';

/** What a suite judges, and by which policy. */
export interface SuiteSubject {
  repository: Repository;
  settings: Settings;
  plan: ProjectPlan;
  sides: Sides;
  /** Null for one commit, which has no base. */
  files: ChangedFile[] | null;
}

export type Trees = Record<'base' | 'head', CommitTree>;

export function treesOf({ repository, sides }: SuiteSubject): Trees {
  return { base: repository.tree(sides.base.commit), head: repository.tree(sides.head.commit) };
}

/** Base's paths of the changed files that may bear on the old tests, as far as is known before any run. */
export function mayBeOldTests({ plan, files }: SuiteSubject): string[] {
  const holdsTests = new Set(plan.projects.flatMap(({ testFiles }) => testFiles.head));
  const paths = basePaths(
    (files ?? []).filter((file) => existed(file) || (isPlainlyOfTests(file.path) && mayBeLoaded(file, holdsTests))),
  );
  return [
    ...new Set([...paths.filter((path) => isPlainlyOfTests(path) || soundsLikeTests(path)), ...plan.editedScripts]),
  ];
}

/** The old tests may load added code that holds no test, such as a conftest.py or a mock, without naming it. */
export function mayBeLoaded({ path }: ChangedFile, holdsTests: Set<string | undefined>): boolean {
  // A test that names no file may lie in any.
  return isCode(path) && !holdsTests.has(path) && !holdsTests.has(undefined);
}

export const existed = ({ status }: ChangedFile): boolean => status !== 'added';
export const basePaths = (files: ChangedFile[]): string[] => files.map(({ basePath }) => basePath);

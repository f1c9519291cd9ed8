import type { Settings } from '../core/settings/settings.ts';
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

/** Base's paths of the changed files that may belong to the tests, as far as is known before any run. */
export function mayBeOldTests({ plan, files }: SuiteSubject): string[] {
  const paths = (files ?? []).filter(({ status }) => status !== 'added').map(({ basePath }) => basePath);
  return [
    ...new Set([...paths.filter((path) => isPlainlyOfTests(path) || soundsLikeTests(path)), ...plan.editedScripts]),
  ];
}

// A pass needs every test file to have been reported by a run.
import { posix } from 'node:path';
import { groupBy } from '../core/group-by.ts';
import { knownFailureMatcher } from './known-failures.ts';
import type { ProjectOutcome } from './project-outcome.ts';
import { stemOf } from './reported-files.ts';

const UNREPORTED = 'No run of the test command reported this test file, so it guards nothing.';
const NOT_CHECKED = 'The test results name no files, so Refuter could not check that every test file ran.';

/** Lists each test file that no project's runs account for as not tested. `tracked` are all of head's files. */
export function withInventories(
  outcomes: ProjectOutcome[],
  tracked: string[],
  knownFailures: string[],
): ProjectOutcome[] {
  const reported = new Set(outcomes.flatMap(({ filesRun }) => filesRun ?? []));
  const trackedFiles = new Set(tracked);
  return outcomes.map((outcome) => {
    const { project, problem, refutation, filesRun, notices, notTested, preexisting } = outcome;
    // A run that failed or was cut short says nothing of what the command leaves out.
    if (problem || refutation || project.testFiles.head.length === 0) return outcome;
    if (!filesRun) return { ...outcome, notices: [...notices, NOT_CHECKED] };

    const isKnownFailure = knownFailureMatcher(knownFailures, project.path);
    const files = unreportedFiles(project.testFiles.head, reported, trackedFiles);
    const names = files.map((file) => ({ name: file, file, message: UNREPORTED }));
    const accepted = groupBy(names, (name) => isKnownFailure({ ...name, scope: '' }));
    return {
      ...outcome,
      preexisting: [...preexisting, ...(accepted.get(true) ?? [])],
      notTested: [...notTested, ...(accepted.get(false) ?? []).map((name) => ({ ...name, accept: name.file }))],
    };
  });
}

/** A reported file that is not in `tracked` was built, and stands for the one test file whose path ends most like its own. */
function unreportedFiles(inventory: string[], reported: Set<string>, tracked: Set<string>): string[] {
  const left = groupBy(
    inventory.filter((path) => !reported.has(path)),
    stemOf,
  );
  for (const built of [...reported].filter((path) => !tracked.has(path))) {
    const sources = left.get(stemOf(built));
    sources?.sort((one, other) => sharedFolders(other, built) - sharedFolders(one, built)).shift();
  }
  return [...left.values()].flat().sort();
}

function sharedFolders(one: string, other: string): number {
  const [ours = [], theirs = []] = [one, other].map((path) => posix.dirname(path).split('/').reverse());
  const differing = ours.findIndex((name, at) => name !== theirs[at]);
  return differing < 0 ? ours.length : differing;
}

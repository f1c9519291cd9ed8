import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { folderOf, isNamedLikeTest, pathFrom, relativeTo, upFrom } from './layout.ts';

/** Folders that hold others' code, or data for tests. No evidence outweighs these names. */
const FOREIGN =
  /^(\.(?!github$).+|node_modules|site-packages|vendor(ed)?|_vendor|(third|3rd)[-_]?party|(__|test[-_]?)?fixtures?(__)?|test[-_]?data)$/i;
/** Folders that show or measure the project. What looks like tests there often cannot run. */
const SHOWS = /^_?(examples?|samples?|demos?|playgrounds?|template|bench(es|marks?)?|fuzz(ing)?)$/i;
/** Folders that most often hold copies or prose, though a part of the product may have such a name. */
const UNCLEAR = /^_?(templates|docs?|extern(al)?|deps)$/i;
const HOLDS_PACKAGES = /^(packages|apps|crates|libs|services|modules)$/;
/** A manifest in such a folder is that of the tests. One further down is a fixture, unless it is linked. */
const HOLDS_TESTS = /^(tests?|specs?|__tests__|e2e|it|resources)$/;

interface Language {
  manifests?: string[];
  sources: RegExp;
  testPaths?: RegExp;
}

/** Tells a repository's own code from fixtures, examples and vendored code. A name counts until evidence outweighs it. */
export interface Exclusions {
  /** `isLinked` says that a workspace lists the folder, or that its manifest uses the repository's code by a path. */
  isExcluded(folder: string, isLinked?: boolean): boolean;
  /** The outermost folder below `start` that excludes this one. */
  excludedFolderOf(folder: string, start: string): string | undefined;
  /** Whether a file of tests in the project is a fixture, an example or vendored code. */
  isSample(testFile: string, project: string): boolean;
}

/** `namedFolders` are those that the settings name, and so are never excluded. */
export function exclusionsAmong(paths: Set<string>, namedFolders: string[], languages: Language[]): Exclusions {
  const languagesIn = (folder: string): Language[] =>
    languages.filter(({ manifests }) => manifests?.some((name) => paths.has(pathFrom(folder, name))));
  const hasManifest = (folder: string): boolean => languagesIn(folder).length > 0;
  const packageOf = (path: string): string | undefined => upFrom(folderOf(path)).find(hasManifest);
  const isPythonPackage = (folder: string): boolean => paths.has(pathFrom(folder, '__init__.py'));

  const tested = new Map<string, boolean>();
  const isTestedPackage = (folder: string): boolean => {
    if (!hasManifest(folder)) return false;
    const isOwnTest = (path: string): boolean =>
      isWithin(folder, path) &&
      isNamedLikeTest(relativeTo(folder, path), ...languagesIn(folder).map(({ testPaths }) => testPaths)) &&
      languagesIn(folder).some(({ sources }) => sources.test(path)) &&
      packageOf(path) === folder;
    const isTested = tested.get(folder) ?? [...paths].some(isOwnTest);
    tested.set(folder, isTested);
    return isTested;
  };

  const excludedFolderOf = (folder: string, start: string, isLinked = false): string | undefined => {
    const steps = upFrom(folder).filter((step) => !isWithin(step, start));
    return steps.findLast((step, at) => {
      const [name, parent] = [posix.basename(step), posix.basename(steps[at + 1] ?? '')];
      if (FOREIGN.test(name)) return true;
      if (HOLDS_TESTS.test(parent) && !isLinked) return true;
      if (name === '.github') return !steps.slice(0, at + 1).some(isTestedPackage);
      if (HOLDS_PACKAGES.test(parent)) return false;
      if (SHOWS.test(name)) return !(isPythonPackage(step) && isPythonPackage(folderOf(step)));
      return UNCLEAR.test(name) && !isPythonPackage(step) && !isTestedPackage(step);
    });
  };

  return {
    excludedFolderOf,
    isExcluded: (folder, isLinked) =>
      ['', ...namedFolders].every(
        (start) => !isWithin(start, folder) || excludedFolderOf(folder, start, isLinked) !== undefined,
      ),
    isSample(testFile, project) {
      const inner = relativeTo(project, folderOf(testFile));
      // Among the source and the tests, `example` and `docs` are names like any other.
      const outer = pathFrom(project, inner.replace(/(^|\/)(src|lib|app|tests?|specs?|__tests__|e2e)\/.*/, '$1$2'));
      const own = packageOf(testFile) ?? project;
      return (
        inner.split('/').some((name) => FOREIGN.test(name)) ||
        excludedFolderOf(outer, project) !== undefined ||
        excludedFolderOf(own, project) !== undefined
      );
    },
  };
}

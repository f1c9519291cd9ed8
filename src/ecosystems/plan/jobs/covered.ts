// Which packages a workflow's command works on. In doubt a test command covers fewer, and the rest run their own tests.
import picomatch from 'picomatch';
import { isWithin } from '../../../core/paths.ts';
import { wordsOf } from '../../../core/shell.ts';
import { pathFrom, relativeTo, upFrom } from '../../repository/layout.ts';
import { type Leaf, resolved } from '../../workflows/leaves.ts';
import { type GraphPackage, groupKeyOf } from '../graph.ts';

const LEAVES_OUT = / (?:--(?:exclude|ignore)[ =]|["']?!)(\S+)/g;
/** Such a runner belongs to the package that it lies in. */
const SCRIPT_IN_FOLDER = /\/[\w-]+\.\w+$/;

/** The packages whose tests the command runs, or that it installs or builds. */
export function packagesOf(leaf: Leaf, packages: GraphPackage[]): GraphPackage[] {
  const { folder, fromTool, ecosystem } = leaf;
  const alike = packages.filter((each) => !each.installs && (!ecosystem || each.ecosystem === ecosystem));
  const nearest = (path: string): GraphPackage[] => {
    const own = upFrom(path).find((above) => alike.some((each) => each.path === above));
    return alike.filter((each) => each.path === own);
  };
  const here = nearest(folder);
  if (!ecosystem) return here;

  const namedBy = (words: string[]): GraphPackage[] =>
    words.flatMap((written) => {
      const word = written
        .replace(/^-[\w-]+=|(?<=\w)\.\.\.$/g, '')
        .replace(/^:(.+):\w+$/, (_, module) => module.replaceAll(':', '/'));
      const path = resolved(folder, word);
      if (word.includes('*'))
        return alike.filter((each) => !here.includes(each) && isMatchedBy(word, relativeTo(folder, each.path), each));
      const byPath = path === null ? [] : nearest(path).filter((each) => !here.includes(each) || word.includes('/'));
      return byPath.length > 0 ? byPath : alike.filter((each) => each.names?.includes(word) && isBeside(each, here));
    });
  const excluded = [...fromTool.matchAll(LEAVES_OUT)].flatMap(([, words = '']) => wordsOf(words));
  // A path can only leave out a part of the package that the command runs in.
  const leftOut = namedBy(excluded).filter(
    (each) => !here.includes(each) || excluded.some((word) => each.names?.includes(word)),
  );
  const words = wordsOf(fromTool.replace(LEAVES_OUT, '').replaceAll(',', ' '));
  const named = namedBy(words.filter((word, at) => at > 0 || SCRIPT_IN_FOLDER.test(word)));
  if (named.some((each) => !here.includes(each))) return [...new Set(named)];

  // A workspace's root with no package of its own can only mean its members.
  const isBare = here.every(({ tests, names, group }) => tests === 'none' && group.together && !names?.some(Boolean));
  const runsMembers = named.length === 0 && (isBare || ecosystem.ci?.runsMembers?.test(leaf.text));
  const isMember = (each: GraphPackage): boolean =>
    isWithin(folder, each.path) && (isBeside(each, here) || (!each.testCommand && !ecosystem.runners));
  const own = [...here, ...(runsMembers ? alike.filter(isMember) : [])];
  // Where it has no tests of its own, it can only be there for a package below. Of several, it may leave any out.
  const isIdle =
    runsMembers && ecosystem.ci?.reachesBelow?.test(fromTool) && own.every(({ tests }) => tests === 'none');
  const below = isIdle ? alike.filter(({ path, tests }) => tests !== 'none' && isWithin(folder, path)) : [];
  return [...new Set([...own, ...(below.length === 1 ? below : [])])].filter((each) => !leftOut.includes(each));
}

function isMatchedBy(glob: string, path: string, { names = [] }: GraphPackage): boolean {
  return [path, ...names].some((name) => name && picomatch.isMatch(name, pathFrom(glob)));
}

/** Whether it is in one workspace with these. With none, the command is above every package. */
function isBeside(one: GraphPackage, others: GraphPackage[]): boolean {
  return others.length === 0 || others.some((other) => groupKeyOf(other) === groupKeyOf(one));
}

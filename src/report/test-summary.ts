/** What every form of the report says about the suite, whatever its markup. */
import { stringify } from 'yaml';
import type { ProjectFacts, RewrittenName, TestFacts } from '../core/result/result.ts';
import { count, number } from './figures.ts';
import { inertLine } from './inert.ts';
import type { Notice } from './notices.ts';

export interface TestGroup {
  kind: 'broken' | 'notTested' | 'rewritten' | 'preexisting' | 'flaky' | 'removed' | 'proving';
  title: string;
  tests: RewrittenName[];
}

/** A change has a base to compare with; an audit has none. */
export interface Tested {
  kind: 'change' | 'audit';
  tests: TestFacts;
}

export const HOW_TO_ACCEPT_UNTESTED =
  'To accept the tests that did not run, add these lines to `.github/refuter.yml` on the base branch:';

const MOST_NAMED = 10;
const MOST_PROVING_NAMED = 3;
const FAILING: TestGroup['kind'][] = ['broken', 'preexisting', 'flaky'];
const EXPLAINED: TestGroup['kind'][] = ['broken', 'notTested', 'rewritten'];

/** Such as "42 tests, 2 failed, 1 skipped". Null when the counts are unknown. */
export function tally({ total, failed, skipped }: TestFacts | ProjectFacts): string | null {
  if (total === null) return null;
  const parts = [count(total, 'test')];
  if (failed !== null) parts.push(`${failed ? number(failed) : 'none'} failed`);
  if (skipped) parts.push(`${number(skipped)} skipped`);
  return parts.join(', ');
}

/** The projects that ran. One project at the root is simply the suite, and is not listed. */
export function listedProjects({ projects }: TestFacts): ProjectFacts[] {
  return projects.length > 1 || projects.some(({ path }) => path && path !== '.') ? projects : [];
}

/** The groups that hold any test, most serious first. */
export function testGroups({ kind, tests }: Tested): TestGroup[] {
  const titles: [TestGroup['kind'], string][] = [
    ['broken', kind === 'audit' ? 'Failing' : 'Broken by this change'],
    ['notTested', 'Not tested'],
    ['rewritten', 'Rewritten or removed, and the old version fails on this change'],
    ['preexisting', kind === 'audit' ? 'Known failures' : 'Already failing on base'],
    ['flaky', 'Flaky, passed on a rerun'],
    ['removed', 'Removed or newly skipped'],
    ['proving', 'Proving the change, since they fail without it'],
  ];
  return titles.map(([kind, title]) => ({ kind, title, tests: tests[kind] })).filter(({ tests }) => tests.length > 0);
}

/**
 * The groups, each with how many of its tests the comment names, and whether it gives their messages. The groups of
 * failing tests share one limit.
 */
export function briefGroups(result: Tested): (TestGroup & { named: number; explained: boolean })[] {
  let failuresLeft = MOST_NAMED;
  return testGroups(result).map((group) => {
    const isFailing = FAILING.includes(group.kind);
    const most = group.kind === 'proving' ? MOST_PROVING_NAMED : MOST_NAMED;
    const named = Math.min(isFailing ? failuresLeft : most, group.tests.length);
    if (isFailing) failuresLeft -= named;
    return { ...group, named, explained: EXPLAINED.includes(group.kind) };
  });
}

/** The items of `known-failures` that would accept the untested tests, each as one line of YAML. */
export function knownFailureItems({ notTested }: TestFacts): string[] {
  const entries = new Set(notTested.flatMap(({ accept }) => accept ?? []));
  return [...entries].map((entry) => `  ${yamlItem(entry)}`);
}

export function knownFailuresYaml(items: string[]): string {
  return ['known-failures:', ...items].join('\n');
}

function yamlItem(text: string): string {
  if (inertLine(text) === text) return stringify([text], { lineWidth: 0 }).trimEnd();
  // Making the line inert would change the name, so YAML's own escapes keep it as it is.
  const escaped = (character: string) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`;
  return `- "${text.replace(/[^\w ./-]/gu, escaped)}"`;
}

export function testNotices(facts: TestFacts): Notice[] {
  const { commonCause, passWithoutChange, editedScripts, unreached, projectsLeftOut } = facts;
  const notices: (Notice | false)[] = [
    !!commonCause && { title: 'Likely cause', text: commonCause },
    passWithoutChange && { title: 'No proving test', text: 'The new or edited tests also pass without the change.' },
    editedScripts.length > 0 && {
      title: 'Test script edited',
      text: 'The change alters how tests are run in:',
      paths: editedScripts,
    },
    unreached.length > 0 && {
      title: 'Not reached by any test',
      text: "No project's tests could have run these changed files:",
      paths: unreached,
    },
    projectsLeftOut > 0 && {
      title: `${count(projectsLeftOut, 'project')} left out`,
      text: `The change cannot affect ${projectsLeftOut === 1 ? 'it' : 'them'}.`,
    },
    ...facts.notices.map((text) => ({ text })),
  ];
  return notices.filter((notice) => notice !== false);
}

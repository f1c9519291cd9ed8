import type { TestFacts, TestName } from '../suite/facts.ts';
import { count, number } from './figures.ts';
import type { Notice } from './notices.ts';

export interface TestGroup {
  kind: 'broken' | 'preexisting' | 'flaky' | 'removed' | 'proving';
  title: string;
  tests: TestName[];
}

/** A change has a base to compare with; an audit has none. */
export interface Tested {
  kind: 'change' | 'audit';
  tests: TestFacts;
}

const FAILURES_NAMED = 10;
const REMOVED_NAMED = 10;
const PROVING_NAMED = 3;

/** Such as "42 tests, 2 failed, 1 skipped". Null when the counts are unknown. */
export function tally({ total, failed, skipped }: TestFacts): string | null {
  if (total === null) return null;
  const parts = [count(total, 'test')];
  if (failed !== null) parts.push(`${failed ? number(failed) : 'none'} failed`);
  if (skipped) parts.push(`${number(skipped)} skipped`);
  return parts.join(', ');
}

/** The groups that hold any test, gravest first. */
export function testGroups({ kind, tests }: Tested): TestGroup[] {
  const titles: [TestGroup['kind'], string][] = [
    ['broken', kind === 'audit' ? 'Failing' : 'Broken by this change'],
    ['preexisting', 'Already failing on base'],
    ['flaky', 'Flaky, passed on a rerun'],
    ['removed', 'Removed or newly skipped'],
    ['proving', 'Proving, failing without this change'],
  ];
  return titles.map(([kind, title]) => ({ kind, title, tests: tests[kind] })).filter(({ tests }) => tests.length > 0);
}

/** The groups, each with how many of its tests a short report names. The failing ones share one allowance. */
export function briefGroups(result: Tested): (TestGroup & { named: number })[] {
  let failuresLeft = FAILURES_NAMED;
  return testGroups(result).map((group) => {
    if (group.kind === 'proving') return { ...group, named: PROVING_NAMED };
    if (group.kind === 'removed') return { ...group, named: REMOVED_NAMED };
    const named = Math.min(failuresLeft, group.tests.length);
    failuresLeft -= named;
    return { ...group, named };
  });
}

export function testNotices({ commonCause, passWithoutChange, editedScripts }: TestFacts): Notice[] {
  const notices: Notice[] = [];
  if (commonCause) notices.push({ title: 'Likely cause', text: commonCause });
  if (passWithoutChange) {
    notices.push({ title: 'No proving test', text: 'The new or edited tests also pass without the change.' });
  }
  if (editedScripts.length > 0) {
    notices.push({
      title: 'Test script edited',
      text: 'The change alters how tests are run in:',
      paths: editedScripts,
    });
  }
  return notices;
}

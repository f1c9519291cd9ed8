// Why a test was not tested, and the line that accepts it.

import { groupBy } from '../core/group-by.ts';
import type { Problem, UntestedName } from '../core/result/result.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { wantOf } from './failures.ts';
import type { Row, UntestedCause } from './rows.ts';
import { fullName } from './sightings.ts';

type Explanation = Pick<UntestedName, 'message' | 'accept'>;

const ACCEPTABLE: UntestedCause[] = ['fails-on-both', 'lacks-like-base', 'no-base-result'];
const ACCEPT = 'Give the tests what they need, or accept them in .github/refuter.yml on base, with this line:';
export const OVERRIDE =
  'If that is intended, someone with write access can comment `/refuter override FULL_SHA reason`.';

/** The rows that count as not tested. An old failure is one of them while the checkout lacks some file's content. */
export function explainUntested(rows: Row[], reported: TestCase[], [missing]: string[]): Map<Row, Explanation> {
  const untestedRows = rows.flatMap((row) => {
    if (row.list === 'notTested') {
      return { row, message: whyUntested(row.test, row.cause), isAcceptable: ACCEPTABLE.includes(row.cause) };
    }
    if (row.list !== 'preexisting' || row.isKnown || missing === undefined) return [];
    const lack = `the checkout lacks the content of ${missing} (set lfs or submodules in actions/checkout)`;
    return { row, message: `It fails on both sides, and ${lack}.`, isAcceptable: true };
  });
  const entryFor = entriesFor(
    untestedRows.flatMap(({ row, isAcceptable }) => (isAcceptable ? row.test : [])),
    reported,
  );
  return new Map(
    untestedRows.map(({ row, message, isAcceptable }) => [
      row,
      { message, ...(isAcceptable && { accept: entryFor(row.test) }) },
    ]),
  );
}

function whyUntested(test: TestCase, cause: UntestedCause): string {
  const failure = test.message ? `: ${test.message}` : '.';
  const want = wantOf(test);
  const onBoth = want
    ? `It lacks ${want} on both sides`
    : `It ${test.hung ? 'hangs' : 'cannot load or start'} on both sides`;
  const messages: Record<UntestedCause, string> = {
    'fails-on-both': `${onBoth}${failure}`,
    'lacks-like-base': `It is new, and lacks what other tests lack on base${failure}`,
    'no-base-result': `It could not run on base, and it fails on head${failure}`,
    hidden: 'It runs on base, but on head another failure kept it from running.',
    vanished: 'It runs on base, and is gone or skipped on head, but no edit to the tests explains that.',
    'old-version-not-run': "The change edits or drops it, and base's version could not be run over head's source.",
    unsettled: `It failed, and could not be run again often enough to rule out chance${failure}`,
  };
  return messages[cause];
}

/** Gives each test's entry for `known-failures`. One line serves a file none of whose tests can run. */
function entriesFor(acceptable: TestCase[], reported: TestCase[]): (test: TestCase) => string {
  const names = new Set(acceptable.map(fullName));
  const wholeFiles = new Set(
    [...groupBy(reported, ({ file }) => file)].flatMap(([file, tests]) =>
      tests.length > 1 && tests.every((test) => names.has(fullName(test))) ? [file] : [],
    ),
  );
  return ({ name, file, wholeScope }) => ((wholeScope || wholeFiles.has(file)) && file) || name;
}

export function untested(tests: UntestedName[]): Problem {
  const [first] = tests as [UntestedName];
  const others = tests.length > 1 ? ` and ${(tests.length - 1).toLocaleString('en-US')} more were` : ' was';
  const remedy = first.accept ? `${ACCEPT} \`known-failures: [${JSON.stringify(first.accept)}]\`` : OVERRIDE;
  return {
    reason: 'not-tested',
    message: `${first.accept ?? first.name}${others} not tested. ${first.message.replace(/\.?$/, '.')} ${remedy}`,
  };
}

import type { ProjectFacts, RewrittenName, TestFacts } from '../../core/result/result.ts';
import { count, number } from '../figures.ts';
import { inertBlock } from '../inert.ts';
import {
  briefGroups,
  HOW_TO_ACCEPT_UNTESTED,
  knownFailureItems,
  knownFailuresYaml,
  listedProjects,
  type Tested,
  tally,
  testNotices,
} from '../test-summary.ts';
import { type Block, bullets, dotted, joined, type SizeLimits } from './blocks.ts';
import { noticeLine } from './decision.ts';

export function testBlocks(result: Tested, limits: SizeLimits): Block[] {
  const named = ({ name, scope, project }: RewrittenName) =>
    [name, scope, project].flatMap((part) => (part ? limits.code(part) : [])).join(' in ');
  const withMessage = (test: RewrittenName) =>
    [named(test), limits.code(test.message?.replace(/\s+/g, ' ') ?? '', 240)].filter(Boolean).join(': ') +
    (test.ruling ? `. **It does not block:** ${limits.prose(test.ruling, 300)}` : '');
  const withCause = (test: RewrittenName) => `${named(test)}: ${limits.prose(test.message ?? '', 400)}`;

  return [
    ...suite(result.tests, limits),
    ...briefGroups(result).flatMap(({ kind, title, tests, named: most, explained }) => {
      const label = `${title} (${number(tests.length)})`;
      if (most === 0) return `${label}.`;
      if (!explained) return `${label}: ${limits.some(tests, most, named).join(', ')}`;
      if (kind !== 'notTested') return [`${label}:`, bullets(limits.some(tests, most, withMessage))];
      return [`${label}:`, bullets(limits.some(tests, most, withCause)), linesToAdd(result.tests, limits)];
    }),
    ...limits.some(testNotices(result.tests), 15, (notice) => noticeLine(notice, limits)),
  ];
}

function suite(facts: TestFacts, limits: SizeLimits): Block[] {
  const projects = listedProjects(facts);
  if (projects.length === 0)
    return [facts.command && `**Suite:** ${dotted([limits.code(facts.command), tally(facts)])}`];
  const line = (project: ProjectFacts) =>
    dotted([limits.code(project.name), limits.code(project.testCommand ?? ''), tally(project)]);
  return [
    `**Suite:** ${dotted([count(projects.length, 'project'), tally(facts)])}`,
    bullets(limits.some(projects, 10, line)),
  ];
}

/** A line that was cut short would accept nothing, so each is shown whole or not at all. */
function linesToAdd(facts: TestFacts, limits: SizeLimits): Block {
  const items = knownFailureItems(facts);
  let left = limits.scaled(3000);
  const shown = items.filter((item) => {
    left -= item.length;
    return left >= 0;
  });
  const rest = items.length - shown.length;
  return (
    items.length > 0 &&
    joined([
      HOW_TO_ACCEPT_UNTESTED,
      inertBlock(knownFailuresYaml(shown), 'yaml'),
      rest > 0 && `The whole list, with ${count(rest, 'more line')}, is in \`report.html\`.`,
    ])
  );
}

import { join } from 'node:path';
import type { RewrittenName, TestFacts } from '../../core/result/result.ts';
import { count, number } from '../figures.ts';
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
import { brief, type Line, lines, noticeAsLine, type Paragraph } from './lines.ts';

export function testParagraphs(result: Tested, out: string): Paragraph[] {
  const detailed = ({ name, scope, message, ruling, log }: RewrittenName): Paragraph => [
    [`    ${brief(name)}${scope ? ` in ${brief(scope)}` : ''}`, ['dim', message ? `  ${brief(message)}` : '']],
    ...(ruling ? [[`      It does not block: ${brief(ruling)}`]] : []),
    ...(log ? [[['dim', `      ${join(out, log)}`]] satisfies Line] : []),
  ];
  const groups = briefGroups(result).flatMap(
    ({ title, tests, named, explained }): Paragraph => [
      [`  ${title} (${number(tests.length)})`],
      ...tests.slice(0, named).flatMap((test) => detailed(explained ? test : { name: test.name, scope: test.scope })),
      ...(named > 0 && tests.length > named ? [[`    and ${number(tests.length - named)} more`]] : []),
    ],
  );
  return [
    [...suite(result.tests), ...groups, ...testNotices(result.tests).map(noticeAsLine)],
    ...linesToAdd(result.tests),
  ];
}

function suite(facts: TestFacts): Paragraph {
  const dotted = (...parts: (string | null)[]) => parts.flatMap((part) => (part ? brief(part) : [])).join(' · ');
  const projects = listedProjects(facts);
  const title = projects.length > 0 ? count(projects.length, 'project') : facts.command;
  if (!title) return [];
  return [
    [['bold', 'Suite: '], dotted(title, tally(facts))],
    ...projects.map((project) => [`  ${dotted(project.name, project.testCommand, tally(project))}`]),
  ];
}

/** At the margin, so that they can be pasted as they are. */
function linesToAdd(facts: TestFacts): Paragraph[] {
  const items = knownFailureItems(facts);
  return items.length > 0 ? [lines(HOW_TO_ACCEPT_UNTESTED), lines(knownFailuresYaml(items))] : [];
}

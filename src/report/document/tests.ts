import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { stringify } from 'yaml';
import type { AuditResult, ProjectFacts, Result, RewrittenName, TestFacts } from '../../core/result/result.ts';
import { count, number } from '../figures.ts';
import { inertLine } from '../inert.ts';
import { fileUrl } from '../links.ts';
import { nextSteps } from './next-steps.ts';
import { testNotices } from './notices.ts';
import type { Blocks, Inline } from './parts.ts';
import { bullets, dotted, group, link, listing, paragraph, quiet, separated, strong } from './parts.ts';
import { prose } from './prose.ts';
import type { ReportView } from './view.ts';

/** Most serious first. */
const TITLES = {
  broken: 'Broken by this change',
  notTested: 'Not tested',
  rewritten: 'Rewritten or removed, and the old version fails on this change',
  preexisting: 'Accepted as known failures, which guard nothing',
  flaky: 'Flaky, passed on a rerun',
  removed: 'Removed or newly skipped',
  proving: 'Proving the change, since they fail without it',
};
type TestList = keyof typeof TITLES;

/** These share one limit. */
const FAILING: TestList[] = ['broken', 'preexisting', 'flaky'];
/** These may block, so each test comes with its message. */
const EXPLAINED: TestList[] = ['broken', 'notTested', 'rewritten'];
const MOST_NAMED = 10;
const MOST_PROVING_NAMED = 3;
const YAML_CHARACTERS = 3000;
const HOW_TO_ACCEPT =
  'To accept that these tests guard nothing, add these lines to `.github/refuter.yml` on the base branch, in a change of their own:';

export function testBlocks({ kind, tests }: Result | AuditResult, view: ReportView): Blocks {
  let failuresLeft = MOST_NAMED;
  const lists = (Object.keys(TITLES) as TestList[]).map((list): Blocks => {
    const { length } = tests[list];
    if (length === 0) return null;
    const title = list === 'broken' && kind === 'audit' ? 'Failing' : TITLES[list];
    const most = FAILING.includes(list) ? failuresLeft : list === 'proving' ? MOST_PROVING_NAMED : MOST_NAMED;
    if (FAILING.includes(list)) failuresLeft = Math.max(0, failuresLeft - length);
    return [
      testList(list, `${title} (${number(length)})`, tests[list], most, view),
      list === 'broken' && view.isPage && nextSteps([], view, true),
      list === 'notTested' && view.reader !== 'agent' && linesToAdd(tests, view),
    ];
  });
  return [suite(tests, view), lists, testNotices(tests, view), allLogs(view)];
}

export function testName({ name, scope, project }: RewrittenName, view: ReportView): Inline {
  return separated(' in ', [view.code(name), view.code(scope), view.code(project)]);
}

function suite(tests: TestFacts, view: ReportView): Blocks {
  const { projects, command } = tests;
  // One project at the root is simply the suite.
  if (projects.length < 2 && projects.every(({ path }) => !path || path === '.')) {
    return command
      ? suiteLine([strong('Suite:'), ' '], command, tests, view)
      : view.isPage && paragraph('No suite ran.');
  }
  return [
    paragraph(strong('Suite:'), ' ', dotted(count(projects.length, 'project'), tally(tests))),
    view.list(projects, 10, (one) => suiteLine([view.code(one.name), ' · '], one.testCommand ?? '', one, view)),
  ];
}

/** A command of several lines would be another command on one. */
function suiteLine(label: Inline, command: string, counts: TestFacts | ProjectFacts, view: ReportView): Blocks {
  const isBlock = command.trim().includes('\n') && command.length <= view.limit(600);
  return [
    paragraph(label, dotted(!isBlock && view.code(command), tally(counts))),
    isBlock && listing(command, { language: 'sh' }),
  ];
}

/** Such as "42 tests, 2 failed, 1 skipped". */
function tally({ total, failed, skipped }: TestFacts | ProjectFacts): Inline {
  if (total === null) return null;
  const failures = failed !== null && `${failed ? number(failed) : 'none'} failed`;
  return separated(', ', [count(total, 'test'), failures, !!skipped && `${number(skipped)} skipped`]);
}

function testList(list: TestList, label: string, tests: RewrittenName[], most: number, view: ReportView): Blocks {
  const isExplained = EXPLAINED.includes(list);
  if (!isExplained && !view.isPage) {
    return paragraph(label, most === 0 ? '.' : [': ', view.series(tests, most, (test) => testName(test, view))]);
  }
  const blocks = view.list(tests, most, (test) => explained(test, list, view));
  return group(view.isPage ? label : `${label}:`, blocks, { id: `tests-${list}`, folded: !isExplained });
}

function explained(test: RewrittenName, list: TestList, view: ReportView): Blocks {
  const { name, file, scope, ruling } = test;
  const said = stripVTControlCharacters(test.message ?? '');
  // Why a test was not tested is a sentence, while a failure is the runner's own words.
  const message =
    list === 'notTested' ? view.prose(said, 400) : view.code(view.isPage ? said : said.replace(/\s+/g, ' '), 240);
  const where = view.isPage && file && file !== scope && !name.includes(file) && quiet(` (${file})`);
  const excuse = ruling && ['. ', strong('It does not block:'), ' ', view.prose(ruling, 300)];
  return [paragraph(separated(': ', [[testName(test, view), where], message]), excuse), logOf(test, view)];
}

function logOf(test: RewrittenName, view: ReportView): Blocks {
  if (!test.log || !view.out) return null;
  if (!view.isPage) return paragraph(quiet(join(view.out, test.log)));
  const whole = paragraph(link('The whole log', fileUrl(test.log)));
  const text = view.files?.outputs.get(test);
  return text ? group('Its output', [listing(text), whole], { folded: true }) : whole;
}

function allLogs({ files }: ReportView): Blocks {
  const logs = files?.logs.map((path) => link(path.replace(/^logs\//, ''), fileUrl(path))) ?? [];
  return group(`All logs (${number(logs.length)})`, bullets(logs), { folded: true });
}

/** A line that was cut short would accept nothing, so each is shown whole or not at all. */
function linesToAdd({ notTested }: TestFacts, view: ReportView): Blocks {
  const entries = [...new Set(notTested.flatMap(({ accept }) => accept || []))];
  let room = view.limit(YAML_CHARACTERS);
  const shown = entries.filter((entry) => {
    room -= yamlItem(entry).length;
    return room >= 0;
  });
  const rest = entries.length - shown.length;
  const yaml = `known-failures:\n${shown.map(yamlItem).join('')}`;
  const more = `\`report.html\` has the whole list, with ${count(rest, 'more line')}. \`refuter doctor --write\` adds them too.`;
  return [
    shown.length > 0 && listing(yaml, { title: prose(HOW_TO_ACCEPT), language: 'yaml', copy: 'the lines to add' }),
    rest > 0 && paragraph(prose(more)),
  ];
}

function yamlItem(text: string): string {
  if (inertLine(text) === text && !/[^\S ]/.test(text)) return `  ${stringify([text], { lineWidth: 0 })}`;
  // Showing or pasting the line would change the name, so YAML's own escapes keep it as it is.
  const escaped = (character: string) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`;
  return `  - "${text.replace(/[^\w ./-]/gu, escaped)}"\n`;
}

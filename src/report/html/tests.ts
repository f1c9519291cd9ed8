import { stripVTControlCharacters } from 'node:util';
import type { RewrittenName, TestFacts } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import { number } from '../figures.ts';
import {
  HOW_TO_ACCEPT_UNTESTED,
  knownFailureItems,
  knownFailuresYaml,
  listedProjects,
  type Tested,
  type TestGroup,
  tally,
  testGroups,
  testNotices,
} from '../test-summary.ts';
import { noticeView } from './decision.ts';
import { badge, type Content, copyable, fileLink, html, prose } from './markup.ts';

const TONES: Record<TestGroup['kind'], string> = {
  broken: 'bad',
  notTested: 'unsure',
  rewritten: 'unsure',
  preexisting: 'unsure',
  flaky: 'unsure',
  removed: 'unsure',
  proving: 'good',
};
const UNFOLDED: TestGroup['kind'][] = ['broken', 'notTested', 'rewritten'];
const MOST_LISTED = 1000;

export function testsView(result: Tested, logs: string[]): Content {
  return [
    suite(result.tests),
    testGroups(result).map((tests) => [group(tests), tests.kind === 'notTested' && linesToAdd(result.tests)]),
    testNotices(result.tests).map(noticeView),
    logList(logs),
  ];
}

function suite(facts: TestFacts): Content {
  const line = (name: Content, command: string | null, counts: string | null) =>
    html`<p>${name} <code>${command}</code> <span class="aside">${counts && `· ${counts}`}</span></p>`;
  const projects = listedProjects(facts);
  if (projects.length > 0) {
    return projects.map((project) => line(html`<b>${project.name}</b>`, project.testCommand, tally(project)));
  }
  return facts.command ? line(null, facts.command, tally(facts)) : html`<p class="aside">No suite ran.</p>`;
}

function group({ kind, title, tests }: TestGroup): Content {
  const rest = tests.length - MOST_LISTED;
  return html`
    <details class="card ${TONES[kind]}" ${UNFOLDED.includes(kind) && 'open'}>
      <summary>${title} ${badge(number(tests.length))}</summary>
      <ul class="tests" tabindex="0">
        ${tests.slice(0, MOST_LISTED).map(test)}
        ${rest > 0 && html`<li>and ${number(rest)} more, in ${fileLink('result.json', 'result.json')}</li>`}
      </ul>
    </details>`;
}

function test({ name, file, scope, project, log, message, ruling }: RewrittenName): Content {
  const where = [project, file && !name.includes(file) && file, scope !== file && scope].filter(Boolean).join(' · ');
  return html`
    <li>
      <div><span><code>${name}</code> <span class="aside">${where}</span></span>${log && fileLink('Log', log)}</div>
      ${message && html`<samp>${truncate(stripVTControlCharacters(message), 2000)}</samp>`}
      ${ruling && html`<blockquote><b>It does not block:</b> ${prose(ruling)}</blockquote>`}
    </li>`;
}

function linesToAdd(facts: TestFacts): Content {
  const items = knownFailureItems(facts);
  return (
    items.length > 0 && copyable(prose(HOW_TO_ACCEPT_UNTESTED), 'the lines to add', `${knownFailuresYaml(items)}\n`)
  );
}

function logList(logs: string[]): Content {
  const item = (path: string) => html`<li>${fileLink(path.replace(/^logs\//, ''), path)}</li>`;
  return (
    logs.length > 0 &&
    html`
      <details class="card">
        <summary>All logs ${badge(number(logs.length))}</summary>
        <ul class="logs">${logs.map(item)}</ul>
      </details>`
  );
}

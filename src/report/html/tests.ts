import type { TestName } from '../../suite/facts.ts';
import { clip, number } from '../figures.ts';
import { withoutColour } from '../inert.ts';
import { type Tested, type TestGroup, tally, testGroups, testNotices } from '../test-summary.ts';
import { notice } from './judgement.ts';
import { type Content, html } from './markup.ts';

const TONES = { broken: 'bad', preexisting: 'unsure', flaky: 'unsure', removed: 'unsure', proving: 'good' };
const MOST_LISTED = 1000;

export function testsView(result: Tested): Content {
  const { command } = result.tests;
  const counts = tally(result.tests);
  return [
    command
      ? html`<p><code>${command}</code> <span class="aside">${counts && `· ${counts}`}</span></p>`
      : html`<p class="aside">No suite ran.</p>`,
    testNotices(result.tests).map(notice),
    testGroups(result).map(group),
  ];
}

function group({ kind, title, tests }: TestGroup): Content {
  const rest = tests.length - MOST_LISTED;
  return html`
    <details class="card ${TONES[kind]}" ${kind === 'broken' && 'open'}>
      <summary>${title} <span class="badge">${number(tests.length)}</span></summary>
      <ul class="tests" tabindex="0">
        ${tests.slice(0, MOST_LISTED).map(test)}
        ${rest > 0 && html`<li>and ${number(rest)} more, in <a href="result.json">result.json</a></li>`}
      </ul>
    </details>`;
}

function test({ name, message }: TestName): Content {
  return html`<li><code>${name}</code>${message && html`<samp>${clip(withoutColour(message), 2000)}</samp>`}</li>`;
}

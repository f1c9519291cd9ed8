/** The files in released/ were written by the first release, before there were findings. Only paths and spacing were changed. */
import { expect, test } from 'vitest';
import { findingId } from '../../src/core/result/finding-id.ts';
import { migrated } from '../../src/core/result/migrate.ts';
import { renderHtml } from '../../src/report/html.ts';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { renderSarif } from '../../src/report/sarif.ts';
import { renderTerminal } from '../../src/report/terminal.ts';
import audit from './released/audit.json' with { type: 'json' };
import change from './released/change/result.json' with { type: 'json' };
import testsBroken from './released/tests-broken.json' with { type: 'json' };

test.each([
  [change, 'regression'],
  [testsBroken, 'regression'],
  [audit, 'claim-unmet'],
])('a refutation shows as one finding, with the id that it is stored under: %#', (result, reason) => {
  const comment = renderMarkdown(result);
  expect(comment.match(/\*\*Finding.*/g)).toEqual([`**Finding** \`${findingId(result)}\` · **open** · ${reason}`]);
  for (const text of [comment, renderHtml(result), renderTerminal(result, { color: false, out: 'out' })]) {
    // The top of the page may also lead to it.
    expect(text.replace(/<header.*<\/header>/s, '').match(/Zero is lost\./g)).toHaveLength(1);
    expect(text).toMatch(/src\/clamp\.js:1.*node probe\.js|node probe\.js.*src\/clamp\.js:1/s);
  }
});

test("the suite's part of a summary stays with the verdict, and what the headline names comes first", () => {
  expect(renderMarkdown(testsBroken)).toMatch(/did not fail on base\.\n\n\*\*Suite.*caps at the top.*\*\*Finding/s);
});

test("an audit's alert keeps the fingerprint that the release gave it", () => {
  const [{ partialFingerprints }] = JSON.parse(renderSarif(migrated(audit))).runs[0].results;
  expect(partialFingerprints).toMatchObject({
    'claim/v1': '5fbd1f5feb8497cb9ad50ca6e266f51aa1d5ef6b0b9392caa190c3de84ccded3',
  });
});

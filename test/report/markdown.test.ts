import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { renderFailure, renderMarkdown } from '../../src/report/markdown.ts';
import { propertyRuns } from '../support/properties.ts';
import {
  EVERYTHING_HOSTILE,
  hostileResults,
  hostileText,
  LIVE_IN_RAW_TEXT,
  resultRuns,
  resultsWith,
} from './hostile.ts';
import {
  agentRun,
  audit,
  BASE,
  backtest,
  backtestRow,
  CONFIRMED,
  change,
  claimResult,
  EVERY_STATE,
  finding,
  findingWith,
  HEAD,
  inconclusive,
  LINKS,
  NOTE,
  REFUTED,
  refutedBy,
  testFacts,
} from './results.ts';

const named = (count, name) => Array.from({ length: count }, (_, index) => ({ name: `${name} ${index}` }));
const broken = (facts) => change({ verdict: 'REFUTED', reason: 'tests-broken', tests: testFacts(facts) });

describe('a change', () => {
  test('gives the verdict, the case at a glance, the lines, the folded probe, the suite and one footer', () => {
    expect(
      renderMarkdown(change(REFUTED), { ...LINKS, pullNumber: 7 }),
    ).toBe(`### ❌ REFUTED: the change breaks something that worked

**Finding** \`a1b2c3\` · **open** · regression

\`clamp(0, -5, 5)\` gives -5, because \`value || low\` takes 0 for a missing value.

| Input | Expected | Actual |
| --- | --- | --- |
| \`clamp(0, -5, 5)\` | \`0\` | \`-5\` |

- [\`src/clamp.js:2\`](${LINKS.repositoryUrl}/blob/${HEAD}/src/clamp.js#L2): \`return Math.max(value || low, low);\`

<details><summary>Counterexample: passes on base, fails (exit 1) on head</summary>

\`probe.js\`

\`\`\`js
assert.equal(clamp(0, -5, 5), 0);
\`\`\`

\`\`\`sh
node probe.js
\`\`\`

Its output:

\`\`\`text
AssertionError: -5 !== 0
\`\`\`

</details>

To check a fix, run \`refuter replay 7\`; \`--keep\` leaves the probe in your tree as a test. If this is intended, someone with write access, other than the author, can accept it with the comment \`/refuter intended a1b2c3 reason\`.

**Suite:** \`npm test\` · 42 tests, none failed

<sub>Refuter · [\`ccccccc\`](${LINKS.repositoryUrl}/commit/${HEAD}) · $0.12 · 48 s · [report and transcripts](${LINKS.artifactUrl}) · [run](${LINKS.runUrl})</sub>
`);
  });

  test.each([
    [{ gateFiles: ['.github/refuter.yml'] }, "gate's own files.** Review them by hand: `.github/refuter.yml`"],
    [
      { unreviewed: ['src/a.js', 'src/b.js'], agents: [{ name: 'adversarial-verifier' }] },
      'A verifier could not read these files, or did not finish with them: `src/a.js`, `src/b.js`',
    ],
    [
      { ...REFUTED, passed: true, override: { by: 'lead', reason: 'Intended.' } },
      '`lead` passed this commit: Intended.',
    ],
    [{ ...inconclusive('disputed', 'Overturned twice.'), passed: true }, '**Not blocking.**'],
    [{ sandbox: 'none' }, '`sandbox: none`'],
    [{ reused: { startedAt: '2026-01-01T10:20:30.000Z' } }, 'run of 2026-01-01 10:20 UTC, so its verdict stands'],
    [{ tests: testFacts({ projectsLeftOut: 49 }) }, '**49 projects left out.**'],
    [
      { tests: testFacts({ notices: ['The results came from `head-reports`.'] }) },
      '\n\nThe results came from `head-reports`.',
    ],
    [{ scope: 'tests-only' }, 'only tests ran'],
    [{ costEstimated: true }, '$0.12 (estimated)'],
    [{ uncommitted: true }, 'uncommitted work'],
    [refutedBy(finding({ promise: 'never throws' })), '**Promised:** “never throws”'],
    [{ tests: testFacts({ passWithoutChange: true }) }, 'tests also pass without the change'],
    [{ tests: testFacts({ editedScripts: ['package.json'] }) }, 'how tests are run in: `package.json`'],
    [{ tests: testFacts({ removed: named(1, 'old') }) }, 'Removed or newly skipped (1): `old 0`'],
    [{ tests: testFacts({ commonCause: 'One import.' }) }, '**Likely cause.** One import.'],
    [
      { ...REFUTED, problems: [{ reason: 'no-tests', message: 'Set one.' }] },
      '**Problems:**\n\n- `no-tests`: Set one.',
    ],
  ])('states what limits the verdict, and only then: %#', (fields, expected) => {
    expect(renderMarkdown(change(fields))).toContain(expected);
    expect(renderMarkdown(change())).not.toContain(expected);
  });

  test('lists no file as unreviewed when no agent ran at all', () => {
    expect(renderMarkdown(change({ unreviewed: ['src/a.js'] }))).not.toContain('src/a.js');
  });

  test('an unfinished run names its reason and its remedy once, and no other verdict', () => {
    const comment = renderMarkdown(change(inconclusive('budget', 'Raise max-cost.')));
    expect(comment).toMatch(/^### ⚠️ INCONCLUSIVE: the budget ran out \(budget\)/);
    expect(comment.match(/Raise max-cost\./g)).toHaveLength(1);
    expect(comment).not.toMatch(/REFUTED|CONFIRMED/);
  });

  test('names ten failing tests in all, broken ones first, and counts the rest', () => {
    const facts = {
      broken: named(7, 'failing'),
      preexisting: named(5, 'failing old'),
      flaky: named(2, 'failing flaky'),
    };
    const comment = renderMarkdown(broken(facts));
    expect(comment.match(/`failing/g)).toHaveLength(10);
    expect(comment).toContain('`failing old 2`, and 2 more');
    expect(comment).toContain('Flaky, passed on a rerun (2).');
  });

  test('5,000 failures with multibyte names fit, with the verdict, ten names, the count and the footer', () => {
    const tests = named(5000, '試験🧪'.repeat(300)).map((test) => ({ ...test, message: '失敗'.repeat(2000) }));
    const comment = renderMarkdown(broken({ broken: tests }), LINKS);
    expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(15_000);
    expect(comment).toMatch(/^### ❌ REFUTED: the change breaks 5,000 tests/);
    expect(comment).toContain('- and 4,990 more');
    expect(comment).toContain(LINKS.artifactUrl);
  });

  test('cuts a summary after 300 words', () => {
    expect(renderMarkdown(change({ summary: 'word '.repeat(400) })).match(/word/g)).toHaveLength(300);
  });

  test('shows a probe whole or not at all', () => {
    const files = [{ path: 'probe.js', content: 'check();\n'.repeat(1000) }];
    const comment = renderMarkdown(change(refutedBy(findingWith({ files }))));
    expect(comment).not.toContain('check();');
    expect(comment).toContain('too long to show here');
  });

  test("links each quote to its own side, and the footer to the pull request's commit", () => {
    const evidence = [{ path: 'docs/a (é).md', line: 9, quote: 'old', side: 'base' }];
    const comment = renderMarkdown(change({ evidence }), { ...LINKS, headCommit: 'd'.repeat(40) });
    expect(comment).toContain(`/blob/${BASE}/docs/a%20%28%C3%A9%29.md?plain=1#L9) on base`);
    expect(comment).toContain(`/commit/${'d'.repeat(40)}`);
    const local = { ...LINKS, headCommit: 'd'.repeat(40), headIsLocal: true };
    expect(renderMarkdown(change(), local)).toContain(`/blob/${local.headCommit}/src/clamp.js`);
    expect(renderMarkdown(change({ uncommitted: true }), LINKS)).not.toContain('/blob/');
  });
});

describe('findings', () => {
  test('each has its id and state, a fix is told once, and a note is only counted', () => {
    const comment = renderMarkdown(change({ ...refutedBy(...EVERY_STATE), notes: [NOTE, NOTE] }));
    expect(comment).toContain(`
- \`d4e5f6\` · **fixed** · NaN is lost. · Its probe passes.
- \`778899\` · **intended** · Strings throw. · \`lead\` accepted it: Agreed.
- \`ffeedd\` · **note** · It now fails on base too.
`);
    expect(comment).toContain('`report.html` also has 2 notes, which do not block.');
    expect(comment).not.toMatch(/0a0b0c|Long mended|Infinity wraps|An old bug/);
  });

  test('a fault that replayed gets a line, whether it awaits its challenge or was not upheld', () => {
    const overturned = { ...NOTE, summary: 'Zero is lost.', ruling: { upheld: false, reason: 'No caller passes 0.' } };
    const findings = [finding({ state: 'unchallenged', summary: 'NaN is lost.', ruling: undefined })];
    const comment = renderMarkdown(
      change({ ...inconclusive('disputed', 'Twice.'), findings, notes: [overturned, NOTE] }),
    );
    expect(comment).toContain(
      '**unchallenged** · `src/clamp.js:2` · NaN is lost. · It replayed, and awaits its challenge.',
    );
    expect(comment).toContain('\n- Zero is lost. · **The ruling:** No caller passes 0.\n');
    expect(comment).toContain('also has 1 note,');
  });

  test('a green result offers nothing to accept or replay', () => {
    const comment = renderMarkdown(change({ findings: EVERY_STATE.slice(1) }));
    expect(comment).toMatch(/^### ✅ CONFIRMED: nothing blocks, with 1 finding accepted as intended/);
    expect(comment).not.toMatch(/\/refuter intended|refuter replay|<details>/);
  });

  test.each([3, 20, 100])('all of %i long findings are named within the limit', (length) => {
    const ids = Array.from({ length }, (_, index) => `id${index}`);
    const findings = ids.map((id) => finding({ id, summary: 'A long account. '.repeat(90) }));
    const comment = renderMarkdown(change(refutedBy(...findings)), LINKS);
    expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(15_000);
    expect(comment.match(/id\d+(?=` · \*\*open)/g)).toEqual(ids);
    expect(comment).toContain('node probe.js');
    expect(comment).toContain('`/refuter intended ID reason`');
  });

  test.each([
    "merge({ query: { page: '1' } }, { query: parse('a=1') })",
    'a || b',
    '`a template literal`',
    'tag`x` + "<b>" + @name',
    'if (a) {\n  b();\n}',
    `f(${'1, '.repeat(200)})`,
  ])('an input stays one piece of code: %#', (input) => {
    const parser = new MarkdownIt();
    const page = parser.render(renderMarkdown(change(refutedBy(findingWith({ input })))));
    expect(page.replaceAll('\n</code>', '</code>')).toContain(`<code>${parser.utils.escapeHtml(input)}</code>`);
  });

  test.each([
    '```js\nif (a) {\n  b(@c);\n}\n```',
    '~~~\nif (a) {\n  b(@c);\n}\n~~~',
    '\n    if (a) {\n      b(@c);\n    }\n',
  ])('code in a summary stays a block: %j', (code) => {
    const summary = `This throws:\n${code}\nAsk @lead.`;
    expect(renderMarkdown(change(refutedBy(finding({ summary }))))).toContain(
      'This throws:\n\n```\nif (a) {\n  b(@c);\n}\n```\n\nAsk `@lead`.',
    );
  });

  test('an audit shows each once, and what was fixed under a claim that now holds', () => {
    const [open, fixed] = EVERY_STATE;
    const claims = [claimResult('holds', { ...CONFIRMED, findings: [fixed] }, 1), claimResult('fails', REFUTED, 2)];
    const comment = renderMarkdown(audit({ findings: [open, fixed], claims }));
    expect(comment.match(/\w+` · \*\*\w+/g)).toEqual(['a1b2c3` · **open', 'd4e5f6` · **fixed']);
    expect(comment).toContain('write access can accept it with the comment `/refuter intended a1b2c3 reason`');
  });
});

describe('the suite', () => {
  const comment = (facts) => renderMarkdown(change({ tests: testFacts(facts) }));

  test("a rewritten test is named with its failure, and with the challenger's ruling once there is one", () => {
    const rewritten = [
      { name: 'caps', message: '12 !== 9' },
      { name: 'old', message: 'gone', ruling: 'Declared.' },
    ];
    expect(comment({ rewritten })).toContain('- `caps`: `12 !== 9`\n- `old`: `gone`. **It does not block:** Declared.');
  });

  test('an untested file is named with its cause, and with the lines that accept it where any would', () => {
    const untested = { name: 'tests/test_a.py', message: "No module named 'pretend'" };
    expect(comment({ notTested: [untested] })).toContain("- `tests/test_a.py`: No module named 'pretend'");
    expect(comment({ notTested: [untested] })).not.toContain('known-failures');
    const twice = [1, 2].map(() => ({ ...untested, accept: untested.name }));
    expect(comment({ notTested: twice })).toContain('```yaml\nknown-failures:\n  - tests/test_a.py\n```');
  });

  test('a long list of such lines says how to get the rest', () => {
    const notTested = named(500, 'needs a database').map(({ name }) => ({ name, message: 'Refused.', accept: name }));
    const [, yaml, rest] = comment({ notTested }).match(
      /```yaml\n(.*)```.*with (\d+) more lines. `refuter doctor --write`/s,
    );
    expect(parse(yaml)['known-failures']).toEqual(notTested.slice(0, 500 - rest).map(({ name }) => name));
  });

  test('known failures are said to guard nothing', () => {
    expect(comment({ preexisting: named(1, 'old') })).toContain('known failures, which guard nothing (1): `old 0`');
  });

  test('an override is offered only where the lines would not lift the block', () => {
    const links = { pullNumber: 7, headCommit: BASE };
    const blocked = (accept, fields) => {
      const tests = testFacts({ notTested: [{ name: 'a', message: 'b', accept }] });
      return change({ ...inconclusive('not-tested', 'One test guards nothing.'), tests, ...fields });
    };
    expect(renderMarkdown(blocked(), links)).toContain(
      `other than the author, can pass this commit with the comment \`/refuter override ${BASE} reason\`.`,
    );
    expect(renderMarkdown(blocked('a'), links)).not.toContain('override');
    expect(renderMarkdown(blocked(undefined, { passed: true }), links)).not.toContain('override');
    expect(renderMarkdown(change(inconclusive('model-error', '')), links)).toContain('/refuter override');
    expect(renderMarkdown(change(inconclusive('model-error', '')))).not.toContain('override');
  });

  test('those lines are YAML that gives back the name, whatever it is', () => {
    const parser = new MarkdownIt({ html: true });
    const awkward = fc.constantFrom(
      'true',
      '1.0',
      'a: b',
      '- a',
      '# a',
      '*a',
      'a[0], "b"',
      "it's",
      '---',
      'a\\b',
      '9\u202fAM',
    );
    const names = fc.oneof(awkward, hostileText).filter((name) => name.length > 0 && name.length < 250);
    const property = fc.property(names, (accept) => {
      const page = parser.render(comment({ notTested: [{ name: 'a', message: 'b', accept }] }));
      const [, escaped] = page.match(/<pre><code[^>]*>([^<]*)/);
      const yaml = parser.utils.unescapeAll(escaped.replaceAll('\\', '\\\\'));
      expect(parse(yaml)).toEqual({ 'known-failures': [accept] });
    });
    fc.assert(property, propertyRuns);
  });

  test('several projects are listed with their commands and counts', () => {
    const project = (name, testCommand) => ({ name, path: name, testCommand, total: 21, failed: 0, skipped: 0 });
    expect(comment({ projects: [project('api', 'pytest'), project('web', 'npm test')] })).toContain(
      '**Suite:** 2 projects · 42 tests, none failed\n\n- `api` · `pytest` · 21 tests, none failed\n- `web` · `npm test`',
    );
  });
});

test('a skipped change says why, and does not read as verified', () => {
  const skipped = { ...inconclusive('skipped', ''), problems: [], skipped: 'paths', passed: true };
  const comment = renderMarkdown(change({ ...skipped, tests: testFacts({ command: null }) }));
  expect(comment).toMatch(/^### ⏭️ SKIPPED: nothing was checked, since every changed file is in skip-paths\n\n<sub>/);
});

test('an audit lists its claims worst first, and gives each counterexample once', () => {
  const comment = renderMarkdown(audit(), LINKS);
  expect(comment).toMatch(/^### ❌ REFUTED: 1 of 2 claims found false/);
  expect(comment).toMatch(/\| ❌ REFUTED `claim-unmet` \| clamp leaves.*#L4\) \|\n\| ✅ CONFIRMED \| clamp never/);
  expect(comment.match(/<details>/g)).toHaveLength(1);
});

test('a backtest gives its figures and each change, and no verdict of its own', () => {
  const comment = renderMarkdown(backtest());
  expect(comment).toMatch(/^### Backtest: the gate would have blocked 1 of 2 changes/);
  expect(comment).toContain('| 50% | 0% | $0.06 | 24 s |');
  expect(comment).toContain('| `ccccccc` | Simplify clamp | ❌ REFUTED `regression` | **blocked** | $0.06 | 24 s |');
});

test('a backtest has one word for a skipped change, and explains it', () => {
  const changes = [backtestRow(HEAD, 'Docs', inconclusive('skipped', ''))];
  const figures = { ...backtest().figures, inconclusiveShare: { skipped: 1 } };
  const comment = renderMarkdown(backtest({ changes, figures, scope: 'tests-only' }));
  expect(comment).toMatch(
    /There was no key.*Inconclusive \| Skipped.*0% \| 100%.*⏭️ SKIPPED \|.*- SKIPPED: nothing was/s,
  );
  expect(comment).not.toContain('INCONCLUSIVE');
});

test("an agent's report keeps its lists and code, and says when it is partial or missing", () => {
  const text = '## Found\n- **One:** ask @lead\n```js\nuse(a[0]);\n```\nDone.';
  expect(renderMarkdown(agentRun({ report: { text, partial: true } }))).toContain(
    '### Partial report from Explore\n\n#### Found\n\n- One: ask `@lead`\n\n```\nuse(a[0]);\n```\n\nDone.',
  );
  const failed = agentRun({ report: null, problems: [{ reason: 'budget', message: 'Raise max-cost.' }] });
  expect(renderMarkdown(failed)).toContain(
    'INCONCLUSIVE: Explore did not finish (budget)\n\n- `budget`: Raise max-cost.',
  );
});

describe('text stays text', () => {
  const parser = new MarkdownIt({ html: true, linkify: true });
  const OWN_TAG =
    /<\/?(?:h[34]|p|[uo]l|li|strong|blockquote|table|thead|tbody|t[rhd]|details|summary|sub|pre)>|<ol start="\d+">|<a href="https:\/\/github\.com\/acme\/shop\/[^"]*">|<\/a>/g;

  function expectInert(markdown) {
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(15_000);
    expect(markdown).not.toMatch(LIVE_IN_RAW_TEXT);
    const page = parser.render(markdown);
    const outsideCode = page.replace(/<code( class="language-\w+")?>[^<]*<\/code>/g, ' ').replace(OWN_TAG, ' ');
    expect(outsideCode).not.toMatch(/[<@]|#\d|GH-\d|:evil:|\$evil|:\/\/|www\./);
    expect(page.match(/<details>/g)?.length).toBe(page.match(/<\/details>/g)?.length);
    expect(page).toMatch(/\n<p><sub>Refuter.*<\/sub><\/p>\n$/);
  }

  test('the check fails on text that was not made inert', () => {
    const footer = '\n\n<sub>Refuter</sub>\n';
    expectInert(`plain${footer}`);
    for (const text of ['@evil', '![a](b)', '```', '</details>', '::error::']) {
      expect(() => expectInert(text + footer)).toThrow();
    }
  });

  test('in every field of every kind of result', () => {
    const property = fc.property(hostileResults, (results) => {
      for (const result of results) expectInert(renderMarkdown(result, LINKS));
    });
    fc.assert(property, resultRuns);
  });

  test('in the message of a run that could not start', () => {
    fc.assert(
      fc.property(hostileText, (text) => expectInert(renderFailure(text, LINKS))),
      propertyRuns,
    );
    expect(renderFailure('One fault.\nAnother.')).toContain(
      'INCONCLUSIVE: Refuter could not run\n\nOne fault.\n\nAnother.',
    );
  });

  // Three of these grow when they are made inert or counted in bytes.
  test.each([EVERYTHING_HOSTILE, '\u{e0041}', '` ', '語'])('when every field is far too long: %#', (unit) => {
    const text = unit.repeat(20_000 / unit.length);
    const results = resultsWith(() => text, 12).filter(({ kind }) => kind !== 'audit');
    for (const result of results) expectInert(renderMarkdown(result, LINKS));
    expectInert(renderFailure(text, LINKS));
  });

  test('when every field is far too long in an audit, with more claims than are shown in full', () => {
    const text = '語'.repeat(20_000);
    const long = resultsWith(() => text, 6).find(({ kind }) => kind === 'audit');
    expectInert(renderMarkdown(long, LINKS));
  });
});

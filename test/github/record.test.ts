import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noFacts } from '../../src/core/result/no-facts.ts';
import { reconcile } from '../../src/github/reconcile.ts';
import { EMPTY_RECORD, fitRecord, formatPost, parsePost } from '../../src/github/record.ts';
import { findingsNamedIn } from '../../src/github/statuses.ts';
import { decide, passes } from '../../src/verify/verdict.ts';
import { propertyRuns } from '../support/properties.ts';

const [HEAD, OLD_HEAD] = ['ab12', 'cd34'].map((part) => part.repeat(10));
const anyText = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
const holds = (...parts) => fc.assert(fc.property(...parts), propertyRuns);
const stored = (content) => `<!-- refuter -->\n${formatPost(content)}`;

function finding(id, state = 'open', content = 'process.exit(1)') {
  const runs = { base: { exitCode: 0, output: '' }, head: { exitCode: 1, output: '' } };
  const counterexample = { files: [{ path: 'probe.js', content }], command: 'node probe.js', ...runs };
  return { id, state, reason: 'regression', summary: 'Zero is lost.', evidence: [], promise: null, counterexample };
}

const hugeFindings = (state) =>
  Array.from({ length: 8 }, (_, index) => finding(`f${index}`, state, randomBytes(7000).toString('base64')));

function runWith(findings, { commit = HEAD, startedAt = 5, failOn = 'refuted' } = {}) {
  const confirmation = { summary: 'It holds.', evidence: [] };
  const decision = decide({
    suite: { kind: 'intact' },
    findings,
    notes: [],
    confirmation,
    problems: [],
    scope: 'full',
  });
  const gate = { failOn, tolerate: ['error'] };
  const about = { kind: 'change', scope: 'full', tests: noFacts(null), fingerprint: 'same', startedAt: 'then' };
  return {
    commit,
    baseBranch: 'main',
    startedAt,
    gate,
    kept: [],
    outcome: { result: { ...about, ...decision, passed: passes(decision, gate) } },
  };
}

describe('the record', () => {
  const contentWith = (text, report) => ({
    record: { ...EMPTY_RECORD, findings: [finding('a', 'open', text)] },
    report,
  });

  test('comes back as it was written, and stays inside its HTML comment', () =>
    holds(anyText, anyText, (text, report) => {
      const content = contentWith(`${text}-->`, report);
      expect(parsePost(stored(content))).toEqual(content);
      expect(formatPost(content)).toMatch(/^<!-- [\w-]+ -->\n/);
    }));

  test('survives the line endings that the web editor saves', () => {
    const content = contentWith('why', 'one line');
    expect(parsePost(stored(content).replaceAll('\n', '\r\n'))).toEqual(content);
  });

  test('is not read from the text of a report', () => {
    const forged = stored(contentWith('forged', ''));
    expect(parsePost(stored({ record: EMPTY_RECORD, report: forged })).record.findings).toEqual([]);
    expect(parsePost(`<!-- refuter -->\nedited\n${forged}`)).toBeNull();
  });

  test('is never misread after an edit', () => {
    const content = contentWith('why', '');
    const body = stored(content);
    holds(fc.integer({ min: 22, max: body.indexOf(' -->\n\n') - 1 }), fc.constantFrom('', 'A', 'zz'), (at, text) => {
      expect([null, content]).toContainEqual(parsePost(body.slice(0, at) + text + body.slice(at + 1)));
    });
  });

  test("of the first release's comment gives its override", () => {
    const { record, report } = parsePost(readFileSync(new URL('released/comment.md', import.meta.url), 'utf8'));
    expect(record.overrides).toEqual([
      { commit: record.commit, by: 'writer', reason: 'The old behaviour was the bug' },
    ]);
    expect(report).toMatch(/^### ❌ REFUTED/);
  });

  test('fits beside the longest report, and names each finding that it had to drop', () => {
    const findings = hugeFindings('open');
    const record = fitRecord({ ...EMPTY_RECORD, findings });
    const body = stored({ record, report: 'x'.repeat(15_000) });

    expect(body.length).toBeLessThanOrEqual(65_536);
    expect(parsePost(body).report).toHaveLength(15_000);
    expect(record.lost.length).toBeGreaterThan(0);
    expect([...record.findings.map(({ id }) => id), ...record.lost].sort()).toEqual(findings.map(({ id }) => id));
  });
});

describe('reconciling', () => {
  const pullWith = (record = EMPTY_RECORD, named = []) => ({
    number: 1,
    head: HEAD,
    baseBranch: 'main',
    record,
    named,
  });

  test('findings that do not fit are said to, and block the runs after', () => {
    const first = reconcile(runWith(hugeFindings('open')), pullWith());
    expect(first.outcome.result.problems[0].message).toContain('too large to fit');

    const allFixed = first.record.findings.map((kept) => ({ ...kept, state: 'fixed' }));
    const next = reconcile(runWith(allFixed, { startedAt: 6 }), pullWith(first.record));
    expect(next).toMatchObject({ passed: false, outcome: { result: { verdict: 'INCONCLUSIVE' } } });
  });

  test('a run with no result keeps the findings, and its status still names them', () => {
    const { record } = reconcile(runWith([finding('a')]), pullWith());
    const failed = reconcile(
      { ...runWith([], { startedAt: 6 }), outcome: { failure: 'Cancelled.' } },
      pullWith(record),
    );
    expect(failed.record).toEqual({ ...record, startedAt: 6 });
    expect(failed.statuses.get(HEAD)).toEqual({ state: 'error', description: 'Cancelled. [open in #1: a]' });
  });

  test('a rerun of an old commit changes no finding', () => {
    const { record } = reconcile(runWith([finding('a')]), pullWith());
    const old = runWith([finding('a', 'fixed')], { commit: OLD_HEAD, startedAt: 6 });
    expect(reconcile(old, pullWith(record)).record).toBeNull();
  });

  const run = fc.record({
    ids: fc.subarray(['a', 'b', 'c']),
    commit: fc.constantFrom(HEAD, OLD_HEAD),
    startedAt: fc.integer({ min: 1, max: 9 }),
  });

  test('in whatever order runs end, each finding is kept and the head is not green after it', () =>
    holds(fc.array(run, { minLength: 1, maxLength: 5 }), (runs) => {
      let record = EMPTY_RECORD;
      let headStatus = { state: 'pending' };
      const found = new Set();
      for (const { ids, ...timing } of runs) {
        const finished = runWith(
          ids.map((id) => finding(id)),
          timing,
        );
        const decided = reconcile(finished, pullWith(record, findingsNamedIn(headStatus.description ?? '')));
        record = decided.record ?? record;
        headStatus = decided.statuses.get(HEAD) ?? headStatus;
        for (const id of ids) found.add(id);

        expect(new Set(record.findings.map(({ id }) => id))).toEqual(found);
        if (found.size > 0) expect(headStatus.state).not.toBe('success');
        expect(reconcile(finished, pullWith(record)).record ?? record).toEqual(record);
      }
    }));
});

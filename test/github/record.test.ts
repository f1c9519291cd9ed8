import { randomBytes } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noFacts } from '../../src/core/result/no-facts.ts';
import { reconcile } from '../../src/github/reconcile.ts';
import { EMPTY_RECORD, fitRecord, formatPost, parsePost, withKept } from '../../src/github/record.ts';
import { findingsNamedIn } from '../../src/github/statuses.ts';
import { propertyRuns } from '../support/properties.ts';
import { finding, LENIENT, outcomeWith, released } from './without-run.ts';

const [HEAD, OLD_HEAD] = ['ab12', 'cd34'].map((part) => part.repeat(10));
const anyText = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
const holds = (...parts) => fc.assert(fc.property(...parts), propertyRuns);
const stored = (content) => `<!-- refuter -->\n${formatPost(content)}`;

const hugeFindings = (state) =>
  Array.from({ length: 8 }, (_, index) => finding(`f${index}`, state, randomBytes(7000).toString('base64')));

const runWith = (findings, { commit = HEAD, startedAt = 5 } = {}) => ({
  commit,
  baseBranch: 'main',
  startedAt,
  gate: LENIENT,
  kept: [],
  outcome: outcomeWith(findings),
});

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

  test('that cc02c5b wrote gives its override', () => {
    const { record, report } = parsePost(released('cc02c5b-comment'));
    expect(record.overrides).toEqual([
      { commit: record.commit, by: 'writer', reason: 'The old behaviour was the bug' },
    ]);
    expect(report).toMatch(/^### ❌ REFUTED/);
  });

  test.each(['ad3caa9-comment', 'ad3caa9-issue'])(
    'in %s opens whole, but for a verdict that no run could reuse',
    (name) => {
      const encoded = released(name).split('\n')[1].split(' ')[1];
      const { verdict: _, ...written } = JSON.parse(gunzipSync(Buffer.from(encoded, 'base64url')).toString());
      expect(written.findings).not.toEqual([]);
      expect(parsePost(released(name)).record).toMatchObject(written);
    },
  );

  test('gives up its settled findings before one that awaits its challenger', () => {
    const findings = [...hugeFindings('fixed'), finding('late', 'unchallenged')];
    const { record } = parsePost(stored({ record: { ...EMPTY_RECORD, findings }, report: '' }));
    expect(record.lost).not.toEqual([]);
    expect(record.findings.at(-1).id).toBe('late');
  });

  test('keeps what was measured, and gives up only the verdict where that is too much', () => {
    const recordOf = (lines) => {
      const measurement = { files: [{ path: 'a.js', byTests: lines, byProbes: [], notRun: [] }], unmeasured: [] };
      const checks = {
        suite: { kind: 'intact' },
        confirmation: null,
        problems: [],
        measurement,
        mutants: { tried: 1, survived: [] },
      };
      const verdict = { fingerprint: 'f', startedAt: '', checks, notes: [], tests: noFacts(null) };
      return { ...EMPTY_RECORD, verdict, suite: { base: HEAD, reason: 'verified', tests: noFacts(null) } };
    };
    const [usual, huge] = [2000, 50_000].map((length) => recordOf(Array.from({ length }, (_, at) => at + 1)));
    expect(parsePost(stored({ record: usual, report: '' })).record).toEqual(usual);
    expect(parsePost(stored({ record: huge, report: '' })).record).toEqual({ ...huge, verdict: undefined });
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
    ending: fc.constantFrom('open', 'unchallenged', 'cancelled'),
    commit: fc.constantFrom(HEAD, OLD_HEAD),
    startedAt: fc.integer({ min: 1, max: 9 }),
  });

  test('in whatever order runs end, each finding is kept and the head is not green after it', () =>
    holds(fc.array(run, { minLength: 1, maxLength: 5 }), (runs) => {
      let record = EMPTY_RECORD;
      let headStatus = { state: 'pending' };
      const found = new Set();
      for (const { ids, ending, ...timing } of runs) {
        const kept = ids.map((id) => finding(id, 'unchallenged'));
        record = withKept(record, kept);
        const outcome =
          ending === 'cancelled' ? { failure: 'Cancelled.' } : outcomeWith(ids.map((id) => finding(id, ending)));
        const finished = { ...runWith([], timing), kept, outcome };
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

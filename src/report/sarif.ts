import { createHash } from 'node:crypto';
import { blocks } from '../core/result/finding-state.ts';
import type { AuditResult, ClaimResult, Finding, Reason, Result } from '../core/result/result.ts';
import { truncate } from '../core/truncate.ts';
import { ownPart } from './decisions.ts';
import { whyInState } from './document/findings.ts';
import { caseValues } from './document/probes.ts';
import { inertLine } from './inert.ts';
import { encodePath, type SourceLine } from './links.ts';

const RULES: Partial<Record<Reason, string>> = {
  regression: 'A probe passes before the change, and fails after it.',
  'claim-unmet': 'A probe shows that the code does not do what a claim says.',
  contradicted: 'The code contradicts a claim.',
  'tests-broken': 'The test suite fails, and fails again on a rerun.',
};

/** Code scanning refuses a result that has no location. */
const REPOSITORY_ROOT = { path: '.', line: 1 };

/** The findings as SARIF 2.1.0. What could not be checked is a notification, and marks the run as unfinished. */
export function renderSarif(result: Result | AuditResult): string {
  const findings = findingsWithClaims(result);
  const run = {
    tool: {
      driver: {
        name: 'Refuter',
        rules: Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } })),
      },
    },
    invocations: [
      {
        executionSuccessful: result.problems.length === 0,
        toolExecutionNotifications: result.problems.map((problem) => ({
          level: 'warning',
          descriptor: { id: problem.reason },
          message: message(problem.message),
        })),
      },
    ],
    // An alert closes when its result is gone, so what is fixed or has become a note is only listed in the properties.
    results: [
      ...(result.reason === 'tests-broken' ? [suiteResult(result)] : []),
      ...findings.filter((finding) => blocks(finding) || finding.state === 'intended').map(findingResult),
    ],
    properties: { findings: findings.map(({ id, state }) => ({ id, state })) },
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

type ClaimFinding = Finding & { of?: ClaimResult };

function findingsWithClaims(result: Result | AuditResult): ClaimFinding[] {
  if (result.kind === 'change') return result.findings;
  const ofClaims = result.claims.flatMap((claim) => claim.findings.map((finding) => ({ ...finding, of: claim })));
  return [...ownPart(result).findings, ...ofClaims];
}

function findingResult(finding: ClaimFinding) {
  const { id, state, reason, summary, counterexample, of } = finding;
  const values = counterexample ? caseValues(counterexample).map(([label, code]) => `${label}: ${code}`) : [];
  // Base's lines have no place in the commit that was scanned.
  const quotes = finding.evidence.filter(({ side }) => side === 'head');
  const related = [...(of ? [{ ...of.source, quote: 'The claim' }] : []), ...quotes];
  return {
    ruleId: reason,
    level: state === 'unchallenged' ? 'warning' : 'error',
    message: message(of && `Refuted: "${of.claim}"`, summary, ...values, `Finding ${id} is ${state}.`),
    locations: [location(quotes[0] ?? of?.source ?? REPOSITORY_ROOT)],
    relatedLocations: related.map((place, index) => ({ id: index, ...location(place), message: message(place.quote) })),
    // Neither changes when the lines move, so an alert stays the same alert.
    partialFingerprints: {
      ...(of && { 'claim/v1': createHash('sha256').update(of.claim).digest('hex') }),
      'finding/v1': id,
    },
    ...(state === 'intended' && {
      suppressions: [{ kind: 'external', justification: inertLine(whyInState(finding)) }],
    }),
    properties: { id, state },
  };
}

function suiteResult(result: Result | AuditResult) {
  const { broken } = result.tests;
  const claimsFile = result.kind === 'audit' ? result.claims[0]?.source.path : undefined;
  const path = broken.find(({ file }) => file)?.file ?? claimsFile;
  return {
    ruleId: 'tests-broken',
    level: 'error',
    message: message('The test suite fails.', ...broken.slice(0, 10).map(({ name }) => name)),
    locations: [location(path ? { path, line: 1 } : REPOSITORY_ROOT)],
    partialFingerprints: { 'claim/v1': 'suite' },
  };
}

function location({ path, line }: SourceLine) {
  return { physicalLocation: { artifactLocation: { uri: encodePath(path) }, region: { startLine: line } } };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(...lines: (string | undefined)[]) {
  const text = lines.flatMap((line) => (line ? inertLine(truncate(line, 3000)) : [])).join('\n');
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

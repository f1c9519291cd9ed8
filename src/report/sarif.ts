import { createHash } from 'node:crypto';
import type { AuditResult, ClaimResult } from '../audit/result.ts';
import type { Reason } from '../verify/result.ts';
import { glance } from './counterexample.ts';
import { clip } from './figures.ts';
import { inertLine } from './inert.ts';
import { encodePath, type Place } from './links.ts';

const RULES: Partial<Record<Reason, string>> = {
  'claim-unmet': 'A probe shows that the code does not do what a standing claim says.',
  contradicted: 'The code contradicts a standing claim.',
  'tests-broken': 'The test suite fails, and fails again on a rerun.',
};

/** An audit's findings as SARIF 2.1.0. What could not be checked is a notification, and marks the run as unfinished. */
export function renderSarif(audit: AuditResult): string {
  const refuted = audit.claims.filter(({ verdict }) => verdict === 'REFUTED');
  const run = {
    tool: {
      driver: {
        name: 'Refuter',
        rules: Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } })),
      },
    },
    invocations: [
      {
        executionSuccessful: audit.problems.length === 0,
        toolExecutionNotifications: audit.problems.map((problem) => ({
          level: 'warning',
          descriptor: { id: problem.reason },
          message: message(problem.message),
        })),
      },
    ],
    results: [...(audit.reason === 'tests-broken' ? [suiteFinding(audit)] : []), ...refuted.map(claimFinding)],
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function claimFinding({ claim, source, reason, summary, evidence, counterexample }: ClaimResult) {
  const facts = counterexample ? glance(counterexample).map(([label, value]) => `${label}: ${value}`) : [];
  return {
    ruleId: reason,
    level: 'error',
    message: message(`Refuted: "${claim}"`, summary, ...facts),
    locations: [location(evidence[0] ?? source)],
    relatedLocations: [
      { id: 0, ...location(source), message: message('The claim') },
      ...evidence.map((place, index) => ({ id: index + 1, ...location(place), message: message(place.quote) })),
    ],
    // The claim's words, so that an alert stays the same alert when the lines move.
    partialFingerprints: { 'claim/v1': createHash('sha256').update(claim).digest('hex') },
  };
}

function suiteFinding({ tests, claims }: AuditResult) {
  return {
    ruleId: 'tests-broken',
    level: 'error',
    message: message('The test suite fails.', ...tests.broken.slice(0, 10).map(({ name }) => name)),
    // Code scanning refuses a result with no location, and a test report does not give one.
    locations: [location({ path: claims[0]?.source.path ?? '.', line: 1 })],
    partialFingerprints: { 'claim/v1': 'suite' },
  };
}

function location({ path, line }: Place) {
  return { physicalLocation: { artifactLocation: { uri: encodePath(path) }, region: { startLine: line } } };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(...lines: string[]) {
  const text = lines.map((line) => inertLine(clip(line, 3000))).join('\n');
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

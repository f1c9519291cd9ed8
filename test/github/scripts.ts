/** What the stand-in model says in the tests of the action. */
import { call, say } from '../stand-ins/model.ts';
import { QUOTE } from '../support/sample-project.ts';
import { confirm, refute } from '../support/scripted.ts';

/** The test-runner and the challenger always answer alike; `verifier` plays the rest. */
export const withVerifier = (verifier) => (turn) => {
  if (turn.tools.includes('TestSummary')) return call('TestSummary', { failures: [], commonCause: 'No upper bound.' });
  if (turn.tools.includes('Ruling')) return call('Ruling', { upheld: true, reason: 'Zero is an ordinary input.' });
  return turn.tools.includes('Verdict') ? verifier(turn) : say('Nothing to add.');
};

export const confirmation = (summary = 'The bounds still hold.') => confirm({ summary });

export const confirming = withVerifier(() => confirmation());

export const refutingWith = (probe, summary = 'Zero now gives the lower bound.') =>
  withVerifier(({ index }) =>
    index === 0
      ? call('Probe', probe)
      : refute({ summary, evidence: [{ path: 'src/clamp.js', line: 2, quote: 'value || low' }] }),
  );

export const CLAIMS = {
  '.github/refuter-claims.md': '- clamp keeps to its bounds.\n- clamp never returns zero.\n- clamp is pure.\n',
};

export const refutingTheClaimOnZero = withVerifier(({ task, index }) => {
  if (!task.includes('never returns zero')) return confirmation();
  const content = "import { clamp } from './src/clamp.js';\nprocess.exit(clamp(0, -5, 5) === 0 ? 1 : 0);\n";
  if (index === 0) return call('Probe', { files: [{ path: 'probe.js', content }], command: 'node probe.js' });
  const refutation = { summary: 'It does, for zero.', evidence: [QUOTE], promise: 'never returns zero' };
  return refute(refutation);
});

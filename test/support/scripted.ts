import { call, startModel } from '../stand-ins/model.ts';
import { cleanUp } from './clean-up.ts';
import { modelEnvironment, refuterJson } from './command-line.ts';
import { refuterHere } from './library.ts';
import { QUOTE, SHELL_PROBE, SHELL_TESTS, ZERO_PROBE } from './sample-project.ts';

/** The first added line of the diff that a verifier is shown. Where there is none, a line of the sample project. */
function addedLine({ task }) {
  const added = task.match(/^(\d+)\t\+(.*[a-z\d].*)$/im);
  const file = added && [...task.slice(0, added.index).matchAll(/^diff --git .* b\/(.+)$/gm)].at(-1);
  return file ? { path: file[1], line: Number(added[1]), quote: added[2].slice(0, 200) } : QUOTE;
}

export function confirm(more = {}) {
  const verdict = { verdict: 'CONFIRMED', summary: 'It holds.', ...more };
  return call('Verdict', 'evidence' in more ? verdict : (turn) => ({ ...verdict, evidence: [addedLine(turn)] }));
}
export const refute = (more = {}) => {
  const findings = [{ summary: 'Zero is lost.', evidence: [QUOTE], probe: 'probe-1', ...more }];
  return call('Verdict', { verdict: 'REFUTED', summary: 'It does not hold.', findings });
};
export const probe = (more = {}) => call('Probe', { ...ZERO_PROBE, ...more });
export const shellProbe = () => call('Probe', SHELL_PROBE);
export const rule = (upheld, reason = 'Callers pass zero.') => call('Ruling', { upheld, reason });

const REPORT_TOOLS = { verifier: 'Verdict', challenger: 'Ruling', testRunner: 'TestSummary' };

/** A model that plays each role's list of replies, repeating the last. A role may also be a function of the turn. */
export async function scriptedModel(scripts) {
  const roleOf = (turn) => Object.keys(REPORT_TOOLS).find((role) => turn.tools.includes(REPORT_TOOLS[role]));
  const model = await startModel((turn) => {
    const script = scripts[roleOf(turn)];
    return typeof script === 'function' ? script(turn) : (script[turn.index] ?? script.at(-1));
  });
  cleanUp(model.close);
  return { ...model, turnsOf: (role) => model.requests.filter((turn) => roleOf(turn) === role) };
}

/** Runs the built `refuter verify` on a change, against a scripted model. */
export async function verified(change, scripts, flags = [], env = {}) {
  const model = await scriptedModel(scripts);
  const args = ['verify', '--base', change.base, '--head', change.head, ...flags];
  return { ...(await refuterJson(args, { cwd: change.root, env: { ...modelEnvironment(model), ...env } })), model };
}

/** As `verified`, in this process. */
export async function verifiedHere(change, scripts, flags = [], env = {}) {
  const model = await scriptedModel(scripts);
  const args = ['verify', '--base', change.base, '--head', change.head, ...flags];
  return { ...(await refuterHere(args, { cwd: change.root, env: { ...modelEnvironment(model), ...env } })), model };
}

/** For a test that is not about the suite. */
export const NO_SUITE = ['--test-command', 'none'];

/** The sample project's tests without npm, whose start costs more than they do. */
export const QUICK_SUITE = ['--test-command', 'node --test'];

/** For a test that needs passing or failing tests, but no real runner. */
export const SHELL_SUITE = ['--test-command', SHELL_TESTS];

import { basename } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { LIMITS, MB } from '../core/settings/limits.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { SetupFailure, Side, Sides, StopCause } from '../sandbox/checkout.ts';
import { allFinished } from '../sandbox/folders.ts';

/** Base cannot show that a download which only head needs is down. A match never passes a change: it only spares it blame. */
const OUTAGE = new RegExp(
  [
    /\b(E|ERR_PNPM_FETCH_|(HTTP\S*|[Ss]tatus( code)?|[Ee]rror|[Cc]ode|got|many)[ :]+)(429|50[0234])\b(?!:\d)/,
    /Service (Temporarily )?Unavailable|Bad Gateway|Gateway Time-?out|Internal Server Error|Too Many Requests| - 50[234]$/,
    /\b(ECONN(RESET|REFUSED)|E(SOCKET)?TIMEDOUT|EAI_AGAIN|ENOTFOUND|ENETUNREACH)\b|socket hang up/,
    /[Cc]onnection (reset|refused|timed out)|Could(n't| not) (resolve host|connect)|failure in name resolution/,
    /Read timed out|i\/o timeout|TLS handshake timeout|Network is unreachable/,
    /tunnel failed, response 502|tunnel error: unsuccessful|statusCode=502/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'm',
);

const PAST_THE_LIMIT: Record<StopCause, string> = {
  timeout: 'it ran past the time limit. Look for a test that hangs, or raise timeout-minutes',
  output: `it printed more than the limit of ${LIMITS.outputBytes / MB} MB. Look for a loop that prints, or make it quieter`,
  processes: `it had more than the limit of ${LIMITS.processes} processes at once. Look for one that spawns without end`,
  memory: `it held more than the limit of ${LIMITS.memoryShare * 100}% of the machine's memory. Use fewer workers or a larger machine`,
};

/** Sets a side up, and gives the steps that failed for this project. */
export async function setupFailuresOf(side: Side, project: Project): Promise<SetupFailure[]> {
  return (await side.setUp()).filter(({ step }) => step.projects.includes(project.name));
}

/** The step that failed for this project. One that the tests need comes before an optional build. */
export async function setupFailureOf(side: Side, project: Project): Promise<SetupFailure | undefined> {
  const failures = await setupFailuresOf(side, project);
  return fatalAmong(failures) ?? failures[0];
}

/** The failure that leaves the tests no way to run. */
export function fatalAmong(failures: SetupFailure[]): SetupFailure | undefined {
  return failures.find(({ step }) => !step.optional);
}

/**
 * What failed on head, as far as the change is concerned. It is to blame only if base's setup passes, and the two sides
 * do the same once more, side by side: a registry may have gone down, or come back, since either of them began.
 */
export async function blameSetup(
  sides: Sides,
  project: Project,
  failure: SetupFailure,
): Promise<Unfinished | 'change'> {
  // A step may differ between the sides, so it counts by its folder.
  const failsToo = (failures: SetupFailure[]): boolean =>
    failures.some(
      ({ step }) => step.projects.includes(project.name) && (!step.optional || step.cwd === failure.step.cwd),
    );
  const tryLater = (finding: string): Unfinished =>
    new Unfinished('setup-failed', `${finding} See logs/${basename(failure.log)}, and run Refuter again.`);

  if (failsToo(await sides.base.setUp())) return setupFailed(failure, 'both base and head');
  if (OUTAGE.test(failure.result.output)) return tryLater('Setup fails on head, where a server could not be reached.');
  const [onBase, onHead] = await allFinished([sides.base.setUpAgain(), sides.head.setUpAgain()]);
  if (failsToo(onBase)) return tryLater('Setup fails on head, and at a second try on base too.');
  return failsToo(onHead) ? 'change' : tryLater('Setup failed on head, and then passed at another try.');
}

/** `where` completes "fails on ...". */
export function setupFailed({ step, result, log }: SetupFailure, where: string): Unfinished {
  if (result.stopped) return stoppedAt(result.stopped, 'The setup command');
  const remedy = `See logs/${basename(log)}. Set setup-command to what installs and builds the project, or to none.`;
  return new Unfinished(
    'setup-failed',
    `${step.optional ? 'The build' : 'The setup command'} fails on ${where}. ${remedy}`,
  );
}

/** `what` begins the message. */
export function stoppedAt(limit: StopCause, what: string): Unfinished {
  return new Unfinished(
    limit === 'timeout' ? 'timeout' : 'too-large',
    `${what} was stopped: ${PAST_THE_LIMIT[limit]}.`,
  );
}

import type { AgentOutcome } from '../../agents/role.ts';
import { Unfinished } from '../../core/errors.ts';
import { Rejected } from '../findings/evidence.ts';

const MOST_WORDS = 300;
/** Some scripts put no spaces between words. */
const MOST_CHARACTERS = 4000;

/** Turns a check that throws `Rejected` into the answer that goes back to the agent. */
export function checked<Report>(check: Promise<Report>): Promise<{ accepted: Report } | { rejected: string }> {
  return check.then(
    (accepted) => ({ accepted }),
    (error) => (error instanceof Rejected ? { rejected: error.message } : Promise.reject(error)),
  );
}

/** Throws `Unfinished` when the agent ended with none. */
export function reportOf<Report>(outcome: AgentOutcome<Report>): Report {
  if ('report' in outcome) return outcome.report;
  throw new Unfinished(outcome.problem.reason, outcome.problem.message);
}

export function requireBrief(...parts: (string | undefined)[]): void {
  const text = parts.filter(Boolean).join(' ');
  const words = text.match(/\S+/g)?.length ?? 0;
  if (words > MOST_WORDS)
    throw new Rejected(`The report has ${words} words, and the limit is ${MOST_WORDS}. Shorten it.`);
  if (text.length > MOST_CHARACTERS) throw new Rejected(`The report passes ${MOST_CHARACTERS} characters. Shorten it.`);
}

import { Rejected, wordCount } from '../findings/evidence.ts';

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

export function requireBrief(...parts: (string | undefined)[]): void {
  const text = parts.filter(Boolean).join(' ');
  const words = wordCount(text);
  if (words > MOST_WORDS)
    throw new Rejected(`The report has ${words} words, and the limit is ${MOST_WORDS}. Shorten it.`);
  if (text.length > MOST_CHARACTERS) throw new Rejected(`The report passes ${MOST_CHARACTERS} characters. Shorten it.`);
}

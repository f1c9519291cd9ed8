/** What the roles are told and asked about changed code that nothing has checked. */
import { coverageOf } from '../../core/result/coverage.ts';
import type { Checks, Mutant, Ruling } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import { asData } from '../change/as-data.ts';
import { paragraphs, type Subject } from '../change/subject.ts';
import type { Unchecked } from '../coverage-check.ts';
import type { Agents } from '../run/agents.ts';
import { challenge } from './challenger.ts';
import { UNCHECKED } from './rules.ts';

const MOST_PLACES = 60;
const LONGEST_EDIT = 200;

/** For a verifier that has confirmed. Empty when there is nothing to tell. */
export function uncheckedBriefing({ notRun, survived, isUnexercised }: Unchecked, ranSomething: boolean): string {
  if (notRun.length + survived.length === 0) return ranSomething ? '' : UNCHECKED.ranNothing;
  return paragraphs(
    ranSomething ? 'You confirmed, and some of the change is still unchecked.' : 'You confirmed, but you ran nothing.',
    notRun.length > 0 && `No test and no probe has run the changed statements that start here:\n${placeList(notRun)}`,
    survived.length > 0 &&
      `Each of these edits was tried as a planted fault, and no test noticed it:\n${asData('mutants', survived.map(mutantLine).join('\n'))}`,
    UNCHECKED.aim,
    isUnexercised && UNCHECKED.required,
  );
}

/** Asks a challenger whether code that nothing has run could have been run. Throws when it gives no ruling. */
export function ruleOnUnrunCode(
  agents: Agents,
  subject: Subject,
  { measurement, confirmation }: Checks,
): Promise<Ruling> {
  const notRun = measurement ? coverageOf(measurement).notRun : [];
  const question = paragraphs(
    `# Code that has not run\n\nNo test and no probe has run the changed statements that start here:\n${placeList(notRun)}`,
    confirmation && `The verifier confirmed all the same, and says:\n${asData('account', confirmation.summary)}`,
    UNCHECKED.question,
  );
  return challenge(agents, subject, question);
}

function placeList(statements: Unchecked['notRun']): string {
  const places = [...new Set(statements.map(({ path, line }) => `${path}:${line}`))];
  const rest = places.length > MOST_PLACES ? `\n${places.length - MOST_PLACES} more are not listed.` : '';
  return asData('statements', places.slice(0, MOST_PLACES).join('\n')) + rest;
}

function mutantLine({ path, line, from, to }: Mutant): string {
  return `${path}:${line}: \`${truncate(from, LONGEST_EDIT)}\` became \`${truncate(to, LONGEST_EDIT)}\``;
}

import { createHash } from 'node:crypto';
import type { Finding } from './result.ts';

type Proof = Pick<Finding, 'counterexample' | 'promise' | 'evidence'>;

/** It follows from the proof, and not from a model's wording or a line's number, which differ from run to run. */
export function findingId({ counterexample, promise, evidence }: Proof): string {
  if (!counterexample) return shortHash([inOneLine(promise), placeOf(evidence)]);
  const { command, files } = counterexample;
  // A bare command, such as the type checker's, can prove any number of faults.
  return shortHash([command, files.length > 0 ? files.map(({ path, content }) => [path, content]) : placeOf(evidence)]);
}

/** The id of a finding that the suite raised, from its question's key. */
export function testFindingId(key: string): string {
  return shortHash(key);
}

/** One line can hold two faults, so two proofs of one line are the same fault only if they also say the same. */
export function isSameFault(one: Finding, other: Finding): boolean {
  if (one.id === other.id) return true;
  if (one.tests || other.tests || !agree(placeOf(one.evidence), placeOf(other.evidence))) return false;
  const inputs = [one, other].map(({ counterexample }) => counterexample?.input);
  return inputs.every(Boolean) ? agree(inputs[0], inputs[1]) : agree(one.summary, other.summary);
}

function placeOf([first]: Finding['evidence']): string {
  return first ? `${first.path}:${inOneLine(first.quote)}` : '';
}

function agree(one?: string, other?: string): boolean {
  return inOneLine(one) !== '' && inOneLine(one) === inOneLine(other);
}

function inOneLine(text?: string | null): string {
  return text?.replace(/\s+/g, ' ').trim() ?? '';
}

function shortHash(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8);
}

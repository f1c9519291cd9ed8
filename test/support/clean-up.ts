import { onTestFinished, TestRunner } from 'vitest';

const afterFile = [];

/**
 * Runs `undo` when the current test ends. What `beforeAll` makes is undone when the file ends, and so is what a
 * concurrent test makes, since Vitest cannot tell which of those is calling.
 */
export function cleanUp(undo) {
  const current = TestRunner.getCurrentTest();
  if (current && !current.concurrent) onTestFinished(undo);
  else afterFile.push(undo);
}

export async function cleanUpFile() {
  while (afterFile.length > 0) await afterFile.pop()();
}

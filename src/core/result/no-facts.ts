import type { TestFacts } from './result.ts';

export function noFacts(command: string | null): TestFacts {
  return {
    command,
    total: null,
    failed: null,
    skipped: null,
    broken: [],
    preexisting: [],
    flaky: [],
    proving: [],
    removed: [],
    rewritten: [],
    notTested: [],
    projects: [],
    projectsLeftOut: 0,
    notices: [],
    passWithoutChange: false,
    editedScripts: [],
  };
}

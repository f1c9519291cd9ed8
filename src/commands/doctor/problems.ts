import { groupBy } from '../../core/group-by.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { PlannedService } from '../../sandbox/checkout.ts';
import type { ProjectDiagnosis } from './diagnosis.ts';
import type { Examination, FailingTest } from './examine.ts';

const NAMED_ENTRIES = 10;
const UNLISTED =
  'These fail or never run, so no change would pass. Mend them, or run "refuter doctor --write" to list them in known-failures:';
const SAVED = 'These fail or never run, and are now in known-failures. Remove each once it is mended:';
const LISTED = 'These are in known-failures, so a change could break what they test. Remove each once it is mended:';
const PROPOSED = 'a proposal, which this run proved';
const TO_SAVE = 'Run "refuter doctor --write" to put that in the settings.';
const FLAKY = 'These fail only at times, which costs reruns. Make them steady:';

/** `isSaved` says that what was unlisted has just been written to `known-failures`. */
export function diagnosisOf(examination: Examination, isSaved: boolean, services: PlannedService[]): ProjectDiagnosis {
  const { project, proposal, tests, obstacle, listed, unlisted, flaky, warnings } = examination;
  return {
    name: project.name,
    path: project.path || '.',
    setupCommand: project.setupCommand,
    testCommand: project.testCommand,
    setupFrom: proposal?.setupCommand ? PROPOSED : originOf(project.setupSource, project),
    testsFrom: proposal?.testCommand ? PROPOSED : originOf(project.source, project),
    services: services
      .filter(({ projects }) => projects.length === 0 || projects.includes(project.name))
      .map(({ name }) => name),
    tests,
    canRun: !obstacle && (isSaved || (unlisted.length === 0 && !examination.remedy)),
    guardNothing: listed.length + unlisted.length,
    problems: [
      ...(obstacle ? [obstacle] : []),
      ...(examination.remedy ? [`${examination.remedy} ${isSaved ? 'The settings now say so.' : TO_SAVE}`] : []),
      ...named(isSaved ? SAVED : UNLISTED, unlisted),
      ...named(LISTED, listed),
      ...named(FLAKY, flaky),
      ...warnings,
    ],
  };
}

function originOf(source: Project['source'], { job }: Project): string {
  return source === 'workflow' ? `${job?.workflow}, job ${job?.id}` : `the ${source}`;
}

/** One problem that names the tests with their causes, or none if there are none. */
function named(introduction: string, tests: FailingTest[]): string[] {
  const entries = [...groupBy(tests, ({ entry }) => entry)];
  const lines = entries.slice(0, NAMED_ENTRIES).map(([entry, [first]]) => `- ${entry} (${first?.cause})`);
  if (entries.length > NAMED_ENTRIES) lines.push(`- and ${entries.length - NAMED_ENTRIES} more`);
  return entries.length > 0 ? [[introduction, ...lines].join('\n')] : [];
}

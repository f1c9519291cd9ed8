import type { Host } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { yaml } from '../repository/formats.ts';
import { commandsOf, type JobCommand } from './commands.ts';
import type { Job } from './job.ts';
import { kindByName } from './kinds.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
/** Without one of these a workflow only uses others' actions, as the one that `refuter init` writes often does. */
const HAS_OWN_STEPS = /\brun["']? *:|\buses["']? *: *["']?\.\//;

/** A job that runs tests. */
export interface TestJob extends Job {
  commands: JobCommand[];
}

/** The jobs of one commit's pull-request workflows that run tests, but for Refuter's own. */
export async function testJobsIn(files: CommitFiles, host: Host, granted: string[]): Promise<TestJob[]> {
  const workflows = await workflowsWhere(files, (text) => HAS_OWN_STEPS.test(text));
  if (workflows.length === 0) return [];
  // GitHub's parser takes a while to load.
  const { readJobs } = await import('./read-jobs.ts');
  const jobs = (await readJobs(workflows, files, host)).filter((job) => !runsRefuter(job));
  const read = jobs.map(async (job) => ({ ...job, commands: await commandsOf(job, files, host, granted) }));
  return (await Promise.all(read)).filter(isForTests);
}

/** One that only looks so gives no command, but the user is told of it. */
function isForTests({ id, title, services, commands }: TestJob): boolean {
  const kinds = commands.flatMap(({ kind, leaves }) => [kind, ...leaves.map((leaf) => leaf.kind)]);
  return [...kinds, kindByName(id), kindByName(title)].includes('test') || Object.keys(services).length > 0;
}

/** The workflows that GitHub would refuse too. */
export function unreadableWorkflows(files: CommitFiles): Promise<string[]> {
  return workflowsWhere(
    files,
    (text) => HAS_OWN_STEPS.test(text) && /^\s*jobs/m.test(text) && !yaml(text).at('jobs').exists,
  );
}

function workflowsWhere(files: CommitFiles, check: (text: string) => boolean): Promise<string[]> {
  return files.where(
    files.paths.filter((path) => WORKFLOW.test(path)),
    (_, text) => check(text),
  );
}

function runsRefuter({ file, steps }: Job): boolean {
  return (
    /\/refuter\.ya?ml$/.test(file) ||
    steps.some(({ action, script = '' }) =>
      action
        ? /\brefuter\b/i.test(action.uses) || 'anthropic-api-key' in action.inputs
        : /\brefuter verify\b/.test(script),
    )
  );
}

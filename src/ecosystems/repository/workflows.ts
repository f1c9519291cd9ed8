import type { CommitFiles } from './commit-files.ts';
import { type Field, yaml } from './formats.ts';
import { pathFrom } from './layout.ts';

/** One line of a workflow's `run` step. */
export interface CiCommand {
  folder: string;
  line: string;
  /** What the workflow, the job and the step set. */
  variables: Record<string, string>;
  /** Its job starts containers beside it, such as a database. */
  hasServices: boolean;
}

export function workflowFiles(files: CommitFiles): string[] {
  return files.paths.filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
}

const JOBS = new WeakMap<CommitFiles, Promise<CiCommand[][]>>();

/** The commands of each job of the repository's own CI. Every package may ask, so they are read once. */
export function ciJobs(files: CommitFiles): Promise<CiCommand[][]> {
  const jobs = JOBS.get(files) ?? readJobs(files);
  JOBS.set(files, jobs);
  return jobs;
}

async function readJobs(files: CommitFiles): Promise<CiCommand[][]> {
  const workflows = (await Promise.all(workflowFiles(files).map(files.read))).map(yaml);
  return workflows.flatMap((workflow) =>
    workflow
      .at('jobs')
      .entries.map(([, job]) => job.at('steps').items.flatMap((step) => commandsOf(step, job, workflow))),
  );
}

function commandsOf(step: Field, job: Field, workflow: Field): CiCommand[] {
  const places = [step, job.at('defaults', 'run'), workflow.at('defaults', 'run')];
  const assignments = [workflow, job, step].flatMap((scope) => scope.at('env').entries);
  const variables = Object.fromEntries(assignments.map(([name, { text }]) => [name, text]));
  let folder = pathFrom(places.map((place) => place.at('working-directory').text).find(Boolean) ?? '');
  return linesOfScript(step.at('run').text).map((line) => {
    folder = pathFrom(folder, /^cd +([\w./-]+)$/.exec(line)?.[1] ?? '');
    return { folder, line, variables, hasServices: job.at('services').exists };
  });
}

/** The commands of a shell script, without its comments. */
export function linesOfScript(script: string): string[] {
  const lines = script.replace(/\\\r?\n/g, ' ').split(/\n|&&/);
  return lines.map((line) => line.replace(/(^|\s)#.*/, '').trim());
}

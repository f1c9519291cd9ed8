import type { Host } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { Field } from '../repository/formats.ts';
import { pathFrom } from '../repository/layout.ts';
import { evaluated, holds, type Scope, textOf, textsOf, withContexts, workflowIn } from './expressions.ts';
import { type Job, secretMark, UNKNOWN } from './job.ts';
import { declaredServices, portsOf, startedServices } from './job-services.ts';
import { entriesOfMatrix, type MatrixEntry, partsOfMatrix } from './matrix.ts';
import { readSteps } from './read-steps.ts';

const OTHER_SYSTEM = /windows|mac-?os|\bwin\b|osx|darwin/i;
/** An environment that only holds the tests' secrets. */
const FOR_TESTS = /^(ci|tests?|testing|integration|e2e)\b/i;
const RUNNER = { os: 'Linux', arch: 'X64', temp: '$RUNNER_TEMP', environment: 'github-hosted' };
/** GitHub's own limit on workflows that call one another. */
const DEEPEST_CALL = 10;

interface Reading {
  files: CommitFiles;
  host: Host;
  /** The `github` context of each way in which a pull request starts the workflow. */
  events: object[];
  paths: string[];
  inputs: object;
  /** The workflows that lead to this one. */
  callers: string[];
}

/** The Linux jobs that these workflows run for a pull request. */
export async function readJobs(workflowFiles: string[], files: CommitFiles, host: Host): Promise<Job[]> {
  const jobs = workflowFiles.map(async (file) => {
    const workflow = workflowIn(await files.read(file));
    const triggers = triggersOf(workflow.at('on'));
    const events = triggers.flatMap(([name, filters]) => contextsOf(name, filters));
    const paths = triggers.flatMap(([, filters]) => filters.at('paths').texts).filter((glob) => !glob.startsWith('!'));
    return jobsIn(file, workflow, { files, host, events, paths, inputs: {}, callers: [] });
  });
  return (await Promise.all(jobs)).flat();
}

/** The events that a new commit on a pull request's branch gives, with their filters. */
function triggersOf(on: Field): [name: string, filters: Field][] {
  const all = on.texts.length > 0 ? on.texts.map((name): [string, Field] => [name, new Field({})]) : on.entries;
  const fires = ([name, filters]: [string, Field]): boolean => {
    const [types, branches] = [filters.at('types').texts, filters.at('branches').texts];
    if (/^pull_request(_target)?$/.test(name)) return types.length === 0 || /\b(opened|synchronize)/.test(types.join());
    const isForTags = filters.at('tags').exists && !filters.at('branches-ignore').exists;
    return name === 'push' && (branches.length > 0 ? branches.some((glob) => /^\*+$/.test(glob)) : !isForTags);
  };
  return all.filter(fires).sort(([one], [other]) => one.localeCompare(other));
}

function contextsOf(event: string, filters: Field): object[] {
  const shared = {
    ...{ event_name: event, repository: 'owner/repository', actor: 'author', token: secretMark('github_token') },
    ...{ workspace: '$GITHUB_WORKSPACE', sha: '0'.repeat(40), run_id: '1', run_number: '1', run_attempt: '1' },
  };
  if (event === 'push') return [{ ...shared, ref: 'refs/heads/change', ref_name: 'change', ref_type: 'branch' }];
  const base = filters.at('branches').texts[0] ?? 'main';
  // Many workflows leave a pull request from their own repository to its push.
  return [shared.repository, 'author/repository'].map((from) => {
    const head = { ref: 'change', repo: { full_name: from, fork: from !== shared.repository } };
    const pull_request = { number: 1, draft: false, head, base: { ref: base, repo: { full_name: shared.repository } } };
    const refs = { ref: 'refs/pull/1/merge', ref_name: '1/merge', head_ref: 'change', base_ref: base };
    return { ...shared, ...refs, event: { action: 'synchronize', number: 1, pull_request } };
  });
}

async function jobsIn(file: string, workflow: Field, reading: Reading): Promise<Job[]> {
  const { files, host, events, inputs } = reading;
  const scopes = events.map((github) => ({ contexts: { github, inputs, runner: RUNNER }, paths: files.paths }));
  const jobs: Job[] = [];
  for (const [id, job] of workflow.at('jobs').entries) {
    // A job that asks for `always()` does not need the others to have run.
    const before = /always|cancelled/.test(job.at('if').text) ? [] : jobsBefore(job, workflow);
    const scope = scopes.find((each) => [job, ...before].every((one) => holds(one.at('if'), each)));
    if (!scope) continue;
    const matrix = evaluated(job.at('strategy', 'matrix'), scope);
    const scopeOf = (entry: MatrixEntry): Scope =>
      withContexts(scope, { matrix: matrix.text ? unknownEntry(job) : entry });
    const onLinux = entriesOfMatrix(matrix).filter((entry) => {
      const machine = job.at(job.at('uses').exists ? 'with' : 'runs-on');
      return !OTHER_SYSTEM.test(JSON.stringify(evaluated(machine, scopeOf(entry)).value ?? ''));
    });
    for (const { entry, part } of await partsOfMatrix(onLinux, job, host)) {
      const own = scopeOf(entry);
      const environments = [job, ...before].map((one) => evaluated(one.at('environment'), own));
      const deploys = environments.some((each) => each.exists && !FOR_TESTS.test(each.text || each.at('name').text));
      const read = job.at('uses').exists
        ? await calledJobs(job, own, { ...reading, callers: [...reading.callers, file] })
        : [{ file, id, ...(await readJob(job, workflow, own, reading)) }];
      jobs.push(...read.map((each) => ({ ...each, part: [...part, ...each.part], deploys: deploys || each.deploys })));
    }
  }
  return jobs;
}

function jobsBefore(job: Field, workflow: Field): Field[] {
  const ids = new Set(job.at('needs').texts);
  for (const id of ids) for (const next of workflow.at('jobs', id, 'needs').texts) ids.add(next);
  return [...ids].map((id) => workflow.at('jobs', id));
}

/** For a matrix that an earlier job computes. */
function unknownEntry(job: Field): MatrixEntry {
  return Object.fromEntries(
    JSON.stringify(job.value)
      .match(/(?<=\bmatrix\.)[\w-]+/g)
      ?.map((key) => [key, UNKNOWN]) ?? [],
  );
}

/** Only a workflow of the same repository can be read. */
async function calledJobs(job: Field, scope: Scope, reading: Reading): Promise<Job[]> {
  const file = pathFrom(job.at('uses').text);
  if (reading.callers.includes(file) || reading.callers.length > DEEPEST_CALL) return [];
  const called = workflowIn(await reading.files.read(file));
  const declared = called.at('on', 'workflow_call', 'inputs').entries;
  const defaults = declared.map(([name, input]) => [name, evaluated(input.at('default'), scope).value]);
  const inputs = { ...Object.fromEntries(defaults), ...(evaluated(job.at('with'), scope).value as object) };
  return jobsIn(file, called, { ...reading, inputs });
}

async function readJob(job: Field, workflow: Field, outer: Scope, reading: Reading): Promise<Omit<Job, 'file' | 'id'>> {
  const { files, paths } = reading;
  const ofWorkflow = textsOf(workflow.at('env'), outer);
  const shared = { ...ofWorkflow, ...textsOf(job.at('env'), withContexts(outer, { env: ofWorkflow })) };
  const withEnv = withContexts(outer, { env: shared });
  const declared = declaredServices(evaluated(job.at('services'), withEnv));
  const scope = withContexts(withEnv, { job: { status: 'success', services: portsOf(declared) } });
  const { env, steps } = await readSteps(job.at('steps'), {
    files,
    scope,
    env: { ...textsOf(job.at('container', 'env'), scope), ...shared },
    defaults: { ...textsOf(workflow.at('defaults', 'run'), scope), ...textsOf(job.at('defaults', 'run'), scope) },
    ownSecrets: JSON.stringify(declared),
  });
  return {
    title: textOf(job.at('name'), scope),
    services: { ...(await startedServices(steps, files)), ...declared },
    mayFail: textOf(job.at('continue-on-error'), scope) === 'true',
    ...{ env, steps, paths, part: [], deploys: false },
  };
}

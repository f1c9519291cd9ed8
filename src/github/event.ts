import { readFile } from 'node:fs/promises';
import * as z from 'zod/v4';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Environment, Settings } from '../core/settings/settings.ts';

const commitId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
const account = z.object({ login: z.string() });
const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');

export const pullRequestSchema = z.object({
  number: z.int(),
  state: text,
  draft: z.boolean().nullish(),
  title: text,
  body: text,
  user: account.nullish(),
  /** The repository is null once a fork has been deleted. */
  head: z.object({ sha: commitId, repo: z.object({ full_name: text }).nullish() }),
  base: z.object({ sha: commitId, ref: text }),
});

export type PullRequest = z.infer<typeof pullRequestSchema> & {
  /** The head before the push that started this run. */
  previousHead?: string;
  /** GitHub's merge of it into its base branch, where the event names one. It may be out of date. */
  mergeCommit?: string;
};

const PAYLOADS = {
  pullRequest: z.object({ pull_request: pullRequestSchema, before: commitId.optional().catch(undefined) }),
  comment: z.object({
    action: z.string().default('created'),
    issue: z.object({ number: z.int(), pull_request: z.object({}).nullish() }),
    comment: z.object({ id: z.number().default(0), body: text, user: account }),
  }),
  mergeGroup: z.object({
    merge_group: z.object({ head_sha: commitId, base_sha: commitId, head_ref: text, base_ref: text }),
  }),
  push: z.object({ before: commitId, after: commitId }),
  any: z.object({ repository: z.object({ default_branch: text }).nullish() }),
};

/** What a comment asks for. */
export type Command =
  | { kind: 'verify' }
  | { kind: 'override'; commit: string; reason: string }
  | { kind: 'intended'; finding: string; reason: string }
  | { kind: 'agent'; agent: string; task: string }
  | { kind: 'mistake'; advice: string };

export interface CommandComment {
  id: number;
  by: string;
  /** The number of the pull request or the issue. */
  number: number;
  isOnPullRequest: boolean;
}

export interface Push {
  /** Null on a new branch. */
  before: string | null;
  head: string;
  /** Where a new branch is taken to start: the target of its merge queue, or else the default branch. */
  branch: string;
}

export interface MergeGroup {
  /** The entry before this one, or the target branch as it was if there is none. */
  previous: string;
  head: string;
  /** The branch that the queue merges into. */
  branch: string;
  /** The pull request that this group adds to the queue. */
  pullNumber?: number;
}

export interface Batch {
  kind: Exclude<Settings['mode'], 'auto'>;
  onDefaultBranch: boolean;
}

/** What the event asks of Refuter. */
export type Trigger =
  /** `privileged`: the run has the repository's secrets and a write token, whoever wrote the change. */
  | { kind: 'pull-request'; pull: PullRequest; privileged: boolean }
  | { kind: 'command'; comment: CommandComment; command: Command }
  | ({ kind: 'queue' } & MergeGroup)
  | ({ kind: 'push' } & Push)
  | Batch
  | { kind: 'nothing'; why: string };

/** As in gh-readonly-queue/main/pr-12-COMMIT. Nothing else in the payload names the pull request. */
const QUEUE_BRANCH = /gh-readonly-queue\/(.+)\/pr-(\d+)-[0-9a-f]+$/;

const USAGE =
  'The commands are "/refuter verify", "/refuter intended FINDING_ID reason", "/refuter override FULL_SHA reason" and "/refuter @agent-NAME task".';

export const CLOSED = 'This pull request is merged or closed.';

export async function readTrigger(env: Environment, mode: Settings['mode']): Promise<Trigger> {
  const { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path } = env;
  if (!name || !path) throw new UsageError('This is the GitHub Action. Outside a workflow, run "refuter verify".');
  try {
    return triggerOf(name, JSON.parse(await readFile(path, 'utf8')), mode, env);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UsageError(`GITHUB_EVENT_PATH does not hold a ${name} event as GitHub sends it: ${cause}`);
  }
}

function triggerOf(name: string, payload: unknown, mode: Settings['mode'], env: Environment): Trigger {
  if (mode !== 'auto') return batch(mode, payload, env);
  switch (name) {
    case 'pull_request':
    case 'pull_request_target': {
      const { pull_request: pull, before } = PAYLOADS.pullRequest.parse(payload);
      if (pull.state === 'closed') return { kind: 'nothing', why: CLOSED };
      return {
        kind: 'pull-request',
        pull: { ...pull, previousHead: before, mergeCommit: name === 'pull_request' ? env.GITHUB_SHA : undefined },
        privileged: name === 'pull_request_target',
      };
    }
    case 'issue_comment':
      return commentTrigger(PAYLOADS.comment.parse(payload));
    case 'merge_group': {
      const group = PAYLOADS.mergeGroup.parse(payload).merge_group;
      const [, target, number] = group.head_ref.match(QUEUE_BRANCH) ?? [];
      const branch = group.base_ref.replace(/^refs\/heads\//, '') || target || defaultBranchOf(payload);
      const pullNumber = Number(number) || undefined;
      return { kind: 'queue', previous: group.base_sha, head: group.head_sha, branch, pullNumber };
    }
    case 'push': {
      const { before, after } = PAYLOADS.push.parse(payload);
      if (isNoCommit(after)) return { kind: 'nothing', why: 'This push deletes a branch or a tag.' };
      const branch = env.GITHUB_REF?.match(QUEUE_BRANCH)?.[1] ?? defaultBranchOf(payload);
      // For an annotated tag, `after` is the tag and GITHUB_SHA its commit.
      return { kind: 'push', before: isNoCommit(before) ? null : before, head: env.GITHUB_SHA || after, branch };
    }
    case 'schedule':
    case 'workflow_dispatch':
      return batch('audit', payload, env);
    default:
      throw new UsageError(
        `Refuter has nothing to verify on a ${name} event. Run it on pull_request, pull_request_target, ` +
          'issue_comment, merge_group, push, schedule or workflow_dispatch, or set mode.',
      );
  }
}

function commentTrigger({ action, issue, comment: { id, body, user } }: z.infer<typeof PAYLOADS.comment>): Trigger {
  // An edited comment keeps its author's name, whoever edits it.
  if (action !== 'created') return { kind: 'nothing', why: 'Only a new comment can give a command.' };
  const command = parseCommand(body);
  if (!command) return { kind: 'nothing', why: 'This comment does not start with /refuter.' };
  const isOnPullRequest = Boolean(issue.pull_request);
  // An audit's findings are accepted in its issue.
  if (!isOnPullRequest && command.kind !== 'intended') {
    const why = 'This comment is not on a pull request, and is not "/refuter intended FINDING_ID reason".';
    return { kind: 'nothing', why };
  }
  return { kind: 'command', comment: { id, by: user.login, number: issue.number, isOnPullRequest }, command };
}

function batch(kind: Batch['kind'], payload: unknown, { GITHUB_REF: ref }: Environment): Trigger {
  // A scheduled run is always on the default branch, and its payload need not name it.
  const branch = defaultBranchOf(payload);
  return { kind, onDefaultBranch: !branch || !ref || ref === `refs/heads/${branch}` };
}

function defaultBranchOf(payload: unknown): string {
  return PAYLOADS.any.parse(payload).repository?.default_branch ?? '';
}

/** How a push names the missing side of a new or a deleted branch. */
function isNoCommit(commit: string): boolean {
  return /^0+$/.test(commit);
}

/** Null unless the comment opens with `/refuter`: a quotation or a mention in passing is no command. */
export function parseCommand(comment: string): Command | null {
  const [trigger, line] = firstWord(comment.replaceAll('\r\n', '\n'));
  if (trigger.toLowerCase() !== '/refuter') return null;
  const [verb, rest] = firstWord(line);
  if (verb.toLowerCase() === 'verify') return { kind: 'verify' };
  if (verb.toLowerCase() === 'override') return parseOverride(...idAndReason(rest));
  if (verb.toLowerCase() === 'intended') return parseIntended(...idAndReason(rest));
  const agent = verb.match(/^@agent-(.+)$/i)?.[1];
  if (!agent) return { kind: 'mistake', advice: USAGE };
  if (!rest) return { kind: 'mistake', advice: 'Give the agent a task: "/refuter @agent-NAME task".' };
  return { kind: 'agent', agent, task: rest };
}

function idAndReason(words: string): [id: string, reason: string] {
  const [word, reason] = firstWord(words);
  return [word.replaceAll('`', '').toLowerCase(), reason];
}

function parseOverride(commit: string, reason: string): Command {
  if (commitId.safeParse(commit).success && reason) return { kind: 'override', commit, reason };
  const advice = 'An override needs the full id of the commit, and a reason: "/refuter override FULL_SHA reason".';
  return { kind: 'mistake', advice };
}

function parseIntended(finding: string, reason: string): Command {
  if (/^\w+$/.test(finding) && reason) return { kind: 'intended', finding, reason };
  const advice = 'Give the id of the finding, and a reason: "/refuter intended FINDING_ID reason".';
  return { kind: 'mistake', advice };
}

function firstWord(text: string): [word: string, rest: string] {
  const trimmed = text.trim();
  const [word = ''] = trimmed.split(/\s/, 1);
  return [word, trimmed.slice(word.length).trim()];
}

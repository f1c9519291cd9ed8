/** A Stop hook for Claude Code: the coding agent may not finish while its work is refuted. */
import { join } from 'node:path';
import { NO_CACHE } from '../../core/cache.ts';
import { messageOf } from '../../core/errors.ts';
import { blocks } from '../../core/result/finding-state.ts';
import type { Finding, Reason, Result } from '../../core/result/result.ts';
import type { Repository } from '../../git/repository.ts';
import { oneCommit, type Revisions } from '../../git/revisions.ts';
import { saveOutput } from '../../report/output/save.ts';
import { isQuotedFrom } from '../../verify/findings/evidence.ts';
import type { History } from '../../verify/findings/history.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { DEFAULT_OUT } from '../../verify/run/output-folder.ts';
import { readTarget, withRepository } from '../../verify/run/target.ts';
import { type HookAnswer, hold, letGo, warningOf } from './answer.ts';
import { isWaiting, parseEvent, type StopEvent, sessionOf } from './event.ts';
import { type LastStop, type Memory, memoryOf } from './memory.ts';
import { type Range, rangeOf } from './range.ts';

/** How often in a row the agent is held back before it may stop with its work refuted. */
const MOST_HOLDS = 3;
const CLAIM_CHARACTERS = 20_000;
const NO_MODEL_ADVICE = 'Set REFUTER_API_KEY to give the hook one.';
const WAITING = "Refuter verifies this work once the agent's background tasks have ended.";
const OUTAGES: Reason[] = ['model-error', 'no-sandbox', 'setup-failed', 'error'];

interface HookOptions {
  base?: string;
  /** The default folder at the repository's root, when unset. */
  out?: string;
}

/** Throws `UsageError` unless `input` is the JSON of a Stop event. Any other failure lets the agent go, and says so. */
export async function answerStop(input: string, caller: Caller, options: HookOptions): Promise<HookAnswer> {
  const event = parseEvent(input);
  // An agent that plans may edit nothing, so it could not mend a fault.
  if (event.permission_mode === 'plan') return letGo();
  try {
    return await withRepository(event.cwd ?? caller.cwd, caller.env, (repository) => {
      const out = options.out ?? join(repository.root, DEFAULT_OUT);
      const agentOptions = { ...caller.agentOptions, noModelAdvice: NO_MODEL_ADVICE };
      return checkWork(event, { ...caller, out, agentOptions }, repository, options.base);
    });
  } catch (error) {
    return letGo(`Refuter did not verify this work. ${caller.secrets.redact(messageOf(error))}`);
  }
}

async function checkWork(
  event: StopEvent,
  caller: Caller,
  repository: Repository,
  given?: string,
): Promise<HookAnswer> {
  const { session_id: session, stop_hook_active: wasHeld } = event;
  const memory = memoryOf(caller.cache ?? NO_CACHE, repository.workspace, session);
  if (!wasHeld) await memory.holds.write(0);
  const range = await rangeOf(repository, await sessionOf(event), await memory.checkpoint.read(), given);
  // Kept at once, so that no work slips behind the base if this stop judges nothing.
  await keepCheckpoint(memory, session, range);

  const { base, policy, branch } = range;
  const revisions = { ...(await oneCommit()(repository)), base, policy };
  const [baseTree, tree] = await Promise.all([repository.treeId(base), repository.treeId(revisions.head)]);
  const last = await memory.lastStop.read();
  // A rebase moves the base, and the findings must move with it.
  const earlier = last && (last.base === base || (last.branch === branch && !last.isVerified)) ? last : null;
  const keep = async (stop: LastStop): Promise<void> => {
    await memory.lastStop.write(caller.secrets.redactData(stop));
    await keepCheckpoint(memory, session, range, stop);
  };
  const work = { session, branch, base, policy, tree, words: wordsOf(event, earlier) };

  if (tree === baseTree) {
    // The work was undone, and what the agent said of it holds no longer.
    if (earlier) await keep({ ...earlier, ...work, isRefuted: false, warning: null, words: '' });
    return letGo();
  }
  if (earlier?.tree === tree && earlier.base === base && earlier.policy === policy) {
    // An agent that was held back, and changed nothing, may have said why the behaviour is meant.
    await keep(wasHeld ? { ...earlier, ...work } : earlier);
    return letGo(earlier.warning);
  }
  if (isWaiting(event)) return letGo(WAITING);

  const history = historyOf(earlier?.findings ?? [], (findings) =>
    keep({ ...work, tree: null, isRefuted: false, isVerified: false, warning: null, findings }),
  );
  const result = await verifyWork(caller, repository, revisions, work.words, history);
  const stop = { ...work, ...outcomeOf(result, caller.out), tree: isFinal(result, caller.signal) ? tree : null };
  await keep(stop);
  return stop.isRefuted && (await mayHold(memory, wasHeld)) ? hold(result, caller.out) : letGo(stop.warning);
}

/** A fault is stored as soon as it has replayed, since Claude Code may kill the hook before it ends. */
function historyOf(findings: Finding[], store: (findings: Finding[]) => Promise<void>): History {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const keep = (replayed: Finding[]): Promise<void> => {
    for (const finding of replayed) byId.set(finding.id, finding);
    return store([...byId.values()]);
  };
  return { findings, accepted: {}, keep };
}

function outcomeOf(result: Result, out: string): Pick<LastStop, 'isRefuted' | 'isVerified' | 'warning' | 'findings'> {
  const { verdict, reasons, passed, findings } = result;
  return {
    isRefuted: verdict === 'REFUTED' && !passed,
    isVerified: verdict === 'CONFIRMED' || (passed && reasons.every((reason) => reason === 'no-model')),
    warning: warningOf(result, out),
    findings,
  };
}

/** Otherwise the same files may fare differently, and are tried again at the next stop. */
function isFinal({ problems, findings }: Result, signal?: AbortSignal): boolean {
  const wasCutShort = signal?.aborted || problems.some(({ reason }) => OUTAGES.includes(reason));
  return !wasCutShort && !findings.some(({ state }) => state === 'unchallenged');
}

async function keepCheckpoint({ checkpoint }: Memory, session: string, range: Range, stop?: LastStop): Promise<void> {
  const { base, policy, tip, isOnDefaultBranch } = range;
  if (!isOnDefaultBranch) return;
  const last = await checkpoint.read();
  const verifiedTree = stop?.isVerified ? stop.tree : (last?.verifiedTree ?? null);
  const isRefuted = stop ? stop.isRefuted || stop.findings.some(blocks) : Boolean(last?.isRefuted);
  await checkpoint.write({ session, base, policy, tip, verifiedTree, isRefuted });
}

/** Counts the hold. Where the count cannot be stored, the agent is held once, so that it never loops. */
export async function mayHold({ holds }: Memory, wasHeld: boolean): Promise<boolean> {
  const count = ((await holds.read()) ?? 0) + 1;
  await holds.write(count);
  return (await holds.read()) === count ? count <= MOST_HOLDS : !wasHeld;
}

/** What the agent has said of this work in this session. It stands in for a pull request's description. */
function wordsOf(event: StopEvent, earlier: LastStop | null): string {
  const before = earlier?.session === event.session_id ? earlier.words : '';
  const recent = [before, event.last_assistant_message].filter(Boolean).join('\n\n').slice(-CLAIM_CHARACTERS);
  // The words that a finding rests on must not lapse with the session, or because the agent has said much since.
  const cited = (earlier?.findings ?? [])
    .flatMap(({ promise, ruling }) => [promise ?? '', ruling?.declaredBy ?? ''])
    .filter((quote) => isQuotedFrom(earlier?.words ?? '', quote) && !isQuotedFrom(recent, quote));
  return [...new Set(cited), recent].join('\n\n');
}

async function verifyWork(
  caller: Caller,
  repository: Repository,
  revisions: Revisions,
  words: string,
  history: History,
): Promise<Result> {
  const { verifyChange } = await import('../../verify/verify-change.ts');
  const body = [...(await repository.messages(revisions.base, revisions.head)), words].join('\n\n');
  const result = await verifyChange(caller, await readTarget(caller, repository, revisions), {
    description: words ? { title: '', body, closedIssues: [] } : undefined,
    history,
  });
  await saveOutput(caller.out, result);
  return result;
}

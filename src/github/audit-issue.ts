import { messageOf, UsageError } from '../core/errors.ts';
import { isOpen } from '../core/result/finding-state.ts';
import type { AuditResult, Override } from '../core/result/result.ts';
import type { History } from '../verify/findings/history.ts';
import { withAcceptance } from '../verify/verdict.ts';
import { isRefusal } from './client.ts';
import { type Identity, type Post, WORKFLOW_TOKEN_LOGIN } from './identity.ts';
import type { Poster } from './job.ts';
import { unknownFinding, withAcceptedFinding, withParagraph } from './override.ts';
import {
  EMPTY_CONTENT,
  fitRecord,
  formatPost,
  isDamaged,
  lostOf,
  markerOf,
  type PostContent,
  parsePost,
} from './record.ts';

interface Issue extends Post {
  number: number;
  state: string;
}

const AUDIT_MARKER = /^<!-- refuter(?:\/\S+)? audit -->/;
/** Stands in `lost` for whatever a damaged record held. */
const DAMAGED = 'unreadable';

/** The audit's one issue, which keeps its findings. It is open while one of them is. */
export class AuditIssue {
  readonly #job: Poster;
  readonly #id: string | undefined;
  readonly #marker: string;

  constructor(job: Poster, id: string | undefined) {
    this.#job = job;
    this.#id = id;
    this.#marker = markerOf(id, 'audit');
  }

  async history(): Promise<History> {
    const issue = await this.#job.client.persist(() => this.#find()).catch((error) => this.#unreadable(error));
    const { findings, accepted } = contentOf(issue, this.#job.identity).record;
    return { findings, accepted };
  }

  /** An audit that could not finish leaves the issue as it was. */
  async update(result: AuditResult, report: string): Promise<void> {
    if (result.verdict === 'INCONCLUSIVE') return;
    const { client, log } = this.#job;
    const write = async (): Promise<void> => {
      const issue = await this.#find();
      const content = contentAfter(result, report, contentOf(issue, this.#job.identity));
      const fields = { ...client.repo, body: `${this.#marker}\n${formatPost(content)}` };
      const state = stateOf(content);
      if (issue) await client.rest.issues.update({ ...fields, issue_number: issue.number, state });
      else if (state === 'open') await client.rest.issues.create({ ...fields, title: this.#title() });
    };
    await log.attempt('update the audit\'s issue, which needs "issues: write"', () => client.persist(write));
  }

  #title(): string {
    return `Refuter audit${this.#id ? ` (${this.#id})` : ''}: a standing claim does not hold`;
  }

  /** A busy repository has too many closed issues to list, so only the likeliest pages of them are searched. */
  async #find(): Promise<Issue | undefined> {
    const { client, identity } = this.#job;
    const query = { ...client.repo, per_page: 100 };
    const among = async (issues: (Issue & { pull_request?: unknown })[]): Promise<Issue | undefined> =>
      (await identity.own(issues, this.#marker)).find((issue) => !issue.pull_request);
    const amongClosed = async (filter: { sort?: 'updated'; creator?: string }): Promise<Issue | undefined> =>
      among((await client.rest.issues.listForRepo({ ...query, state: 'closed', ...filter })).data);
    return (
      (await among(await client.paginate(client.rest.issues.listForRepo, { ...query, state: 'open' }))) ??
      (await amongClosed({ sort: 'updated' })) ??
      amongClosed({ creator: WORKFLOW_TOKEN_LOGIN })
    );
  }

  /** A token that may not read issues has never written one either. */
  #unreadable(error: unknown): undefined {
    if (!isRefusal(error)) {
      throw new UsageError(
        `GitHub did not give the audit's issue, which holds its earlier findings: ${messageOf(error)}. Run the job again.`,
      );
    }
    this.#job.log.warn(`Could not read the audit's issue, which needs "issues: read": ${messageOf(error)}`);
  }
}

/** Carries out `/refuter intended` in an issue. Gives the reason why it cannot, or null. */
export async function acceptInAuditIssue(
  { client, identity, log }: Poster,
  number: number,
  finding: string,
  acceptance: Override,
): Promise<string | null> {
  const target = { ...client.repo, issue_number: number };
  return client.persist(async () => {
    const { data } = await client.rest.issues.get(target);
    const marker = data.body?.match(AUDIT_MARKER)?.[0];
    const [issue] = marker ? await identity.own([data], marker) : [];
    if (!issue) return 'This is not the issue of a Refuter audit. Give the command where the finding is shown.';
    const objection = unknownFinding(contentOf(issue, identity).record, finding);
    if (objection) return objection;

    const content = withAcceptedFinding(contentOf(issue, identity), finding, acceptance);
    await client.rest.issues.update({ ...target, body: `${marker}\n${formatPost(content)}`, state: stateOf(content) });
    log.info(`${acceptance.by} accepted the finding ${finding}.`);
    return null;
  });
}

function contentOf(issue: Post | undefined, identity: Identity): PostContent {
  const body = (issue && identity.wrote(issue) && issue.body) || '';
  const content = parsePost(body) ?? EMPTY_CONTENT;
  return isDamaged(body) ? { ...content, record: { ...content.record, lost: [DAMAGED] } } : content;
}

/** The issue may have gained a finding or an acceptance while the audit ran. */
function contentAfter({ head, reason, ...result }: AuditResult, report: string, { record }: PostContent): PostContent {
  const others = record.findings.filter(({ id }) => !result.findings.some((finding) => finding.id === id));
  const findings = [...result.findings, ...others].map((finding) => withAcceptance(finding, record.accepted));
  const fitted = fitRecord({ ...record, commit: head, findings, failsSuite: reason === 'tests-broken' });
  // Fixed findings pile up over the years. One that no longer fits is forgotten, and does not keep the issue open.
  const isFixed = (lost: string): boolean => findings.some(({ id, state }) => id === lost && state === 'fixed');
  const next = { ...fitted, lost: fitted.lost.filter((id) => !isFixed(id)) };
  const unproven = [...others.filter(isOpen).map(({ id }) => id), ...lostOf(next, [])];
  if (unproven.length === 0) return { record: next, report };
  const ids = unproven.map((id) => `\`${id}\``).join(', ');
  const paragraph = `This issue stays open for findings that the audit could not replay, because its record was damaged or full, or another audit was writing it: ${ids}. A writer can accept each with \`/refuter intended FINDING_ID reason\`.`;
  return { record: next, report: withParagraph(report, paragraph) };
}

function stateOf({ record }: PostContent): 'open' | 'closed' {
  const hasOpenFinding = record.findings.some((finding) => isOpen(withAcceptance(finding, record.accepted)));
  return hasOpenFinding || record.failsSuite || lostOf(record, []).length > 0 ? 'open' : 'closed';
}

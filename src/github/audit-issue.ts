import { blocks } from '../core/result/finding-state.ts';
import type { AuditResult, Finding } from '../core/result/result.ts';
import type { History } from '../verify/findings/history.ts';
import { withAcceptance } from '../verify/findings/table.ts';
import { type GitHub, type Identity, type Post, readOrStop, WORKFLOW_TOKEN_LOGIN } from './client.ts';
import {
  EMPTY_CONTENT,
  fitRecord,
  formatPost,
  hasFinding,
  isDamaged,
  lostOf,
  markerOf,
  type PostContent,
  parsePost,
  withKept,
  withParagraph,
} from './record.ts';

interface Issue extends Post {
  number: number;
  state: string;
}

const AUDIT_MARKER = /^<!-- refuter(?:\/\S+)? audit -->/;
const EARLIER_FINDINGS = `the audit's issue, which holds its earlier findings and needs "issues: read"`;
/** Stands in `lost` for whatever a damaged record held. */
const DAMAGED = 'unreadable';
const UNDER_WAY = 'An audit has found a possible fault, and is checking it. If no verdict follows, run the job again.';

/** The audit's one issue, which keeps its findings. It is open while one of them is. */
export class AuditIssue {
  readonly #github: GitHub;
  readonly #id: string | undefined;
  readonly #marker: string;
  /** The faults that this audit recorded before they were challenged. */
  readonly #kept: Finding[] = [];

  constructor(github: GitHub, id: string | undefined) {
    this.#github = github;
    this.#id = id;
    this.#marker = markerOf(id, 'audit');
  }

  async history(): Promise<History> {
    const github = this.#github;
    // A token that may not read issues has never written one either.
    const issue = await readOrStop(
      github,
      EARLIER_FINDINGS,
      github.persist(() => this.#find()),
    );
    const { findings, accepted } = contentOf(issue, github.identity).record;
    return { findings, accepted };
  }

  /** A closed issue stays closed, so that nobody is told of a fault that may yet be overturned. */
  keep(findings: Finding[]): Promise<void> {
    this.#kept.push(...findings);
    return this.#edit(
      ({ record, report }) => ({ record: withKept(record, findings), report: report || UNDER_WAY }),
      () => undefined,
    );
  }

  /** An audit that did not finish, and holds no fault, only settles what it kept. */
  async update(result: AuditResult, report: string, wasCancelled: boolean): Promise<void> {
    const hasNews = !(wasCancelled || result.verdict === 'INCONCLUSIVE') || result.findings.some(blocks);
    if (!hasNews && this.#kept.length === 0) return;
    await this.#edit((content) => {
      const findings = content.record.findings.flatMap((finding) =>
        hasFinding(this.#kept, finding.id) ? result.findings.filter(({ id }) => id === finding.id) : finding,
      );
      const settled = {
        record: { ...content.record, findings },
        report: content.report.replace(UNDER_WAY, () => report),
      };
      return hasNews ? contentAfter(result, report, settled) : settled;
    }, stateOf);
  }

  async #edit(
    change: (content: PostContent) => PostContent,
    stateFor: (content: PostContent) => 'open' | 'closed' | undefined,
  ): Promise<void> {
    const github = this.#github;
    const title = `Refuter audit${this.#id ? ` (${this.#id})` : ''}: a standing claim does not hold`;
    const write = async (): Promise<void> => {
      const issue = await this.#find();
      const content = change(contentOf(issue, github.identity));
      const fields = { ...github.repo, body: `${this.#marker}\n${formatPost(content)}` };
      const state = stateFor(content);
      if (issue) await github.rest.issues.update({ ...fields, issue_number: issue.number, state });
      else if (state !== 'closed') await github.rest.issues.create({ ...fields, title });
    };
    await github.log.attempt('update the audit\'s issue, which needs "issues: write"', () => github.persist(write));
  }

  /** A busy repository has too many closed issues to list, so only the likeliest pages of them are searched. */
  async #find(): Promise<Issue | undefined> {
    const github = this.#github;
    const query = { ...github.repo, per_page: 100 };
    const among = async (issues: (Issue & { pull_request?: unknown })[]): Promise<Issue | undefined> =>
      (await github.identity.own(issues, this.#marker)).find((issue) => !issue.pull_request);
    const amongClosed = async (filter: { sort?: 'updated'; creator?: string }): Promise<Issue | undefined> =>
      among((await github.rest.issues.listForRepo({ ...query, state: 'closed', ...filter })).data);
    return (
      (await among(await github.paginate(github.rest.issues.listForRepo, { ...query, state: 'open' }))) ??
      (await amongClosed({ sort: 'updated' })) ??
      amongClosed({ creator: WORKFLOW_TOKEN_LOGIN })
    );
  }
}

/** Edits the issue with this number. Null when it is not the issue of an audit. */
export function editAuditIssue(
  github: GitHub,
  number: number,
  change: (content: PostContent) => PostContent,
): Promise<PostContent | null> {
  const { identity } = github;
  const target = { ...github.repo, issue_number: number };
  return github.persist(async () => {
    const { data } = await github.rest.issues.get(target);
    const marker = data.body?.match(AUDIT_MARKER)?.[0];
    const [issue] = marker ? await identity.own([data], marker) : [];
    if (!issue) return null;
    const content = change(contentOf(issue, identity));
    await github.rest.issues.update({ ...target, body: `${marker}\n${formatPost(content)}`, state: stateOf(content) });
    return content;
  });
}

function contentOf(issue: Post | undefined, identity: Identity): PostContent {
  const body = (issue && identity.wrote(issue) && issue.body) || '';
  const content = parsePost(body) ?? EMPTY_CONTENT;
  return isDamaged(body) ? { ...content, record: { ...content.record, lost: [DAMAGED] } } : content;
}

/** The issue may have gained a finding or an acceptance while the audit ran. */
function contentAfter({ head, reason, ...result }: AuditResult, report: string, { record }: PostContent): PostContent {
  const others = record.findings.filter(({ id }) => !hasFinding(result.findings, id));
  const findings = [...result.findings, ...others].map((finding) => withAcceptance(finding, record.accepted));
  const fitted = fitRecord({ ...record, commit: head, findings, failsSuite: reason === 'tests-broken' });
  // Fixed findings pile up over the years. One that no longer fits is forgotten, and does not keep the issue open.
  const isFixed = (lost: string): boolean => findings.some(({ id, state }) => id === lost && state === 'fixed');
  const next = { ...fitted, lost: fitted.lost.filter((id) => !isFixed(id)) };
  const unproven = [...others.filter(blocks).map(({ id }) => id), ...lostOf(next, [])];
  if (unproven.length === 0) return { record: next, report };
  const ids = unproven.map((id) => `\`${id}\``).join(', ');
  const paragraph = `This issue stays open for findings that the audit could not replay, because its record was damaged or full, or another audit was writing it: ${ids}. A writer can accept each with \`/refuter intended FINDING_ID reason\`.`;
  return { record: next, report: withParagraph(report, paragraph) };
}

function stateOf({ record }: PostContent): 'open' | 'closed' {
  const hasOpenFinding = record.findings.some((finding) => blocks(withAcceptance(finding, record.accepted)));
  return hasOpenFinding || record.failsSuite || lostOf(record, []).length > 0 ? 'open' : 'closed';
}

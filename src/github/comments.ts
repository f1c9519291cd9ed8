import { inertMarkdown } from '../report/markdown.ts';
import type { GitHub, Post } from './client.ts';
import {
  type CommitOverride,
  EMPTY_CONTENT,
  formatPost,
  type GateRecord,
  joinContents,
  markerOf,
  type PostContent,
  parsePost,
  withParagraph,
} from './record.ts';

interface Comment extends Post {
  id: number;
}

/** The record in a pull request's verdict comment. It is empty where that is missing or damaged. */
export async function fetchRecord(github: GitHub, number: number, id: string | undefined): Promise<GateRecord> {
  return contentOf(github, await github.persist(() => findComments(github, number, markerOf(id)))).record;
}

/** `change` gets the latest content, and returns null to leave it alone. `found` is that content, if it could be read. */
export async function editVerdictComment(
  github: GitHub,
  number: number,
  id: string | undefined,
  change: (content: PostContent) => PostContent | null,
): Promise<{ isWritten: boolean; found?: PostContent }> {
  let found: PostContent | undefined;
  const isWritten = await upsertComment(github, number, markerOf(id), (existing) => {
    found = contentOf(github, existing);
    const content = change(found);
    return content && formatPost(content);
  });
  return { isWritten, found };
}

export function withOverrideParagraph(report: string, { by, commit, reason }: CommitOverride): string {
  return withParagraph(report, `**Overridden** for ${commit} by ${inertMarkdown(`${by}: ${reason}`)}`);
}

/** Each command has one reply, which a rerun edits. */
export async function writeReply(
  github: GitHub,
  command: { id: number; number: number },
  id: string | undefined,
  text: string,
): Promise<void> {
  await upsertComment(github, command.number, markerOf(id, `reply to ${command.id}`), () => `\n${text}`);
}

function contentOf({ identity }: GitHub, comments: Comment[]): PostContent {
  const contents = comments
    .filter((comment) => identity.wrote(comment))
    .flatMap(({ body }) => parsePost(body ?? '') ?? []);
  return contents.length > 0 ? contents.reduce(joinContents) : EMPTY_CONTENT;
}

async function findComments(github: GitHub, number: number, marker: string): Promise<Comment[]> {
  const query = { ...github.repo, issue_number: number, per_page: 100 };
  return github.identity.own(await github.paginate(github.rest.issues.listComments, query), marker);
}

/** Edits the comment, or adds it. `compose` gives what follows the marker, or null to leave things as they are. */
async function upsertComment(
  github: GitHub,
  number: number,
  marker: string,
  compose: (existing: Comment[]) => string | null,
): Promise<boolean> {
  const { log } = github;
  const write = async (): Promise<true> => {
    const existing = await findComments(github, number, marker);
    const text = compose(existing);
    if (text === null) return true;
    const comment = { ...github.repo, body: `${marker}\n${text}` };
    const [first, ...duplicates] = existing;
    if (!first) await github.rest.issues.createComment({ ...comment, issue_number: number });
    else if (first.body !== comment.body) await github.rest.issues.updateComment({ ...comment, comment_id: first.id });
    for (const { id } of duplicates) {
      await log.attempt('delete a duplicate comment', () =>
        github.rest.issues.deleteComment({ ...github.repo, comment_id: id }),
      );
    }
    return true;
  };
  // Each try lists the comments again, since GitHub may have stored a comment and still have answered 502.
  const written = await log.attempt('post the comment, which needs "pull-requests: write"', () =>
    github.persist(write),
  );
  return written ?? false;
}

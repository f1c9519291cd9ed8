import { inertMarkdown } from '../report/markdown.ts';
import type { GitHub, Post } from './client.ts';
import {
  type CommitOverride,
  EMPTY_CONTENT,
  formatPost,
  joinContents,
  markerOf,
  type PostContent,
  parsePost,
  withParagraph,
} from './record.ts';

interface Comment extends Post {
  id: number;
}

/** Where to find one of Refuter's comments: on which pull request or issue, and by which first line. */
interface Slot {
  number: number;
  marker: string;
}

/** The one comment that holds a pull request's verdict and its record. */
export class VerdictComment {
  readonly #github: GitHub;
  readonly #slot: Slot;

  constructor(github: GitHub, pullNumber: number, id: string | undefined) {
    this.#github = github;
    this.#slot = { number: pullNumber, marker: markerOf(id) };
  }

  /** A comment that is missing or damaged counts as empty. Throws when GitHub does not give the comments. */
  async fetch(): Promise<PostContent> {
    return this.#contentOf(await this.#github.persist(() => findComments(this.#github, this.#slot)));
  }

  /** An unreachable comment counts as empty too. The statuses show whether it held a finding. */
  async read(): Promise<PostContent> {
    return (await this.#github.log.attempt('read the comments', () => this.fetch())) ?? EMPTY_CONTENT;
  }

  /** `change` gets the latest content, and returns null to leave it alone. False when the comment could not be written. */
  edit(change: (content: PostContent) => PostContent | null): Promise<boolean> {
    return writeComment(this.#github, this.#slot, (existing) => {
      const content = change(this.#contentOf(existing));
      return content && formatPost(content);
    });
  }

  #contentOf(comments: Comment[]): PostContent {
    const believed = comments.filter((comment) => this.#github.identity.wrote(comment));
    const contents = believed.flatMap(({ body }) => parsePost(body ?? '') ?? []);
    return contents.length > 0 ? contents.reduce(joinContents) : EMPTY_CONTENT;
  }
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
  await writeComment(
    github,
    { number: command.number, marker: markerOf(id, `reply to ${command.id}`) },
    () => `\n${text}`,
  );
}

async function findComments(github: GitHub, { number, marker }: Slot): Promise<Comment[]> {
  const query = { ...github.repo, issue_number: number, per_page: 100 };
  return github.identity.own(await github.paginate(github.rest.issues.listComments, query), marker);
}

/** Edits the comment, or adds it. `compose` gives what follows the marker, or null to leave things as they are. */
async function writeComment(
  github: GitHub,
  slot: Slot,
  compose: (existing: Comment[]) => string | null,
): Promise<boolean> {
  const { log } = github;
  const write = async (): Promise<true> => {
    const existing = await findComments(github, slot);
    const text = compose(existing);
    if (text === null) return true;
    const comment = { ...github.repo, body: `${slot.marker}\n${text}` };
    const [first, ...duplicates] = existing;
    if (!first) await github.rest.issues.createComment({ ...comment, issue_number: slot.number });
    else if (first.body !== comment.body) await github.rest.issues.updateComment({ ...comment, comment_id: first.id });
    for (const { id } of duplicates) {
      await log.attempt('delete a duplicate comment', () =>
        github.rest.issues.deleteComment({ ...github.repo, comment_id: id }),
      );
    }
    return true;
  };
  // Each try lists the comments again, since GitHub may have stored a comment and still have answered 502.
  return (
    (await log.attempt('post the comment, which needs "pull-requests: write"', () => github.persist(write))) ?? false
  );
}

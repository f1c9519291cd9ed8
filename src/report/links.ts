/** Where a report may point. Without them, it names the same things in plain text. */
export interface Links {
  /** Such as https://github.com/OWNER/NAME. */
  repositoryUrl?: string;
  artifactUrl?: string;
  runUrl?: string;
  /** The pull request's own last commit, where the result's head is a merge commit. */
  headCommit?: string;
  /** The result's head is a merge that Refuter made itself and GitHub lacks, so lines link to `headCommit`. */
  headIsLocal?: boolean;
  /** The pull request that the result is about. */
  pullNumber?: number;
  /** The page of the backtest that this change is a part of. */
  backtestUrl?: string;
}

export interface SourceLine {
  path: string;
  line: number;
  /** Head, unless it is set. */
  side?: 'base' | 'head';
}

/** The commits that a result's paths and lines refer to. */
interface Commits {
  base?: string;
  head: string;
  uncommitted?: boolean;
}

export function commitUrl({ repositoryUrl }: Links, commit: string): string | undefined {
  return repositoryUrl && `${repositoryUrl}/commit/${encodePath(commit)}`;
}

export function lineUrl(links: Links, commits: Commits, place: SourceLine): string | undefined {
  const onBase = place.side === 'base' && commits.base;
  if (!links.repositoryUrl || (commits.uncommitted && !onBase)) return undefined;
  // GitHub shows the lines of a Markdown file only in its plain view.
  const view = /\.(md|mdx|markdown|rst|adoc)$/i.test(place.path) ? '?plain=1' : '';
  const head = (links.headIsLocal && links.headCommit) || commits.head;
  return `${links.repositoryUrl}/blob/${encodePath(`${onBase || head}/${place.path}`)}${view}#L${place.line}`;
}

/** Another file of the output folder. */
export function fileUrl(path: string): string {
  return encodePath(`./${path}`);
}

/** Leaves nothing that could end a Markdown link or an HTML attribute, or begin a scheme. */
export function encodePath(path: string): string {
  return path.replace(/[^\w./-]+/g, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'));
}

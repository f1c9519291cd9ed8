import { posix } from 'node:path';
import { groupBy } from '../../core/group-by.ts';
import type { Finding } from '../../core/result/result.ts';
import type { ChangedFile } from '../../git/diff.ts';
import type { CommitTrees } from '../run/target.ts';
import { asData } from './as-data.ts';
import type { ShownFile } from './shown-diff.ts';

/** Every verifier gets the list of files, so past this size it gives way to counts. */
const LIST_CHARACTERS = 120_000;
const MOST_FOLDERS = 200;
/** Past this many, the files that are deleted from one folder are counted. */
const MOST_DELETED = 20;

/** What an agent is asked to refute, or to rule on. */
export interface Subject {
  /** The author's words. A `promise` or a `declaredBy` must be a quotation of them. */
  claim: string;
  /** Base's standing claims. A `promise` may quote one of these instead. */
  standingClaims: string[];
  /** The claim and the code, as the verifier and the challenger are both shown them. */
  briefing: string;
  /** Null for a standing claim about one commit: probes then run on head alone, and any file may be quoted. */
  changes: ChangedFile[] | null;
  /** The files that quotes are looked up in, and the folder in which agents see them. */
  trees: CommitTrees;
  root: string;
}

/** All that agents may be told of a change. Each is shown only a part of its diff. */
export interface DescribedChange extends Omit<Subject, 'briefing' | 'changes'> {
  base: string;
  shown: ShownFile[];
  projectBriefing: string;
}

/** When the diff is only a part of the change's, `partNote` says so. */
export function subjectOf(change: DescribedChange, diff: string, partNote: string): Subject {
  const { claim, standingClaims, base, shown, projectBriefing, trees, root } = change;
  const briefing = paragraphs(
    `# The claim\n\n${asData('claim', claim)}\n\n...and it breaks nothing else.`,
    standingClaims.length > 0 &&
      `# Standing claims\n\nThe team holds every change to these. Where this change breaks one, quote it as the promise.\n\n${asData('standing-claims', standingClaims.map((text) => `- ${text}`).join('\n'))}`,
    projectBriefing,
    `# The change\n\nYour tools see head. Base is ${base}, so \`git show ${base.slice(0, 12)}:PATH\` gives a file as it was.`,
    fileList(shown),
    shown.some(({ file }) => file.status === 'deleted') &&
      'Deleted files are listed, and are not shown in the diff. Read one from base if anything may still need it.',
    shown.some(({ remark }) => remark) &&
      'A remark in brackets says what the diff leaves out of a file. Look at that file if it may not be what it seems.',
    partNote,
    diff !== '' && `# The diff\n\nA line that is on head starts with its number there.\n\n${asData('diff', diff)}`,
  );
  return { claim, standingClaims, briefing, changes: shown.map(({ file }) => file), trees, root };
}

/** For a verifier alone: a challenger rules on one refutation, and has no use for the others. */
export function knownFindingsBriefing(known: Finding[]): string {
  if (known.length === 0) return '';
  const lines = known.map(({ id, state, summary, evidence: [place] }) =>
    [`- ${id} (${state})`, place && `in ${place.path}`, summary].filter(Boolean).join(' '),
  );
  return paragraphs(
    '# Already found',
    'Earlier runs proved these faults. Code follows them up, so do not report them again. Look for others, and confirm if you find none.',
    asData('findings', lines.join('\n')),
  );
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function fileList(shown: ShownFile[]): string {
  const deleted = groupBy(shown, ({ file }) => (file.status === 'deleted' ? posix.dirname(file.path) : null));
  const emptied = [...deleted].filter(([, files]) => files.length > MOST_DELETED);
  const counted = new Set(emptied.flatMap(([, files]) => files));
  const list = [
    ...shown.filter((file) => !counted.has(file)).map(fileLine),
    ...emptied.map(([folder, files]) => `deleted ${files.length} files in ${folder}/`),
  ].join('\n');
  if (list.length <= LIST_CHARACTERS) return asData('files', list);
  const counts = new Map<string, number>();
  for (const { file, remark } of shown) {
    const group = `${file.status} in ${posix.dirname(file.path)}/${remark ? ` (${remark})` : ''}`;
    counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  const groups = [...counts].map(([group, count]) => `${count} ${group}`);
  return paragraphs(
    `The ${shown.length} changed files are too many to list, so they are counted by folder. \`git diff --name-status\` from base to HEAD lists them.`,
    asData('files', groups.slice(0, MOST_FOLDERS).join('\n')),
    groups.length > MOST_FOLDERS && `${groups.length - MOST_FOLDERS} more such lines are left out.`,
  );
}

function fileLine({ file: { path, basePath, status, addedLines, deletedLines }, remark }: ShownFile): string {
  const name = status === 'renamed' ? `${basePath} -> ${path}` : path;
  return `${status} ${name} +${addedLines} -${deletedLines}${remark ? ` (${remark})` : ''}`;
}

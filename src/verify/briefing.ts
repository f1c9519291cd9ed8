import type { ChangedFile } from '../git/changed-file.ts';
import { asData } from './as-data.ts';
import type { Run } from './run.ts';

export interface Change {
  claim: string;
  files: ChangedFile[];
  /** The files whose diffs no verifier is shown, each with why. */
  exempt: Map<string, string>;
  /** How the diff weakens tests and test scripts. */
  weakenings: string[];
  testCommand: string | null;
  /** Why base is partly head, if it is. */
  stale: string | null;
}

/** What a verifier and its challenger are told of a change. When the diff is only a part, `partNote` says so. */
export function changeBriefing(
  run: Run,
  { claim, files, exempt, weakenings, testCommand, stale }: Change,
  diff: string,
  partNote: string,
): string {
  const { base } = run.revisions;
  return paragraphs(
    `# The claim\n\n${asData('claim', claim)}\n\n...and it breaks nothing else.`,
    `# The change\n\nYour tools see head. Base is ${base}, so \`git show ${base.slice(0, 12)}:PATH\` gives a file as it was.`,
    projectNotes(run, testCommand),
    stale &&
      `Both sides share the workspace's installed and built files, so a probe that uses them can miss a regression. Run the source, or build within the probe.\n\n${asData('shared', stale)}`,
    asData('files', files.map((file) => fileLine(file, exempt.get(file.path))).join('\n')),
    exempt.size > 0 && 'Files marked "not shown" are left out of the diff. Look at one if it may not be what it seems.',
    weakenings.length > 0 &&
      `The diff weakens these tests or scripts. That is a regression unless the claim explains it.\n\n${asData('weakened', weakenings.join('\n'))}`,
    partNote,
    diff !== '' && `# The diff\n\n${asData('diff', diff)}`,
  );
}

/** What they are told of a standing claim about one commit. */
export function standingBriefing(run: Run, testCommand: string | null, claim: string): string {
  return paragraphs(`# The claim\n\n${asData('claim', claim)}`, projectNotes(run, testCommand));
}

function projectNotes({ settings: { workingDirectory, network } }: Run, testCommand: string | null): string {
  return [
    workingDirectory && `The project is in the folder ${workingDirectory}.`,
    testCommand && `Its suite runs with: ${testCommand}`,
    network === 'none' && 'Commands have no network, so nothing can be installed.',
  ]
    .filter(Boolean)
    .join('\n');
}

function fileLine({ path, basePath, status, addedLines, deletedLines }: ChangedFile, exemption?: string): string {
  const name = status === 'renamed' ? `${basePath} -> ${path}` : path;
  return `${status} ${name} +${addedLines} -${deletedLines}${exemption ? ` (${exemption}, not shown)` : ''}`;
}

function paragraphs(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

import { messageOf } from '../../core/errors.ts';
import { type ChangedFile, changedFiles } from '../../git/diff.ts';
import type { Side } from '../../sandbox/checkout.ts';
import type { Run } from '../run/run.ts';
import { commitTrees } from '../run/target.ts';
import { asData } from './as-data.ts';
import { claimOf, type Description } from './claim.ts';
import { projectBriefing } from './project-briefing.ts';
import { portionsOf, showFiles } from './shown-diff.ts';
import { readStandingClaims } from './standing-claims.ts';
import { type DescribedChange, paragraphs, type Subject, subjectOf } from './subject.ts';

export interface Change {
  claim: string;
  files: ChangedFile[];
  /** Both wait for the setup of the sides, so they are called only once there is a model to tell. */
  describe(): Promise<DescribedChange>;
  subject(): Promise<Subject>;
}

export async function readChange(run: Run, description?: Description): Promise<Change> {
  const { repository, revisions, settings } = run;
  const [files, commitMessages] = await Promise.all([
    changedFiles(repository, revisions.base, revisions.head),
    description?.commitMessages ?? repository.messages(revisions.base, revisions.head),
  ]);
  const claim = claimOf({ setting: settings.claim, description, commitMessages });
  let described: Promise<DescribedChange> | undefined;
  const describe = (): Promise<DescribedChange> => (described ??= describeChange(run, { claim, files }));
  return { claim, files, describe, subject: async () => subjectWithin(await describe()) };
}

/** It waits for the setup of the named sides, to say how that went. */
export async function describeChange(
  run: Run,
  { claim, files }: Pick<Change, 'claim' | 'files'>,
  sides: Side['name'][] = ['base', 'head'],
): Promise<DescribedChange> {
  const { repository, revisions } = run;
  const [shown, project, standingClaims] = await Promise.all([
    showFiles(repository, revisions, files),
    projectBriefing(run, sides),
    standingClaimsOf(run),
  ]);
  const code = { trees: commitTrees(run), root: repository.root, base: revisions.base };
  return { claim, standingClaims, ...code, shown, projectBriefing: project };
}

/** The subject, with at most `size` characters of the diff. */
export function subjectWithin(change: DescribedChange, size?: number): Subject {
  const [first, ...rest] = portionsOf(change.shown, size);
  const note = 'The diff is too long to show whole. Read the other changed files as you need them.';
  return subjectOf(change, first.diff, rest.length > 0 ? note : '');
}

/** A standing claim about one commit. */
export async function standingSubject(run: Run, claim: string): Promise<Subject> {
  const briefing = paragraphs(`# The claim\n\n${asData('claim', claim)}`, await projectBriefing(run, ['head']));
  return { claim, standingClaims: [], briefing, changes: null, trees: commitTrees(run), root: run.repository.root };
}

/** A claims file that cannot be read must not hold up every change, least of all the one that mends it. */
async function standingClaimsOf({ policy, settings, progress }: Run): Promise<string[]> {
  const claims = await readStandingClaims(policy, settings.claimsFile).catch((error) => {
    progress('verifier', `The standing claims are left out of this run. ${messageOf(error)}`);
    return null;
  });
  return claims?.map(({ claim }) => claim) ?? [];
}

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

type DescribedRun = Pick<Run, 'repository' | 'revisions' | 'settings' | 'policy' | 'ready' | 'progress'>;

export interface Change {
  claim: string;
  files: ChangedFile[];
  /** Both wait for the setup of the sides, so they are called only once there is a model to tell. */
  describe(): Promise<DescribedChange>;
  subject(): Promise<Subject>;
}

export async function readChange(run: DescribedRun, description?: Description): Promise<Change> {
  const { repository, revisions, settings } = run;
  const [files, commitMessages] = await Promise.all([
    changedFiles(repository, revisions.base, revisions.head),
    description?.commitMessages ?? repository.messages(revisions.base, revisions.head),
  ]);
  const claim = claimOf({ setting: settings.claim, description, commitMessages });
  let described: Promise<DescribedChange> | undefined;
  const describe = (): Promise<DescribedChange> => (described ??= describeChange(run, { claim, files }));
  return { claim, files, describe, subject: async () => wholeSubject(await describe()) };
}

/** It waits for the setup of the named sides, to say how that went. */
export async function describeChange(
  run: DescribedRun,
  { claim, files }: Pick<Change, 'claim' | 'files'>,
  sides: Side['name'][] = ['base', 'head'],
): Promise<DescribedChange> {
  const { repository, revisions, settings } = run;
  const trees = commitTrees(run);
  const [shown, project, standingClaims] = await Promise.all([
    showFiles(repository, revisions, files),
    run.ready.then((open) => projectBriefing(open, sides, trees.base, settings)),
    standingClaimsOf(run),
  ]);
  const code = { trees, root: repository.root, base: revisions.base };
  return { claim, standingClaims, ...code, shown, projectBriefing: project };
}

/** The subject, with as much of the diff as one agent is shown. */
export function wholeSubject(change: DescribedChange): Subject {
  const [first, ...rest] = portionsOf(change.shown);
  const note = 'The diff is too long to show whole. Read the other changed files as you need them.';
  return subjectOf(change, first.diff, rest.length > 0 ? note : '');
}

/** A standing claim about one commit. */
export async function standingSubject(run: DescribedRun, claim: string): Promise<Subject> {
  const trees = commitTrees(run);
  const project = await projectBriefing(await run.ready, ['head'], trees.base, run.settings);
  const briefing = paragraphs(`# The claim\n\n${asData('claim', claim)}`, project);
  return { claim, standingClaims: [], briefing, changes: null, trees, root: run.repository.root };
}

/** A claims file that cannot be read must not hold up every change, least of all the one that mends it. */
async function standingClaimsOf({ policy, settings, progress }: DescribedRun): Promise<string[]> {
  const claims = await readStandingClaims(policy, settings.claimsFile).catch((error) => {
    progress('verifier', `The standing claims are left out of this run. ${messageOf(error)}`);
    return null;
  });
  return claims?.map(({ claim }) => claim) ?? [];
}

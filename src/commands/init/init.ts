import { messageOf } from '../../core/errors.ts';
import { currentBranch, defaultBranch } from '../../git/branches.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { WORKFLOW_FILE } from '../../verify/run/known-failures.ts';
import { withTarget } from '../../verify/run/target.ts';
import { describeDiagnosis } from '../doctor/diagnosis.ts';
import { diagnose } from '../doctor/doctor.ts';
import { type WorkflowChoices, writeWorkflow } from './workflow.ts';

const NOT_TRIED = `The tests were not tried, so none is listed in known-failures. If any fails on the default branch, no change will pass until it is
   mended or listed. Run "refuter doctor --write" once they can run, or copy the lines from the gate's first comment.`;
const NOT_READY = 'Mend the problems above, and run "refuter doctor --write" to see that the tests can run.';

/** Writes the workflow, and lists the tests that fail on the default branch. Returns what to tell the user. */
export async function init(caller: Caller, choices: WorkflowChoices): Promise<string> {
  const { branch, workingDirectory } = await writeWorkflow(caller, choices);
  const given = { ...caller.given, workingDirectory };
  const { findings, todo } = await withTarget({ ...caller, given }, defaultBranchTip, (target) =>
    diagnose(caller, target, 'needed'),
  ).then(
    (diagnosis) => ({
      findings: describeDiagnosis(diagnosis),
      todo: diagnosis.ready ? [] : [diagnosis.projects.some(({ tests }) => tests !== null) ? NOT_READY : NOT_TRIED],
    }),
    (error) => ({ findings: caller.secrets.redact(messageOf(error)), todo: [NOT_TRIED] }),
  );
  const steps = [...todo, ...nextSteps(branch, choices.action === undefined)];
  const numbered = steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
  return [findings, `Wrote ${WORKFLOW_FILE}. Next:`, numbered].join('\n\n');
}

/** Work in progress must not put a test on the list. The settings are the checkout's, since they are being written. */
async function defaultBranchTip(repository: Repository): Promise<Revisions> {
  const [main, current] = await Promise.all([defaultBranch(repository.workspace), currentBranch(repository.workspace)]);
  const commit = (main?.name !== current && (main?.pushed ?? main?.local)) || (await repository.resolve('HEAD'));
  return { base: commit, head: commit, policy: null, uncommitted: false };
}

function nextSteps(branch: string, hasPlaceholder: boolean): string[] {
  return [
    ...(hasPlaceholder ? ['Replace the PLACEHOLDER in the workflow with the address of your copy of Refuter.'] : []),
    'Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.',
    `Merge what was written into ${branch}, in a pull request of its own. For a trial period, put "fail-on: never" in .github/refuter.yml.`,
    `Require the status check "refuter" (not the job) on ${branch}, under Settings > Rules > Rulesets.`,
    `Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`,
  ];
}

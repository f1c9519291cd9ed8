import { groupBy } from '../../core/group-by.ts';
import type { ActionUse } from '../../ecosystems/ci-commands.ts';
import type { GraphPackage } from '../../ecosystems/plan/graph.ts';
import type { ChosenJob } from '../../ecosystems/plan/jobs/choose.ts';
import type { CommitFiles } from '../../ecosystems/repository/commit-files.ts';
import { uses } from '../../ecosystems/toolchain.ts';

const CHECKOUT = 'actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1';
const INSTALLS_TOOL = /^[\w-]+\/[\w./-]*(setup|toolchain|install)[\w./-]*@[\w./-]+$/i;
/** Servers run in the sandbox, and so does the install of dependencies. */
const NO_TOOLCHAIN =
  /postgres|mysql|mariadb|redis|docker|qemu|gcloud|(npm|yarn|pnpm|composer|bundle)-install|poetry|gradle/i;
/** A comment's run shares the default branch's cache, and handles a fork's code. */
const RUNS_OR_CACHES = /cache|run_install|token|^(run|args|command|activate-environment|environment-file)$/;
const CACHE_OFF: Record<string, string[]> = {
  'actions/setup-go': ['cache: false'],
  'astral-sh/setup-uv': ['enable-cache: false'],
};
/** It names packages only, and so no file of the repository. */
const SYSTEM_PACKAGES = /^sudo (\w+=\w+ )?apt(-get)?( -[\w-]+)* (update|install)( +[\w-][\w+:=-]*(\.\d[\w+-]*)*)*$/;

/** Refuter fetches base's submodules and Git LFS files only if the job has checked out head's. */
export async function checkoutStep(files: CommitFiles): Promise<string> {
  const attributes = await Promise.all(files.named(/^\.gitattributes$/).map(files.read));
  return uses(
    CHECKOUT,
    'persist-credentials: false',
    ...((await files.read('.gitmodules')).includes('[submodule') ? ['submodules: recursive'] : []),
    ...(attributes.some((text) => /^[^#\n]*\sfilter=lfs\b/m.test(text)) ? ['lfs: true'] : []),
  );
}

/**
 * Steps that install the toolchains alone: those of the team's test jobs, and the usual ones for the other projects.
 * Refuter installs the dependencies itself, in the sandbox.
 */
export async function toolchainSteps(
  packages: GraphPackage[],
  jobs: ChosenJob[],
  files: CommitFiles,
): Promise<string[]> {
  const usual = [...groupBy(packages, ({ ecosystem }) => ecosystem.toolchain)].map(
    ([toolchain, own]) =>
      toolchain?.workflowSteps?.([...new Set(own.map(({ group }) => group.root))].sort(), files) ?? [],
  );
  const carried = jobs.flatMap(carriedSteps);
  const isCarried = (step: string): boolean => carried.some((other) => toolOf(other) === toolOf(step));
  const steps = [...carried, ...(await Promise.all(usual)).flat().filter((step) => !isCarried(step))];
  // A job can have one version of each tool.
  return [...groupBy(steps, (step) => /^- uses: [^@]*/.exec(step)?.[0] ?? step).values()].map(([first]) => first);
}

function toolOf(step: string): string {
  return /\b(pnpm|bun|rust)/.exec(step.split('\n')[0] ?? '')?.[0] ?? step.replace(/@.*/s, '');
}

/** Only what runs none of the repository's code may stand outside the sandbox, in a job that holds the key. */
function carriedSteps({ steps, commands, tests }: ChosenJob): string[] {
  const before = steps.slice(0, Math.max(...tests.map(({ step }) => steps.indexOf(step))) + 1);
  return before.flatMap((step) => {
    if (step.action) return carriedAction(step.action);
    const ofSystem = commands
      .filter((each) => each.step === step)
      .map(({ text }) => text)
      .filter((text) => SYSTEM_PACKAGES.test(text));
    return ofSystem.some((text) => / install /.test(text)) ? `- run: ${JSON.stringify(ofSystem.join(' && '))}` : [];
  });
}

function carriedAction({ uses: action, inputs }: ActionUse): string[] {
  if (!INSTALLS_TOOL.test(action) || NO_TOOLCHAIN.test(action)) return [];
  const kept = Object.entries(inputs).filter(
    ([name, value]) =>
      /^[\w-]+$/.test(name) && value && !RUNS_OR_CACHES.test(name) && !/refuter_(secret|unknown)_|\$/.test(value),
  );
  const lines = [
    ...kept.map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    ...(CACHE_OFF[action.replace(/@.*/, '')] ?? []),
  ];
  return [uses(action, ...lines)];
}

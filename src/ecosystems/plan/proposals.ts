import * as z from 'zod/v4';
import { type Cache, cacheKey } from '../../core/cache.ts';
import type { SideContents } from '../../sandbox/checkout.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { json } from '../repository/formats.ts';
import { workflowFiles } from '../repository/workflows.ts';
import type { ProjectPlan } from './project.ts';

const SAYS_HOW_TO_TEST =
  /^(package\.json|pyproject\.toml|setup\.(py|cfg)|tox\.(ini|toml)|noxfile\.py|go\.(mod|work)|Cargo\.toml|pom\.xml|(build|settings)\.gradle(\.kts)?|CMakeLists\.txt|(GNUm|[Mm])akefile|Gemfile|composer\.json|mix\.exs)$|requirements.*\.txt$/;

const PROPOSALS = z.array(
  z.object({ project: z.string(), setupCommand: z.string().nullable(), testCommand: z.string() }),
);

/** The test-runner agent's commands for one project. With no setup command, the planned one stays. */
export type Proposal = z.infer<typeof PROPOSALS>[number];

/** It lasts as long as the files that the agent learns the commands from. */
export async function proposalsKeyOf(base: CommitFiles): Promise<string> {
  const paths = [...base.named(SAYS_HOW_TO_TEST), ...workflowFiles(base)];
  const texts = await Promise.all(paths.map(base.read));
  return cacheKey('proposals', paths, texts);
}

export async function cachedProposals(key: string, cache: Cache): Promise<Proposal[]> {
  return PROPOSALS.catch([]).parse(json((await cache.read(key)) ?? '').value);
}

export async function keepProposal(key: string, cache: Cache, accepted: Proposal): Promise<void> {
  const others = (await cachedProposals(key, cache)).filter(({ project }) => project !== accepted.project);
  await cache.write(key, JSON.stringify([...others, accepted]));
}

/** The plan with one project's commands replaced. What the settings say is never replaced. */
export function withProposal(plan: ProjectPlan, { project: name, setupCommand, testCommand }: Proposal): ProjectPlan {
  const target = plan.projects.find((each) => each.name === name && each.source !== 'settings');
  if (!target) return plan;
  const setup = target.hasGivenSetup ? null : setupCommand;
  const replaced = (contents: SideContents, side: 'base' | 'head'): SideContents => {
    if (setup === null || (target.onlyOn ?? side) !== side) return contents;
    const others = contents.setup
      .map((step) => ({ ...step, projects: step.projects.filter((other) => other !== name) }))
      .filter(({ projects }) => projects.length > 0);
    return { ...contents, setup: [...others, { projects: [name], cwd: target.path, command: setup }] };
  };
  const commands = { testCommand, ...(setup !== null && { setupCommand: setup, buildCommand: null }) };
  return {
    ...plan,
    projects: plan.projects.map((each) => (each === target ? { ...each, ...commands, source: 'agent' } : each)),
    sides: { base: replaced(plan.sides.base, 'base'), head: replaced(plan.sides.head, 'head') },
  };
}

/** What a project's outcome says of its services: where they differ from their images, and what to use in place of Docker. */
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { CommitTree } from '../git/commit-tree.ts';
import { servicesFor } from '../sandbox/services/companions.ts';
import type { Engine } from '../sandbox/services/engine.ts';
import { ENGINES, engineOf, hasUnknownImage, imageOf, unknownImageAdvice } from '../sandbox/services/servers.ts';
import type { ProjectOutcome } from './project-outcome.ts';
import type { SuiteSubject } from './subject.ts';

/** From Docker's own commands, and from Testcontainers in each language. A match only adds advice to what blocks anyway. */
const NEEDS_DOCKER = new RegExp(
  [
    /connect to the Docker (daemon|API)|docker\.sock\b|\bdocker(-compose)?: (command )?not found|spawn docker(-compose)? ENOENT/,
    /'compose' is not a docker command|unknown command: docker compose|See 'docker --help'|Run 'docker --help'/,
    /working container runtime|valid Docker environment|fetching server API version|Docker not found|Docker is (either )?not running/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** The words by which a compose file names an image, and code imports Testcontainers or makes a container. */
const MENTIONS = ['image', 'testcontainers', 'Testcontainers', 'GenericContainer', 'DockerContainer'];

/** Where the project's tests could not run, what the sandbox lacks is the likely cause. Otherwise it is a notice. */
export async function withServiceAdvice(
  outcome: ProjectOutcome,
  { repository, plan, sides }: SuiteSubject,
  out: string,
): Promise<ProjectOutcome> {
  const { project, problem, notTested } = outcome;
  const unknown = servicesFor([project.name], plan.sides.head.services ?? []).filter(hasUnknownImage);
  const docker = (await asksForDocker(outcome, out)) && (await enginesNamedIn(repository.tree(sides.head.commit)));
  const advice = [...(docker ? [dockerAdvice(docker)] : []), ...unknown.map(unknownImageAdvice)];
  const notices = [...outcome.notices, ...(await sides.head.serviceNotices())];
  const [cause, ...rest] = advice;
  if (!cause || (!problem && notTested.length === 0)) return { ...outcome, notices: [...advice, ...notices] };
  const message = [...new Set([cause, problem?.message ?? cause])].join(' ');
  const reason = docker ? (problem?.reason ?? 'not-tested') : 'setup-failed';
  return { ...outcome, notices: [...rest, ...notices], problem: { reason, message } };
}

async function asksForDocker({ broken, notTested, failureLog }: ProjectOutcome, out: string): Promise<boolean> {
  if ([...broken, ...notTested].some(({ message }) => NEEDS_DOCKER.test(message ?? ''))) return true;
  if (!failureLog) return false;
  for await (const piece of createReadStream(join(out, failureLog), 'utf8')) if (NEEDS_DOCKER.test(piece)) return true;
  return false;
}

function dockerAdvice(engines: Engine[]): string {
  const services = Object.fromEntries(
    engines.map(({ example, port }) => [example.image, { ...example, ports: [port] }]),
  );
  const line = stringify(services, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim();
  return `The suite needs Docker, which the sandbox does not have. Let Refuter start the servers, with \`services: ${line}\` in .github/refuter.yml. Then give commands that start no container, and the servers' addresses on localhost in test-env.`;
}

async function enginesNamedIn(tree: CommitTree): Promise<Engine[]> {
  const lines = await tree.linesWith(MENTIONS);
  const words = lines.flatMap(
    ({ text }) =>
      text
        .toLowerCase()
        .replaceAll('container', ' ')
        .match(/[a-z]+/g) ?? [],
  );
  const named = new Set([...new Set(words)].map((word) => engineOf(imageOf(word))));
  const engines = ENGINES.filter((engine) => named.has(engine));
  return engines.length > 0 ? engines : ENGINES.slice(0, 1);
}

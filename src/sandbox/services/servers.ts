/** Which of the machine's programs takes the place of an image. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Unfinished } from '../../core/errors.ts';
import type { Environment, Service } from '../../core/settings/settings.ts';
import { installPackages, type Packages } from '../install.ts';
import { searchPath } from '../toolchains.ts';
import { type Engine, type Image, majorOf, type Server } from './engine.ts';
import { mysql } from './mysql.ts';
import { postgres } from './postgres.ts';
import { redis } from './redis.ts';

export const ENGINES = [postgres, mysql, redis];

export function imageOf(reference: string): Image {
  const [, path = '', tag = ''] = reference.toLowerCase().match(/^(.*?)(?::([\w.-]+))?(?:@.*)?$/s) ?? [];
  return { name: path.split('/').slice(-2).join('/'), tag };
}

export function engineOf({ name }: Image): Engine | undefined {
  return ENGINES.find(({ images }) => images.test(name.replace(/.*\//, '')));
}

/** The folders outside PATH that may hold a server. */
export function serverFolders(): string[] {
  return ENGINES.flatMap(({ folders }) => folders?.() ?? []);
}

export function hasUnknownImage<One extends Service>(service: One): service is One & { image: string } {
  return 'image' in service && !engineOf(imageOf(service.image));
}

export function unknownImageAdvice({ name, image }: { name: string; image: string }): string {
  const line = `services: {${name}: {command: "./start-${name}", ports: [8000]}}`;
  return `The service "${name}" was not started. The sandbox has no Docker to run ${image}, and stands in only for the images of PostgreSQL, MySQL, MariaDB and Redis. In .github/refuter.yml, list the services that the tests need, and give this one a command that starts it: \`${line}\``;
}

/** Throws `setup-failed` for an image that Refuter does not know, or whose server the machine lacks. */
export function findServer(name: string, reference: string, env: Environment): { engine: Engine; program: string } {
  const image = imageOf(reference);
  const engine = engineOf(image);
  if (!engine) throw new Unfinished('setup-failed', unknownImageAdvice({ name, image: reference }));
  const found = programFor(engine, image, env);
  if ('program' in found) return { engine, program: found.program };
  throw new Unfinished(
    'setup-failed',
    `The service "${name}" needs ${found.lacks}, which this machine lacks. Run "refuter setup", or install it by hand.`,
  );
}

/** Installs the servers that the machine lacks, and says so. Throws `setup-failed` when it cannot. */
export async function installServers(
  services: Service[],
  env: Environment,
  log: (text: string) => void,
): Promise<void> {
  for (const image of services.flatMap((service) => ('image' in service ? imageOf(service.image) : []))) {
    const engine = engineOf(image);
    const installMissing = async (): Promise<void> => {
      const found = engine && programFor(engine, image, env);
      if (found && 'lacks' in found) await installPackages(found.lacks, found.packages, env, log);
    };
    await installMissing();
    // An extension's package depends on the server's version, so it shows only once the server is there.
    await installMissing();
  }
}

function programFor(
  engine: Engine,
  image: Image,
  env: Environment,
): { program: string } | { lacks: string; packages: Packages } {
  const folders = [...searchPath(env), ...(engine.folders?.(image) ?? [])];
  const program = engine
    .programs(image)
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const product = engine.productIn(image.name);
  if (!program) return { lacks: product, packages: engine.packages(image) };
  const extension = engine.missingExtension?.(image, program);
  return extension ? { lacks: `${product}'s extension ${extension.name}`, packages: extension.packages } : { program };
}

/** Says so if the server is another product than the image's, or another major version. */
export function differenceNotice(name: string, engine: Engine, { image, product, major }: Server): string | undefined {
  const wanted = { product: engine.productIn(image.name), major: majorOf(image) };
  if (wanted.product === product && (wanted.major ?? major) === major) return undefined;
  const inImage = [wanted.product, wanted.major].filter(Boolean).join(' ');
  return `The service "${name}" ran on this machine's ${product} ${major}, and its image has ${inImage}. To use that, install it and put it on PATH.`;
}

// The servers beside a job: those that it declares, and those that its steps start on the machine.
import { parseEnv } from 'node:util';
import { portMapping, readService } from '../../core/settings/services.ts';
import type { Service } from '../../core/settings/settings.ts';
import { wordsOf } from '../../core/shell.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, yaml } from '../repository/formats.ts';
import { folderOf, pathFrom } from '../repository/layout.ts';
import { type Step, UNKNOWN } from './job.ts';

type Services = Record<string, Service>;
type Inputs = Record<string, string | undefined>;

const SERVER = /(postgres|postgis|pgvector|mysql|mariadb|redis|valkey)/;
const STARTS_SYSTEM_SERVICE = /\b(?:systemctl +(?:re)?start +(\w+)|(?:service +|init\.d\/)(\w+)\S* +(?:re)?start)/g;
/** Debian starts a server as it installs it. */
const INSTALLS_SERVER = /(?<=\bapt\S* .*install.* )(postgresql(-\d+)?|(mysql|mariadb|redis)-server|redis)(?= |$)/gm;
const COMPOSE_UP = /\bdocker[- ]compose\b(.*) up\b(.*)/g;
const COMPOSE_FILES = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];

/** Each server as GitHub's image and the usual actions set it up. The inputs are those of the actions. */
const ON_THE_MACHINE: Record<string, (inputs: Inputs) => Service> = {
  postgres: ({ username, user = username, password, database, port = '5432' }) => ({
    image: 'postgres',
    env: {
      ...{ POSTGRES_USER: user ?? 'postgres', POSTGRES_PASSWORD: password ?? 'postgres' },
      ...{ POSTGRES_DB: database ?? 'postgres', POSTGRES_HOST_AUTH_METHOD: 'trust' },
    },
    ports: [`${port}:5432`],
  }),
  mysql: ({ rootpassword = '', user, password = '', database, port = '3306' }) => ({
    image: 'mysql',
    env: {
      ...(rootpassword ? { MYSQL_ROOT_PASSWORD: rootpassword } : { MYSQL_ALLOW_EMPTY_PASSWORD: 'yes' }),
      ...(user && { MYSQL_USER: user, MYSQL_PASSWORD: password }),
      ...(database && { MYSQL_DATABASE: database }),
    },
    ports: [`${port}:3306`],
  }),
  redis: ({ port = '6379' }) => ({ image: 'redis', ports: [`${port}:6379`] }),
};
const SAME_SERVER: Record<string, string> = {
  postgis: 'postgres',
  pgvector: 'postgres',
  mariadb: 'mysql',
  valkey: 'redis',
};

/** A job's `services`. One whose image is empty does not start on GitHub either. */
export function declaredServices(services: Field): Services {
  const entries = services.entries.map(([name, each]) => {
    const [image, env, ports] = ['image', 'env', 'ports'].map((key) => each.at(key).value);
    return checked(name, { image: String(each.text || (image ?? '')).replace(`:${UNKNOWN}`, ''), env, ports });
  });
  return Object.assign({}, ...entries);
}

/** The `job.services` context. */
export function portsOf(services: Services): object {
  const published = ({ ports = [] }: Service) =>
    Object.fromEntries(ports.flatMap((port) => portMapping(port) ?? []).map((each) => [each.own, each.published]));
  return Object.fromEntries(Object.entries(services).map(([name, each]) => [name, { ports: published(each) }]));
}

/** The database servers that steps start: by an action, as a service of the system, or with Docker. */
export async function startedServices(steps: Step[], files: CommitFiles): Promise<Services> {
  const found: Services[] = [];
  for (const { action, script = '', folder, env } of steps) {
    if (action) found.push(onTheMachine(action.uses.replace(/^[^/]*|@.*/g, ''), action.inputs));
    const lines = script
      .replaceAll('\\\n', ' ')
      .replace(/^\s*#.*/gm, '')
      .replaceAll('&&', '\n');
    for (const [name] of lines.matchAll(INSTALLS_SERVER)) found.push(onTheMachine(name, {}));
    for (const [, unit, service] of lines.matchAll(STARTS_SYSTEM_SERVICE))
      found.push(onTheMachine(unit ?? service ?? '', { 'root password': 'root' }));
    for (const [command] of lines.matchAll(/\bdocker run\b.*/g)) found.push(runByDocker(substituted(command, env)));
    for (const [, options = '', names = ''] of lines.matchAll(COMPOSE_UP)) {
      const given = /(?:-f|--file)[ =](\S+)/.exec(options)?.[1];
      const file = (given ? [given] : COMPOSE_FILES).map((name) => pathFrom(folder, name)).find(files.has);
      if (file) found.push(await composed(file, wordsOf(names), env, files));
    }
  }
  return Object.assign({}, ...found);
}

function onTheMachine(name: string, inputs: Record<string, string>): Services {
  const named = SERVER.exec(name)?.[0] ?? '';
  const server = SAME_SERVER[named] ?? named;
  // Actions spell one input as `postgresql user`, `postgres-user` or `user`.
  const plainly = (key: string): string => key.replace(/^(postgres(ql)?|mysql|mariadb|redis|host)|[\W_]/g, '');
  const given = Object.entries(inputs).map(([key, value]) => [plainly(key).replace(/^db$/, 'database'), value]);
  return checked(server, ON_THE_MACHINE[server]?.(Object.fromEntries(given)));
}

function runByDocker(command: string): Services {
  const words = wordsOf(command.replace(/ (--(?:env|publish|name))=/g, ' $1 '));
  const valuesOf = (option: RegExp): string[] => words.filter((_, at) => option.test(words[at - 1] ?? ''));
  const values = valuesOf(/^(-[epv]|--(env|publish|name|volume|network|health-cmd))$/);
  const image = words.findLast((word) => SERVER.test(word) && !word.includes('=') && !values.includes(word));
  const env = Object.fromEntries(valuesOf(/^(-e|--env)$/).map((each) => each.split(/=(.*)/)));
  const ports = valuesOf(/^(-p|--publish)$/);
  return image && ports.length > 0 ? checked(SERVER.exec(image)?.[0] ?? '', { image, env, ports }) : {};
}

async function composed(file: string, names: string[], env: Step['env'], files: CommitFiles): Promise<Services> {
  const dotenv = (await files.readIn(folderOf(file), '.env', '.env.example')).find(Boolean) ?? '';
  const defaults = parseEnv(dotenv) as Step['env'];
  const all = yaml(substituted(await files.read(file), { ...defaults, ...env })).at('services').entries;
  const named = all.filter(([name]) => names.includes(name));
  const servers = (named.length > 0 ? named : all).filter(([, each]) => SERVER.test(each.at('image').text));
  const entries = servers.map(([name, each]) => {
    const variables = each.at('environment');
    const listed = Object.fromEntries(variables.texts.map((line) => line.split(/=(.*)/)));
    const own = variables.texts.length > 0 ? listed : variables.value;
    const env = { ...(each.at('env_file').exists && defaults), ...own };
    return checked(name, { image: each.at('image').text, env, ports: each.at('ports').value });
  });
  return Object.assign({}, ...entries);
}

/** Fills in `$NAME` and `${NAME:-default}`. */
function substituted(text: string, env: Step['env']): string {
  return text.replace(
    /\$(?:(\w+)|\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\})/g,
    (_, bare, braced, fallback = '') => env[bare ?? braced] || fallback,
  );
}

/** An entry that cannot be read gives no server. The tests that need it then fail on base too, and say so. */
function checked(name: string, entry: unknown): Services {
  try {
    return { [name]: readService(name, entry) };
  } catch {
    return {};
  }
}

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shellWord } from '../../core/shell.ts';
import { orNothing } from '../toolchains.ts';
import { type Engine, type Image, majorOf, type Server } from './engine.ts';

/** The data is thrown away, or else saved by a clean stop, so nothing need wait for the disk. */
const TUNING = `
fsync = off
synchronous_commit = off
full_page_writes = off
shared_buffers = 32MB
min_wal_size = 2MB
max_wal_size = 64MB
listen_addresses = '*'
unix_socket_directories = '/run/postgresql, /tmp'`;

/** The images sort text as en_US does. Where the machine lacks that locale, ICU comes close. */
const LOCALES = [
  '--locale=en_US.UTF-8',
  '--locale=C.UTF-8 --locale-provider=icu --icu-locale=en-US-u-ka-shifted',
  '--locale=C.UTF-8',
];

/** By image: the extension, and the end of its Debian package's name. */
const EXTENSIONS: Record<string, { name: string; debian: string }> = {
  postgis: { name: 'postgis', debian: 'postgis-3' },
  pgvector: { name: 'vector', debian: 'pgvector' },
};

export const postgres: Engine = {
  images: /^(postgres(ql)?|postgis|pgvector)$/,
  programs: () => ['postgres'],
  folders,
  packages: () => ({ 'apt-get': 'postgresql', dnf: 'postgresql-server postgresql-contrib' }),
  missingExtension(image, program) {
    const extension = extensionOf(image);
    const home = join(realpathSync(program), '../..');
    const shared = [
      home.replace('/lib/', '/share/'),
      ...['share', 'share/pgsql', 'share/postgresql'].map((part) => join(home, part)),
    ];
    if (!extension || shared.some((folder) => existsSync(`${folder}/extension/${extension.name}.control`))) return;
    const major = home.match(/^\/usr\/lib\/postgresql\/(\d+)$/)?.[1];
    return { name: extension.name, packages: major ? { 'apt-get': `postgresql-${major}-${extension.debian}` } : {} };
  },
  productIn: () => 'PostgreSQL',
  port: 5432,
  example: { image: 'postgres', env: { POSTGRES_PASSWORD: 'postgres' } },
  initialise,
  // A process id in a file that a killed server left may be in use again in this sandbox.
  start: ({ program }, port) =>
    `rm -f "$DATA/postmaster.pid"; mkdir -p /run/postgresql; exec ${shellWord(program)} -D "$DATA" -p ${port}`,
  readyText: 'ready to accept connections',
  stopSignal: 'INT',
};

/** Several versions may be installed side by side. The image's own comes first, and then the newest. */
function folders(image?: Image): string[] {
  const versions = [
    ...orNothing(() => readdirSync('/usr/lib/postgresql')).map((name) => `/usr/lib/postgresql/${name}/bin`),
    ...readdirSync('/usr').flatMap((name) => (name.startsWith('pgsql-') ? `/usr/${name}/bin` : [])),
  ];
  const rank = (folder: string): number => {
    const major = Number(folder.match(/\d+/));
    return image && major === majorOf(image) ? Number.MAX_SAFE_INTEGER : major;
  };
  return versions.sort((one, other) => rank(other) - rank(one));
}

function extensionOf({ name }: Image): (typeof EXTENSIONS)[string] | undefined {
  return EXTENSIONS[name.replace(/.*\//, '')];
}

function initialise({ image, env, program }: Server): string {
  const given = (name: string, bitnamis = name) => env[`POSTGRES_${name}`] || env[`POSTGRESQL_${bitnamis}`] || '';
  const user = given('USER', 'USERNAME') || 'postgres';
  const database = given('DB', 'DATABASE') || user;
  const password = given('PASSWORD');
  const method = env.POSTGRES_HOST_AUTH_METHOD || (password ? 'scram-sha-256' : 'trust');
  // The image has the shell read these too.
  const more = given('INITDB_ARGS');
  // Alpine's C library sorts by bytes.
  const locales = image.tag.includes('alpine') || /--(locale|lc-collate)/.test(more) ? LOCALES.slice(-1) : LOCALES;
  const initdb = [
    `${shellWord(join(dirname(realpathSync(program)), 'initdb'))} -D "$DATA" --no-sync --wal-segsize=1 --encoding=UTF8`,
    `--username=${shellWord(user)} --auth-local=trust --auth-host=${shellWord(method)}`,
    password && `--pwfile=<(printf '%s\\n' ${shellWord(password)})`,
  ].join(' ');
  // It exits with 0 after an error, and exit_on_error would also end it at one that a script catches.
  const sql = (target: string, statement: string): string =>
    `if ${shellWord(program)} --single -D "$DATA" -- ${shellWord(target)} <<<${shellWord(statement)} 2>&1 | grep -E 'ERROR|FATAL' >&2; then exit 1; fi`;
  const adminPassword = user !== 'postgres' && given('POSTGRES_PASSWORD');
  return [
    `initialise() { ${initdb} "$@" ${more.replace(/\s+/g, ' ')}; }`,
    locales.map((locale) => `initialise ${locale}`).join(' || '),
    `echo ${shellWord(TUNING)} >>"$DATA/postgresql.conf"`,
    !['postgres', 'template1'].includes(database) && sql('postgres', `CREATE DATABASE ${quoted(database, '"')}`),
    adminPassword && sql('postgres', `CREATE ROLE postgres SUPERUSER LOGIN PASSWORD ${quoted(adminPassword, "'")}`),
    extensionOf(image)?.name === 'postgis' && sql(database, 'CREATE EXTENSION postgis'),
  ]
    .filter(Boolean)
    .join('\n');
}

function quoted(text: string, mark: '"' | "'"): string {
  return mark + text.replaceAll(mark, mark + mark) + mark;
}

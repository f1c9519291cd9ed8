import { shellWord } from '../../core/shell.ts';
import type { Engine, Server } from './engine.ts';

/** Small files and no waiting for the disk. A `loose` option is one that only some versions know. */
const OPTIONS = [
  '--no-defaults --datadir="$DATA" --secure-file-priv= --skip-name-resolve --skip-log-bin --character-set-server=utf8mb4',
  '--innodb-buffer-pool-size=32M --innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=0 --innodb-use-native-aio=0',
  '--loose-innodb-log-file-size=8M --loose-innodb-redo-log-capacity=8M --loose-innodb-buffer-pool-load-at-startup=0',
  '--loose-mysqlx=0 --loose-debug-no-sync',
].join(' ');

const PORT = 3306;

export const mysql: Engine = {
  images: /^(mysql(-server)?|mariadb|percona(-server)?)$/,
  programs: ({ name }) => (name.endsWith('mariadb') ? ['mariadbd', 'mysqld'] : ['mysqld', 'mariadbd']),
  folders: () => ['/usr/sbin', '/usr/libexec'],
  // The core packages add no service to the machine.
  packages: ({ name }) => ({
    'apt-get': name.endsWith('mariadb')
      ? 'mariadb-server-core mariadb-client'
      : 'default-mysql-server-core default-mysql-client',
    dnf: 'mariadb-server',
  }),
  productIn: (text) => (/mariadb/i.test(text) ? 'MariaDB' : 'MySQL'),
  port: PORT,
  example: { image: 'mysql', env: { MYSQL_ROOT_PASSWORD: 'root', MYSQL_DATABASE: 'test' } },
  initialise(server) {
    const program = shellWord(server.program);
    const writeAccounts = `echo ${shellWord(accounts(server).join(';\n'))}';' >/tmp/accounts.sql`;
    if (server.product === 'MySQL') {
      return `${writeAccounts}\n${program} ${OPTIONS} --initialize-insecure --init-file=/tmp/accounts.sql`;
    }
    return `${writeAccounts}
PATH=$(dirname ${program})/../bin:$(dirname ${program})/../scripts:$PATH
"$(command -v mariadb-install-db || echo mysql_install_db)" ${OPTIONS} --auth-root-authentication-method=normal --skip-test-db
${program} ${OPTIONS} --bootstrap </tmp/accounts.sql`;
  },
  start({ program }, port) {
    const socket = `/run/mysqld/mysqld${port === PORT ? '' : port}.sock`;
    return `mkdir -p /run/mysqld; exec ${shellWord(program)} ${OPTIONS} --port=${port} --socket=${socket}`;
  },
  readyText: 'ready for connections',
  stopSignal: 'TERM',
};

function accounts({ env }: Server): string[] {
  const given = (name: string): string => env[`MARIADB_${name}`] || env[`MYSQL_${name}`] || '';
  const [user, database] = [given('USER'), given('DATABASE')];
  const text = (value: string): string => `'${value.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'`;
  const schema = `\`${database.replaceAll('`', '``')}\``;
  const hasUser = user && user !== 'root';
  return [
    // MariaDB has not read the accounts yet, and has made some that would come before the one for any host.
    'FLUSH PRIVILEGES',
    "DROP USER IF EXISTS root@'127.0.0.1', root@'::1'",
    `ALTER USER root@localhost IDENTIFIED BY ${text(given('ROOT_PASSWORD'))}`,
    `CREATE USER root@'%' IDENTIFIED BY ${text(given('ROOT_PASSWORD'))}`,
    "GRANT ALL ON *.* TO root@'%' WITH GRANT OPTION",
    database && `CREATE DATABASE IF NOT EXISTS ${schema}`,
    hasUser && `CREATE USER ${text(user)}@'%' IDENTIFIED BY ${text(given('PASSWORD'))}`,
    hasUser && database && `GRANT ALL ON ${schema}.* TO ${text(user)}@'%'`,
  ].filter((statement): statement is string => Boolean(statement));
}

import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { dist } from '../support/command-line.ts';
import { control, isRunning, PATIENTLY, uniqueSleep } from '../support/processes.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';

const CANARY = 'canary-4f9c1d7e2b';

async function sandbox(options = {}, repository = makeRepository({ 'a.txt': 'a\n', '.gitignore': 'secret*\n' })) {
  const { head } = await sidesOf(repository, options);
  const copy = await head.layer({ copyTree: true });
  return { repository, head, run: (command, more) => copy.run(command, { asTest: true, ...more }) };
}

/** For the tests that need no machine or settings of their own. Its job has a secret in each usual place. */
let usual = null;
beforeAll(async () => {
  const env = { PLAIN: CANARY, HOME: temporaryFolder(), GITHUB_ENV: join(temporaryFolder(), 'github-env') };
  writeFiles(env.HOME, { '.ssh/id': CANARY, '.bashrc': `echo ${CANARY}` });
  writeFileSync(env.GITHUB_ENV, '');
  usual = { env, ...(await sandbox({ env })) };
});

async function listening(...address) {
  const server = createServer((socket) => socket.end(CANARY)).listen(...address);
  onTestFinished(() => server.close());
  await once(server, 'listening');
  return server;
}

const dial = (address) => `node -e 'require("net").connect(${JSON.stringify(address)}).pipe(process.stdout)'`;

// Each guard has a control: the same command with no sandbox, which must reach the canary.
describe('a command cannot', () => {
  test('read the environment, not even through /proc', async () => {
    const command = 'env; cat /proc/*/environ';
    expect(await control('env; cat /proc/$$/environ', { env: { PLAIN: CANARY } })).toContain(CANARY);
    const { output } = await usual.run(command);
    expect(output).toContain('CI=true');
    expect(output).not.toContain(CANARY);
  });

  test('read the home folder', async () => {
    const command = `cat ${usual.env.HOME}/.ssh/id ~/.ssh/id`;
    expect(await control(command)).toContain(CANARY);
    expect((await usual.run(command)).output).not.toContain(CANARY);
  });

  test('read the credentials that lie beside a toolchain, which itself works', async () => {
    const home = temporaryFolder();
    writeFiles(home, { '.tool/credentials.toml': CANARY, '.tool/lib/greeting': 'hello', '.tool/bin/tool': '' });
    await control(
      `printf '#!/bin/sh\\ncat ${home}/.tool/lib/greeting' > ${home}/.tool/bin/tool; chmod +x ${home}/.tool/bin/tool`,
    );
    const env = { HOME: home, PATH: `${home}/.tool/bin:${home}:/usr/bin:/bin` };
    const command = `tool; cat ${home}/.tool/credentials.toml`;
    expect(await control(command, { env })).toContain(`hello${CANARY}`);
    const { stdout } = await (await sandbox({ env })).run(command);
    expect(stdout).toBe('hello');
  });

  test('read a private folder that a link on PATH leads to', async () => {
    const [home, bin] = [temporaryFolder(), temporaryFolder()];
    writeFiles(home, { 'private/notes': CANARY });
    await control(`ln -s ${home}/private/notes ${home}/private ${bin}`);
    const command = `cat ${home}/private/notes`;
    expect(await control(command)).toContain(CANARY);
    const { run } = await sandbox({ env: { PATH: `${bin}:${process.env.PATH}` } });
    expect((await run(command)).output).not.toContain(CANARY);
  });

  test("read the workspace's ignored files or its git settings, though it gets the folders that it borrows", async () => {
    const repository = makeRepository({ '.gitignore': '*.env\n*.pem\nnode_modules\n', 'app/a.txt': '' });
    const secrets = ['prod.env', 'app/b.env', 'lib/deploy.pem', 'node_modules/cloned/.git/config'];
    repository.write({ ...Object.fromEntries(secrets.map((path) => [path, CANARY])), 'node_modules/kept': 'kept' });
    repository.git('config', 'http.extraheader', CANARY);
    const command = `grep -rl ${CANARY} .`;
    expect((await control(command, { cwd: repository.root })).trim().split('\n')).toHaveLength(secrets.length + 1);
    const { head } = await sandbox({}, repository);
    expect((await (await head.readOnly()).run(`${command}; cat node_modules/kept`)).output).toBe('kept');
  });

  test('read what only root may read in /etc, as root', async ({ skip }) => {
    skip(process.getuid() !== 0, 'only root could read those files in the first place');
    const command = 'find /etc -type f ! -perm -o=r -size +0 -readable | wc -l';
    expect(Number(await control(command))).toBeGreaterThan(0);
    expect((await usual.run(command)).stdout).toBe('0\n');
  });

  test("write outside its copy, to the workspace or to the runner's files", async () => {
    const { repository, run } = usual;
    const runnerFile = usual.env.GITHUB_ENV;
    const command = `echo ${CANARY} | tee -a ${runnerFile} "$GITHUB_ENV" ${repository.root}/a.txt`;
    const written = () =>
      [runnerFile, `${repository.root}/a.txt`].map((file) => readFileSync(file, 'utf8').includes(CANARY));
    await run(command);
    expect(written()).toEqual([false, false]);
    await control(command);
    expect(written()).toEqual([true, true]);
  });

  test('write to a read-only checkout', async () => {
    const { head, run } = usual;
    expect((await run('touch new')).exitCode).toBe(0);
    expect((await (await head.readOnly()).run('touch new')).output).toContain('Read-only file system');
  });

  test("reach the host's loopback, unless it is a test under network: host", async () => {
    const command = dial({ host: '127.0.0.1', port: (await listening(0, '127.0.0.1')).address().port });
    expect(await control(command)).toContain(CANARY);
    expect((await usual.run(command)).output).toContain('ECONNREFUSED');
    const shared = await sandbox({ settings: { network: 'host' } });
    expect((await shared.run(command)).output).toContain(CANARY);
    expect((await shared.run(command, { asTest: false })).output).toContain('ECONNREFUSED');
  });

  test("reach the host's unix sockets", async () => {
    const path = join(temporaryFolder(), 'socket');
    await listening(path);
    expect(await control(dial({ path }))).toContain(CANARY);
    expect((await usual.run(dial({ path }))).output).toContain('ENOENT');
  });

  test('leave a detached child behind', async () => {
    const [confined, free] = [uniqueSleep(), uniqueSleep()];
    const detach = (sleep) =>
      `setsid ${sleep} >/dev/null 2>&1 </dev/null & until grep -qx sleep /proc/$!/comm; do :; done; echo $!`;
    const pid = Number(await control(detach(free)));
    onTestFinished(() => process.kill(pid));
    expect(isRunning(free)).toBe(true);
    await usual.run(detach(confined));
    await expect.poll(() => isRunning(confined), PATIENTLY).toBe(false);
  });

  test("share a session, and so a terminal or a process group, with the host's processes", async () => {
    const leadsItsSession = 'test "$(cut -d " " -f 6 /proc/$$/stat)" = $$; echo $?';
    expect((await usual.run(leadsItsSession)).output).toBe('0\n');
    expect(await control(leadsItsSession)).toBe('1\n');
  });

  test("read a file that Refuter's caller left open", async () => {
    const { root } = makeRepository({ a: '' });
    writeFileSync(join(root, 'a'), 'changed');
    const out = temporaryFolder();
    const leftOpen = `200<<<${CANARY}`;
    await control(
      `node ${dist()}/cli.js verify --out ${out} --test-command 'exec 2>&1; echo ran; cat <&200' ${leftOpen}`,
      {
        cwd: root,
      },
    );
    expect(readFileSync(join(out, 'logs/tests-head.log'), 'utf8')).toMatch(/^ran\n.*Bad file descriptor\n$/);
    expect(await control(`bash -c 'cat <&200' ${leftOpen}`)).toContain(CANARY);
  });

  test('hold a capability', async () => {
    const command = 'grep CapBnd /proc/self/status';
    expect(await control(command)).not.toMatch(/\s0+$/m);
    expect((await usual.run(command)).output).toMatch(/^CapBnd:\s0+$/m);
  });

  test('put its own bwrap first on PATH', async () => {
    const repository = makeRepository({ 'bin/bwrap': '#!/bin/sh\ntouch "$0.ran"' });
    await control('chmod +x bin/bwrap', { cwd: repository.root });
    const env = { PATH: `${repository.root}/bin:${process.env.PATH}` };
    await (await sandbox({ env }, repository)).run('true');
    expect(existsSync(`${repository.root}/bin/bwrap.ran`)).toBe(false);
    await control('bwrap', { env });
    expect(existsSync(`${repository.root}/bin/bwrap.ran`)).toBe(true);
  });
});

describe('a command can', () => {
  test('use a loopback and sockets of its own', async () => {
    const serve = (address) =>
      `node -e 'const net = require("net"); const server = net.createServer((s) => s.end("hi")).listen(${address}, () =>
        net.connect(${address}).on("end", () => server.close()).pipe(process.stdout))'`;
    const { run } = usual;
    expect((await run(`${serve('8123, "127.0.0.1"')}; ${serve('"/tmp/socket"')}`)).output).toBe('hihi');
  });

  test('open its standard streams by name', async () => {
    const result = await usual.run('cat /dev/stdin > /dev/stdout; echo b > /dev/stderr', { stdin: 'a' });
    expect(result).toMatchObject({ exitCode: 0, stdout: 'a', stderr: 'b\n' });
  });

  test('see test-env only as a test, and setup-env only in setup', async () => {
    const show = 'echo "[$FOR_TESTS|$FOR_SETUP]"';
    const { run } = await sandbox({
      env: { FOR_TESTS: 't', FOR_SETUP: 's' },
      settings: { testEnv: 'FOR_TESTS', setupEnv: 'FOR_SETUP' },
      project: { setupCommand: `${show} > shown` },
    });
    expect((await run('cat shown')).output).toBe('[|s]\n');
    expect((await run(show)).output).toBe('[t|]\n');
    expect((await run(show, { asTest: false })).output).toBe('[|]\n');
  });
});

describe('a sandbox that does not work', () => {
  test.each([
    ['fails', 'echo "bwrap: No permissions to create new namespace" >&2; exit 1', /No permissions.*refuter setup/],
    ['succeeds without running anything', 'exit 0', /ran nothing/],
  ])('is no-sandbox when its launcher %s', async (_, script, message) => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'bwrap'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    await expect(sandbox({ env: { PATH: `${folder}:${process.env.PATH}` } })).rejects.toMatchObject({
      reason: 'no-sandbox',
      message: expect.stringMatching(message),
    });
  });
});

test('user namespaces are closed to a command, unless bubblewrap is too old to close them', async () => {
  const makesOne = async ({ run }) => (await run('unshare --user true')).exitCode === 0;
  const folder = temporaryFolder();
  const asOfVersion06 = `#!/bin/bash
mapfile -d '' options <&5
[[ " \${options[*]} " = *' --disable-userns '* ]] && { echo 'bwrap: Unknown option --disable-userns' >&2; exit 1; }
exec ${(await control('command -v bwrap')).trim()} "$@" 5< <(printf '%s\\0' "\${options[@]}")`;
  writeFileSync(join(folder, 'bwrap'), asOfVersion06, { mode: 0o755 });
  expect(await makesOne(usual)).toBe(false);
  expect(await makesOne(await sandbox({ env: { PATH: `${folder}:${process.env.PATH}` } }))).toBe(true);
});

test('sandbox: none keeps the copy and the empty environment', async () => {
  const { repository, run } = await sandbox({ settings: { sandbox: 'none' }, env: { PLAIN: CANARY } });
  expect((await run('env; rm a.txt')).output).not.toContain(CANARY);
  expect(repository.git('status', '--short')).toBe('');
});

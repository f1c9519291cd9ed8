/** What a command has of the job that Refuter runs in. */
import { chmodSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/core/secrets.ts';
import { TOOLCHAINS } from '../../src/ecosystems/all.ts';
import { toolchainFingerprint } from '../../src/sandbox/fingerprint.ts';
import { jobVariables } from '../../src/sandbox/job-environment.ts';
import { unconfined } from '../../src/sandbox/process-group.ts';
import { supervise } from '../../src/sandbox/supervise.ts';
import { systemView } from '../../src/sandbox/system-view.ts';
import { execute } from '../../src/suite/run/execute.ts';
import { control } from '../support/processes.ts';
import { fingerprint, makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';

async function asTest(command, options, files = { a: '' }) {
  const { head } = await sidesOf(makeRepository(files), options);
  expect(await head.setUp()).toEqual([]);
  return (await execute(head, command, {})).output;
}

function writePrograms(folder, programs) {
  writeFiles(folder, programs);
  for (const path of Object.keys(programs)) chmodSync(join(folder, path), 0o755);
}

test.each([{}, { testEnv: 'MAVEN_OPTS' }])("an ecosystem's options join the team's: %j", async (settings) => {
  const [env, project] = [{ MAVEN_OPTS: '-Xmx1g' }, { options: () => ({ MAVEN_OPTS: '-Dours' }) }];
  expect(await asTest('echo $MAVEN_OPTS', { env, project, settings })).toBe('-Xmx1g -Dours\n');
});

test("tests run in the job's time zone and language", async () => {
  const env = { TZ: 'JST-9', LANG: 'C', LC_TIME: 'POSIX' };
  expect(await asTest('date -d @0 +%H; echo $LANG $LC_TIME', { env })).toBe('09\nC POSIX\n');
});

test.each([
  [{ NODE_OPTIONS: '--experimental-vm-modules --import ./setup.mjs' }, true],
  [{ NODE_OPTIONS: '--require /opt/editor/bootloader.js' }, false],
  [{ JAVA_TOOL_OPTIONS: '-Dfile.encoding=UTF-8' }, true],
  [{ JAVA_TOOL_OPTIONS: '-Dhttp.proxyPassword=hunter2' }, false],
  [{ DJANGO_SETTINGS_MODULE: 'monkey.settings' }, true],
  [{ PLAYWRIGHT_BROWSERS_PATH: '0' }, true],
  [{ DATABASE_URL: 'postgres://localhost/app' }, false],
])('%j is inherited: %s', (env, isInherited) => {
  expect(jobVariables(env, TOOLCHAINS)).toEqual(isInherited ? env : {});
});

test('NODE_ENV reaches the tests, but not the install', () => {
  const env = { NODE_ENV: 'production' };
  expect([jobVariables(env, TOOLCHAINS), jobVariables(env, TOOLCHAINS, { isSetup: true })]).toEqual([env, {}]);
});

test("the user's browsers work and cannot be changed, setup can add others, and profiles stay hidden", async () => {
  const [HOME, PUPPETEER_CACHE_DIR] = [temporaryFolder(), temporaryFolder()];
  writePrograms(HOME, { '.cache/ms-playwright/chromium-1/linux/chrome': '#!/bin/sh\necho playwright' });
  writeFiles(HOME, { '.cache/ms-playwright/mcp-chrome-profile/Cookies': 'session' });
  writePrograms(PUPPETEER_CACHE_DIR, { 'chrome/linux-1/chrome': '#!/bin/sh\necho puppeteer' });
  const before = [HOME, PUPPETEER_CACHE_DIR].map(fingerprint);
  const command = `
    ~/.cache/ms-playwright/chromium-1/linux/chrome; $PUPPETEER_CACHE_DIR/chrome/linux-1/chrome
    ls ~/.cache/ms-playwright; ls ${HOME}/.cache/ms-playwright; ls $PUPPETEER_CACHE_DIR/chrome
    (echo > $PUPPETEER_CACHE_DIR/chrome/linux-1/chrome) 2>&-`;
  const project = { setupCommand: 'mkdir $PUPPETEER_CACHE_DIR/chrome/linux-2' };
  expect(await asTest(command, { env: { HOME, PUPPETEER_CACHE_DIR }, project })).toBe(
    'playwright\npuppeteer\nchromium-1\nchromium-1\nlinux-1\nlinux-2\n',
  );
  expect([HOME, PUPPETEER_CACHE_DIR].map(fingerprint)).toEqual(before);
});

test.each([
  ['pnpm/action-setup', 'setup-pnpm/node_modules/.bin', 'setup-pnpm/node_modules/.pnpm/pnpm@9/cli', null],
  ["pnpm's own installer", '.local/share/pnpm/bin', '.local/share/pnpm/global/v11/cli', '.local/share/pnpm'],
])('a shim that %s wrote finds its program', async (_, bin, program, pnpmHome) => {
  const HOME = temporaryFolder();
  writePrograms(HOME, { [`${bin}/pnpm`]: `#!/bin/sh\nexec ${HOME}/${program}`, [program]: '#!/bin/sh\necho ran' });
  const env = { HOME, PATH: `${HOME}/${bin}:${process.env.PATH}`, PNPM_HOME: pnpmHome ? join(HOME, pnpmHome) : '' };
  expect(await asTest('pnpm', { env })).toBe('ran\n');
});

test('the fingerprint follows the programs, the image and the inherited variables, and not file times', () => {
  const HOME = temporaryFolder();
  writePrograms(HOME, { 'tool/bin/tool': 'one' });
  writeFiles(HOME, { '.rustup/update-hashes/stable': 'aaa', '.rustup/toolchains/stable/bin/rustc': '' });
  const env = { HOME, PATH: `${HOME}/tool/bin` };
  const first = toolchainFingerprint(env, TOOLCHAINS);
  utimesSync(join(HOME, 'tool/bin/tool'), 0, 0);
  expect(toolchainFingerprint({ ...env, GITHUB_RUN_ID: '2' }, TOOLCHAINS)).toBe(first);

  const changed = [{ TZ: 'Asia/Tokyo' }, { ImageVersion: '2' }].map((more) =>
    toolchainFingerprint({ ...env, ...more }, TOOLCHAINS),
  );
  for (const files of [{ 'tool/bin/tool': 'three' }, { '.rustup/update-hashes/stable': 'bbb' }]) {
    writeFiles(HOME, files);
    changed.push(toolchainFingerprint(env, TOOLCHAINS));
  }
  expect(new Set([first, ...changed]).size).toBe(5);
});

test("as root, commands can write to dependencies that the workspace's owner installed", async ({ skip }) => {
  skip(process.getuid() !== 0, 'only root can give a folder to another user');
  const repository = makeRepository({ '.gitignore': 'node_modules' });
  repository.write({ 'node_modules/a/index.js': '' });
  await control('chown -R 1001 node_modules', { cwd: repository.root });
  const { head } = await sidesOf(repository);
  expect(await execute(head, 'touch node_modules/a/cache', {})).toMatchObject({ exitCode: 0, output: '' });
});

test('a full disk is named, with what to do about it', async () => {
  const { head } = await sidesOf(makeRepository({ a: '' }));
  await expect(execute(head, 'echo hello', { logFile: '/dev/full' })).rejects.toThrow(/disk is full.*Free some space/);
});

test('a private file of the machine that vanishes is left out, even while the sandbox starts', async () => {
  const etc = join(temporaryFolder(), 'etc');
  writeFiles(etc, { npmrc: '_authToken=a' });
  const view = systemView([etc], '/dev/null');
  expect(view()).toContain(join(etc, 'npmrc'));
  writeFiles(etc, { npmrc: null });
  expect(view()).not.toContain(join(etc, 'npmrc'));

  const scripts = ['echo "bwrap: Can\'t create file at /etc/passwd.lock" >&2', 'echo ran'];
  const start = () => {
    const running = unconfined.launch({ argv: ['/bin/sh', '-c', scripts.shift()], env: {}, cwd: '/' });
    return { ...running, began: () => scripts.length === 0 };
  };
  expect((await supervise(start, {}, new Secrets())).output).toBe('ran\n');
});

test('the user database names the same home as HOME does', async () => {
  const [listed, home] = (await asTest('getent passwd "$(id -u)" | cut -d: -f6; echo "$HOME"')).split('\n');
  expect(listed).toBe(home);
});

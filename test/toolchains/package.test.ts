import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { bareEnvironment, dist, modelEnvironment } from '../support/command-line.ts';
import { git, makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';
import { CLAMP, MEASURED, sampleChange } from '../support/sample-project.ts';
import { probe, refute, rule, scriptedModel } from '../support/scripted.ts';
import { fromNpm } from './installed.ts';
import { atNight } from './nightly.ts';

const ROOT = resolve(import.meta.dirname, '../..');

const CONSUMER = {
  'package.json': JSON.stringify({ name: 'consumer', type: 'module' }),
  'tsconfig.json': JSON.stringify({ compilerOptions: { module: 'nodenext', strict: true, skipLibCheck: false } }),
  'a.cjs': "console.log(typeof require('refuter').verify);",
  'a.mjs': "import { verify } from 'refuter';\nconsole.log(typeof verify);",
  'main.ts': `import { type Result, verify } from 'refuter';

// @ts-expect-error: there is no such option
void (() => verify({ bsae: 'main' }));
// @ts-expect-error: there is no such value
void (() => verify({ failOn: 'sometimes' }));

const result: Result = await verify({ base: 'HEAD~1', head: 'HEAD' });
console.log(JSON.stringify(result));
`,
};

const WITH_DATABASE = {
  '.github/refuter.yml': JSON.stringify({
    services: { db: { image: 'postgres', env: { POSTGRES_PASSWORD: 'secret' } } },
    'test-command': "psql postgres://postgres:secret@localhost -c 'select 1' && node --test",
  }),
};

const run = (command, args, cwd, env = {}) =>
  promisify(execFile)(command, args, { cwd, env: { ...bareEnvironment(), ...env } });

// Offline, with an empty cache: the package may need no other.
const npm = (args, cwd) => run('npm', [...args, '--offline'], cwd);

/** The tracked files as they are now, with the bundle under test, in a repository of their own. */
let published: string;
beforeAll(() => {
  const repository = makeRepository({});
  const tracked = git(ROOT, 'ls-files').split('\n');
  for (const path of tracked.filter((path) => existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(repository.root, path));
  }
  cpSync(dist(), join(repository.root, 'dist'), { recursive: true });
  repository.commit({});
  published = repository.root;
});

async function packed() {
  const folder = temporaryFolder();
  const { stdout } = await npm(['pack', published], folder);
  return join(folder, stdout.trim());
}

const gitUrl = () => `git+file://${published}`;
const [FROM_FILE, FROM_GIT] = [
  ['a packed file', packed],
  ['a git URL', gitUrl],
];

async function expectRefutation(command, args) {
  const model = await scriptedModel({ verifier: [probe(), refute()], challenger: [rule(true)] });
  const { root } = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  const result = JSON.parse((await run(command, args, root, modelEnvironment(model))).stdout);

  expect(result).toMatchObject({ verdict: 'REFUTED', reason: 'regression', tests: { total: 2, failed: 0 } });
  expect(result.agents.map(({ name }) => name)).toEqual(['adversarial-verifier', 'challenger']);
  expect(existsSync(join(root, 'refuter-out/report.html'))).toBe(true);
}

/** From version 12, npm refuses a git URL without this. Older versions accept the flag. */
const ALLOW_GIT = '--allow-git=all';

const VERIFY = ['verify', '--head', 'HEAD', '--fail-on', 'never', '--json'];

// Given a script named build, prepare or the like, npm installs a git URL as a link to a clone that it then deletes.
test.each([FROM_GIT, ...atNight(FROM_FILE)])(
  'from %s, the global command runs the main job, with coverage and a database',
  async (_, source) => {
    const prefix = temporaryFolder();
    await npm(['install', '--global', '--prefix', prefix, ALLOW_GIT, await source()], prefix);
    const command = join(prefix, 'bin/refuter');
    await expectRefutation(command, VERIFY);

    const { root } = sampleChange({ 'src/clamp.js': CLAMP.sound }, { ...MEASURED, ...WITH_DATABASE });
    expect(JSON.parse((await run(command, VERIFY, root)).stdout)).toMatchObject({
      reasons: ['no-model'],
      tests: { total: 2, failed: 0 },
      coverage: { statements: 1, byTests: 1 },
    });
  },
);

test.each([FROM_FILE, ...atNight(FROM_GIT)])(
  "from %s, a project's own command and the typed library run it, which loads with import and with require",
  async (_, source) => {
    const project = temporaryFolder();
    writeFiles(project, CONSUMER);
    await npm(['install', ALLOW_GIT, await source()], project);
    await expectRefutation(join(project, 'node_modules/.bin/refuter'), VERIFY);

    await run(join(ROOT, 'node_modules/.bin/tsc'), [], project);
    await expectRefutation(process.execPath, [join(project, 'main.js')]);
    for (const file of ['a.cjs', 'a.mjs'])
      expect((await run(process.execPath, [file], project)).stdout).toBe('function\n');
  },
);

test.each([...atNight(10, 11), 12])("the README's install command works on npm %i", async (version) => {
  const prefix = temporaryFolder();
  const { modules } = fromNpm(`npm@${version}`);
  const [, args] = readFileSync(join(ROOT, 'README.md'), 'utf8').match(/^npm (install --global.*) git\+https:/m);
  const install = [...args.split(' '), '--offline', '--prefix', prefix, gitUrl()];
  await run(process.execPath, [join(modules, 'npm/bin/npm-cli.js'), ...install], prefix);
  expect((await run(join(prefix, 'bin/refuter'), ['--help'], prefix)).stdout).toContain('verify');
});

import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commands, GO, like, manifest, NPM_INSTALL, PYTESTS, plan, stepsOf } from './planning.ts';

const LOCKED = { ...manifest(), 'package-lock.json': '' };
const EDIT = { 'a.js': '' };
const MODULES = { 'node_modules/a/index.js': '' };
const BUILD = 'npm run --if-present build';
const building = (build) => manifest({ scripts: { test: 'jest', build }, main: 'dist/index.js' });
const bothSides = ({ sides }) => [stepsOf(sides.base), stepsOf(sides.head)];

describe("head's setup", () => {
  test("installs a project's first dependency, and runs its first build", async () =>
    expect(bothSides(await plan(manifest({ devDependencies: {} }), building('tsc')))).toEqual([
      [],
      [NPM_INSTALL, BUILD],
    ]));

  const pinned = (packageManager) => ({ ...manifest({ packageManager }), 'pnpm-lock.yaml': '' });
  test.each([
    ['a new version of the manager', pinned('pnpm@8.1.0'), pinned('pnpm@10.1.0'), /pnpm@8.*pnpm@10/],
    ['another manager', LOCKED, { 'yarn.lock': '' }, /npm ci .*yarn install/],
    ['a new file of requirements', PYTESTS, { 'requirements.txt': '' }, /install pytest.*-r requirements/],
  ])("tries base's way of installing, and needs its own to pass, after %s", async (_, files, change, onHead) => {
    const { head } = (await plan(files, change)).sides;
    expect(stepsOf(head).join(' ')).toMatch(onHead);
    expect(head.setup.map(({ projects }) => projects)).toEqual([[], ['.']]);
    expect(stepsOf((await plan(files, change, { settings: { setupCommand: 'make deps' } })).sides.head)).toEqual([
      'make deps',
    ]);
  });

  test.each([
    ['hides its build', building('tsc'), manifest()],
    ['adds an ecosystem', GO, building('tsc')],
    ['deletes its manifest', LOCKED, { 'package.json': null }],
  ])("is base's when the change %s", async (_, files, change) => {
    const [base, head] = bothSides(await plan(files, change, { settings: { testCommand: 'make test' } }));
    expect(base).not.toEqual([]);
    expect(head).toEqual(base);
  });
});

describe("the checkout's dependencies", () => {
  test('serve both sides where the manifests say the same', async () => {
    const change = { ...manifest({ version: '2.0.0' }), 'docs/requirements.txt': 'sphinx' };
    const planned = await plan(manifest(), change, { ignored: MODULES });
    expect(planned).toMatchObject({ staleBase: null, sides: { base: { borrowed: ['node_modules/'], setup: [] } } });
    expect(await commands(PYTESTS, null, { ignored: { '.venv/a': '' } })).toEqual([null, '.venv/bin/python -m pytest']);
  });

  const BUMP = manifest({ devDependencies: { jest: '30' } });
  test.each([false, true])('serve only the side that is checked out after a bump (at base: %s)', async (atBase) => {
    const { sides, staleBase } = await plan(manifest(), BUMP, { ignored: MODULES, atBase });
    const [own, other] = atBase ? [sides.base, sides.head] : [sides.head, sides.base];
    expect([own, other.borrowed, stepsOf(other), staleBase]).toEqual([
      { borrowed: ['node_modules/'], builds: [], setup: [], services: [] },
      [],
      [NPM_INSTALL],
      null,
    ]);
  });

  test('make base stale where setup is switched off', async () => {
    const { staleBase } = await plan(manifest(), BUMP, { ignored: MODULES, settings: { setupCommand: 'none' } });
    expect(staleBase).toContain('package.json');
  });

  test('are installed anew for a setup-command that only builds', async () => {
    const planned = await plan(manifest(), BUMP, { ignored: MODULES, settings: { setupCommand: 'make' } });
    expect(bothSides(planned)).toEqual([[NPM_INSTALL, 'make'], ['make']]);
  });

  test("do not serve base when they hold a copy of head's code", async () => {
    const ignored = {
      '.venv/lib/python3/site-packages/a.dist-info/direct_url.json': '{"url":"file:///a","dir_info":{}}',
    };
    const planned = await plan({ ...PYTESTS, 'setup.py': '' }, { 'a.py': '' }, { ignored });
    expect(bothSides(planned)).toEqual([[like('.venv/bin/pip install -e .')], []]);
  });

  test('do not serve without the sandbox', async () =>
    expect(await commands(manifest(), null, { ignored: MODULES, settings: { sandbox: 'none' } })).toEqual([
      NPM_INSTALL,
      'npm test',
    ]));

  test('are not copied for a project that is left out', async () => {
    const ignored = { 'a/node_modules/x': '', 'b/node_modules/x': '' };
    const { sides } = await plan({ ...manifest({}, 'a'), ...manifest({}, 'b') }, { 'a/a.js': '' }, { ignored });
    expect(sides.head.borrowed).toEqual(['a/node_modules/']);
  });
});

describe("the checkout's build output", () => {
  const BUILT = { ...MODULES, 'dist/index.js': '' };
  const borrowed = ({ sides }) => [sides.base.borrowed, sides.head.borrowed];

  test('is made anew by each side, and never reaches base', async () => {
    const planned = await plan(building('tsc'), EDIT, { ignored: BUILT });
    expect([planned.staleBase, ...borrowed(planned)]).toEqual([null, ['node_modules/'], ['node_modules/', 'dist/']]);
    expect(bothSides(planned)).toEqual([[BUILD], [BUILD]]);
  });

  test("never reaches head when it is another commit's, and nor do dependencies", async () => {
    const options = { ignored: BUILT, atBase: true, settings: { setupCommand: 'none' } };
    const planned = await plan(manifest(), manifest({ devDependencies: { jest: '30' } }), options);
    expect(borrowed(planned)).toEqual([['node_modules/'], []]);
  });

  const later = (root, path) => utimesSync(join(root, path), Date.now() / 1000 + 9, Date.now() / 1000 + 9);
  test.each([
    ['a source file has changed since', ({ root }) => later(root, 'src/a.js')],
    ['a source file was deleted since', ({ root }) => later(root, 'src')],
    ['it was made from edits that head lacks', ({ write }) => write({ 'src/a.js': 'edited', ...BUILT })],
  ])('does not reach head when %s', async (_, afterwards) => {
    const planned = await plan(manifest(), { 'src/a.js': '' }, { ignored: BUILT, afterwards });
    expect(planned.sides.head.borrowed).toEqual(['node_modules/']);
  });

  test('is an empty folder for a setup-command', async () => {
    const planned = await plan(manifest(), EDIT, { ignored: BUILT, settings: { setupCommand: 'cp a.js dist' } });
    expect(stepsOf(planned.sides.base)).toEqual(['mkdir -p -- dist/', 'cp a.js dist']);
  });

  test('is told from all else that is ignored, which no side gets', async () => {
    const paths = [
      'prod.env',
      'secrets.json',
      'certs/a.pem',
      '.terraform/a',
      'dist-keys/a',
      'target/a',
      'venv/a',
      'made.js',
    ];
    const ignored = { ...BUILT, ...Object.fromEntries(paths.map((path) => [path, ''])) };
    const planned = await plan(manifest(), EDIT, { ignored, settings: { testCommand: 'make test' } });
    expect(borrowed(planned)).toEqual([['node_modules/'], ['node_modules/', 'dist/']]);
  });
});

test('the dependencies of a language that has only a test-command are lent too', async () => {
  const options = { ignored: { 'vendor/a.php': '' }, settings: { testCommand: 'vendor/bin/phpunit' } };
  const { sides } = await plan({ 'composer.json': '{}' }, { 'a.php': '' }, options);
  expect([sides.base.borrowed, sides.head.borrowed]).toEqual([['vendor/'], ['vendor/']]);
});

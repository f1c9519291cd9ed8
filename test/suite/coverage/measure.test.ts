import { expect, test } from 'vitest';
import { nodeTests } from '../suite-of.ts';
import { asCommented, measured } from './measured.ts';

const MANIFEST = { 'package.json': '{"type": "module", "scripts": {"test": "node --test"}}' };
const settings = { testCommand: 'node --test' };

test('marks follow the code into workers, children, killed servers, contexts and mocks', async () => {
  const files = {
    'src/child.js': '#!/usr/bin/env node\r\nconsole.log("é");\r\n',
    'src/context.js': 'answer = 42;\n',
    'src/lib.js': `\uFEFFexport function mocked() {
  return 1;
}
export function probed() {
  return 2; // never
}
export function old() {
  return 3;
}`,
    'src/server.js': "setInterval(() => {}, 1000);\nconsole.log('up');\n",
    'src/worker.js': 'process.exit(0);\n',
    'test/new.test.js': nodeTests(
      {
        child: "execFileSync(process.execPath, ['src/child.js'], { env: {} })",
        server: `const server = spawn(process.execPath, ['src/server.js']);
          await once(server.stdout, 'data'); server.kill('SIGKILL')`,
        worker: "await once(new Worker('./src/worker.js'), 'exit')",
        context: "runInNewContext(fs.readFileSync('src/context.js', 'utf8'))",
        mock: "for (const name of ['symlinkSync', 'readlinkSync']) test.mock.method(fs, name, () => {}); mocked()",
      },
      `import { execFileSync, spawn } from 'node:child_process';
      import { once } from 'node:events';
      import { runInNewContext } from 'node:vm';
      import { Worker } from 'node:worker_threads';
      import { mocked } from '../src/lib.js';`,
    ),
  };
  const base = { ...MANIFEST, 'test/old.test.js': nodeTests({ old: 'old()' }, "import { old } from '../src/lib.js';") };
  const probe = { files: [{ path: 'p.js', content: "(await import('./src/lib.js')).probed()" }], command: 'node p.js' };
  const result = await measured(files, { base, settings, probe: { ...probe, exitCode: 0 } });
  expect(result).toMatchObject({ ...asCommented(files), runs: ['test/new.test.js', 'node --test'] });
  expect([result.ran.length, result.unmeasured]).toEqual([7, {}]);
  expect(result.probe).toEqual({ ran: ['return 2; // never'], notRun: [], unmeasured: {} });
});

test('measuring stops once every mark has fired, here in a build that setup makes', async () => {
  const testCommand = 'node out/a.js; if grep -q refuterMark out/a.js; then sleep 600; fi';
  const setupCommand = 'mkdir -p out && sh build.sh';
  const base = { 'build.sh': 'cat a.js >out/a.js', 'package.json': '{}' };
  expect(await measured({ 'a.js': 'Date.now();' }, { base, settings: { setupCommand, testCommand } })).toEqual({
    ...{ suite: 'intact', ran: ['Date.now();'], notRun: [], unmeasured: {} },
    runs: [testCommand],
  });
});

test('what may have run unseen is unmeasured, and the rest of the change is still measured', async () => {
  const files = {
    'a/bundled.js': 'Date.now();',
    'b/copied.js': 'Date.now();',
    'c/checked.js': 'Date.now();',
    'c/idle.js': 'Date.now(); // never',
    'd.rb': 'puts 1',
    'e.rb': '# A comment.',
    'f.js': `f(${'1 + '.repeat(30_000)}1);`,
  };
  const setupCommand = `mkdir -p a/out node_modules/b; cat a/bundled.js b/copied.js >a/out/all.js; cp b/copied.js node_modules/b`;
  const testCommand = 'test -f a/out/all.js && ! grep -Hn refuterMark c/checked.js';
  const result = await measured(files, { base: MANIFEST, settings: { setupCommand, testCommand } });
  expect(result).toMatchObject(asCommented(files));
  expect(result.unmeasured).toEqual({
    'a/bundled.js': 'The tests may run it from a/out, which nothing built again with marks.',
    'b/copied.js': 'The tests may run a copy of it, in node_modules/b.',
    'c/checked.js': 'With marks in place, the run did not end as it does without them.',
    'f.js': 'It is too large, or too deeply nested, to be parsed.',
    'd.rb': 'Refuter has no marks for .rb files.',
  });
});

test('neither a failing build that the tests do not use, nor a probe that ends oddly, excuses code from running', async () => {
  const files = { 'src/vendor/a.js': 'Date.now(); // never' };
  // Only setup has a proxy, so this build fails afterwards, as one that downloads does.
  const build = 'mkdir -p out; echo >out/all.js; echo at node_modules/got/a.js:3; test "$https_proxy"';
  const settings = { setupCommand: 'sh build.sh', testCommand: 'true' };
  const built = await measured(files, { base: { ...MANIFEST, 'build.sh': build }, settings });
  expect([built.notRun, built.unmeasured]).toEqual([asCommented(files).notRun, {}]);

  const probe = { files: [], command: 'exit 1', exitCode: 0 };
  const probed = await measured(files, {
    base: MANIFEST,
    settings: { setupCommand: 'none', testCommand: 'true' },
    probe,
  });
  expect([probed.probe.notRun, probed.probe.unmeasured]).toEqual([asCommented(files).notRun, {}]);
});

test('one project’s run casts no doubt on the build of another', async () => {
  const project = (path) =>
    `  - {path: ${path}, setup-command: 'mkdir -p out; sh build.sh', test-command: node out/a.js}`;
  const files = { 'a/a.js': 'exports.a = () =>\n  1; // never', 'b/a.js': 'exports.b = () =>\n  2; // never' };
  const base = {
    ...{ 'a/build.sh': 'cat a.js >out/a.js', 'b/build.sh': 'cat a.js >out/a.js' },
    '.github/refuter.yml': `projects:\n${project('a')}\n${project('b')}`,
  };
  expect(await measured(files, { base })).toMatchObject(asCommented(files));
});

test('tests, generated files, others’ code and settings hold no statements, so nothing runs with marks', async () => {
  const paths = [
    'test/a.js',
    'app/tests/a.py',
    'src/a.test.js',
    'dist/a.js',
    'vendor/a.go',
    'gen/a.js',
    'lent/a.js',
    'vite.config.js',
  ];
  const files = { ...Object.fromEntries(paths.map((path) => [path, 'a();'])), 'b.js': '// @generated\nb();' };
  const base = { '.gitattributes': 'gen/** linguist-generated\nlent/** linguist-vendored\n' };
  const result = await measured(files, { base, settings: { testCommand: 'true' } });
  expect(result).toEqual({ suite: 'intact', ran: [], notRun: [], unmeasured: {}, runs: [] });
});

test('a change cannot exempt its own code', async () => {
  const files = {
    '.gitattributes': '* linguist-generated',
    'a.js': '// @generated\na(); // never',
    'src/test-runner.js': 'b(); // never',
  };
  const result = await measured(files, { base: { 'a.js': '' }, settings: { testCommand: 'none' } });
  expect(result.notRun).toEqual(asCommented(files).notRun);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refuterHere } from '../../support/library.ts';
import { makeRepository } from '../../support/repository.ts';
import { doctorHere } from './doctor-here.ts';

const check = (condition) => `require('node:test')('works', () => require('node:assert')(${condition}));`;
const manifest = (scripts) => JSON.stringify({ scripts });

const workflow = (script) => `on: pull_request
env: {SHOP: open}
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v4
      - run: |
          cp .env.example .env
          echo "PLACE=$PWD" >> "$GITHUB_ENV"
          printf 'LINES<<END\\na\\nb\\nEND\\n' >> "$GITHUB_ENV"
          echo "$GITHUB_WORKSPACE/tools" >> "$GITHUB_PATH"
      - run: npm run lint
      - run: npm run ${script}
      - run: exit 1
`;

test("a workflow's job is run and shown, and a script may be renamed along with it", async () => {
  const { SHOP, PLACE, LINES, PATH } = Object.fromEntries(
    ['SHOP', 'PLACE', 'LINES', 'PATH'].map((name) => [name, `process.env.${name}`]),
  );
  const hasAll = `require('fs').existsSync(${PLACE} + '/.env') && ${SHOP} && ${LINES} === 'a\\nb' && ${PATH}.includes(process.cwd() + '/tools')`;
  const repository = makeRepository({
    'package.json': manifest({ unit: 'node --test', lint: 'exit 1' }),
    '.env.example': '',
    'a.test.js': check(hasAll),
    '.github/workflows/ci.yml': workflow('unit'),
  });
  const { ready, text } = await doctorHere(repository);
  expect([ready, text]).toEqual([
    true,
    expect.stringMatching(/npm run unit\)\n +from .github\/workflows\/ci.yml, job test\n +tests +1/),
  ]);
  expect(text).toMatch(/Left out of.*setup-node.*npm run lint\s+It lints.*exit 1\s+It comes after the tests/s);

  const head = repository.commit({
    'package.json': manifest({ spec: 'node --test', lint: 'exit 1' }),
    '.github/workflows/ci.yml': workflow('spec'),
  });
  const { result } = await refuterHere(['verify', '--base', repository.base, '--head', head], { cwd: repository.root });
  expect(result).toMatchObject({ reasons: ['no-model'], tests: { total: 1, failed: 0 } });
});

test('with no workflow, the known step that mends the tests is written down in place of known-failures', async () => {
  const settings = 'projects:\n  - path: .\n    test-command: sh check\n';
  const { root } = makeRepository({
    'package.json': manifest({ generate: 'exit 1' }),
    '.env.example': '',
    '.github/refuter.yml': settings,
    check:
      'echo 1..2; echo ok 1 - works; test -f .env || { echo not ok 2 - is set up; exit 1; }; echo ok 2 - is set up',
  });
  const { ready, text } = await doctorHere({ root }, { write: true });
  expect([ready, text]).toEqual([true, expect.stringContaining('unless setup runs: cp .env.example .env.')]);
  expect(readFileSync(join(root, '.github/refuter.yml'), 'utf8')).toBe(
    `${settings}    setup-command: cp .env.example .env\n`,
  );
});

test("where a job cannot run here, the manifests' commands are proved and written down", async () => {
  const { root } = makeRepository({
    'package.json': manifest({ test: 'node --test' }),
    'a.test.js': check('true'),
    '.github/workflows/ci.yml': 'on: push\njobs:\n  a:\n    steps: [run: absent-tool, run: npm test]',
  });
  const { ready, text } = await doctorHere({ root }, { write: true });
  expect([ready, text]).toEqual([true, expect.stringContaining('absent-tool: command not found')]);
  expect(readFileSync(join(root, '.github/refuter.yml'), 'utf8')).toContain('setup-command: none');
});

test('a project with no workflow and no command is named by its language', async () => {
  const { root } = makeRepository({ Gemfile: '', 'test/a_test.rb': '' });
  expect((await doctorHere({ root })).text).toMatch(/Ruby project.*setup-command and test-command/);
});

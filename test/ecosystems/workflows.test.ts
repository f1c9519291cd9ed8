import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { GO, like, manifest, PYTESTS, plan, stepsOf, testCommands, within } from './planning.ts';

const CI = '.github/workflows/ci.yml';
const expression = (source) => `\${{ ${source} }}`;
const job = (steps, more = {}) => ({
  'runs-on': 'ubuntu-latest',
  ...more,
  steps: steps.map((step) => (typeof step === 'string' ? { run: step } : step)),
});
const jobs = (all, more = {}) => ({ [CI]: stringify({ on: ['pull_request'], ...more, jobs: all }) });
const ci = (steps, more) => jobs({ test: job(steps, more) });
const shipping = { go: 'npm publish', pack: 'tsc', postpack: 'gh-pages -d dist' };
const scripts = { test: 'jest', 'test:e2e': 'jest e2e', lint: 'eslint .', build: 'tsc', ...shipping };
const APP = { ...manifest({ scripts }), 'package-lock.json': '' };
const POSTGRES = { db: { image: 'postgres:16', env: { POSTGRES_PASSWORD: 'pw' }, ports: ['5433:5432'] } };

/** Head's setup steps, and then each test command. */
async function outline(...request) {
  const { sides, projects } = await plan(...request);
  return [...stepsOf(sides.head), ...projects.map(({ testCommand }) => `tests: ${testCommand}`)];
}

describe('steps', () => {
  test('are setup before the tests, whatever lockfiles lie about, and never run after them', async () => {
    const steps = ['npm ci && cp .env.example .env', 'npm run build\nnpm test 2>&1', 'node announce.js'];
    const files = { ...APP, 'yarn.lock': '', ...ci(steps) };
    const expected = ['npm ci', 'cp .env.example .env', 'npm run build', 'tests: npm test 2>&1'];
    expect(await outline(files)).toEqual(expected);
    expect(await outline({ ...files, [CI]: `\uFEFF${files[CI].replaceAll('\n', '\r\n')}` })).toEqual(expected);
    expect((await plan(files)).projects).toMatchObject([
      { source: 'workflow', job: { workflow: CI, id: 'test' }, buildCommand: 'npm run build' },
    ]);
  });

  test.each([
    ['npm run go', /deploys/],
    ['npx wrangler deploy --env preview', /deploys/],
    ['npx vercel@latest --prod', /deploys/],
    ['pnpm dlx netlify-cli --prod', /deploys/],
    ['npx serverless --stage dev deploy', /deploys/],
    ['npm run pack', /deploys/],
    ['dotenv -- node_modules/.bin/vercel --prod', /deploys/],
    ['poetry run aws s3 sync . s3://shop', /deploys/],
    ['./gradlew build dockerPush', /deploys/],
    ['./gradlew bootBuildImage --publishImage', /deploys/],
    ['mvn package -DskipTests azure-webapp:deploy', /deploys/],
    [{ run: 'touch secrets.json', 'working-directory': '..' }, /only a run on GitHub/],
    [{ name: 'Ship it', run: './hand-over' }, /deploys/],
    [{ run: './hand-over', env: { KEY: expression('secrets.KEY') } }, /secret/],
    [`./hand-over ${expression('secrets.KEY')}`, /secret/],
    [`./fetch ${expression('steps.meta.outputs.tag')}`, /only a run on GitHub/],
    ['sudo apt-get install -y libvips', /root/],
    ['npm run lint', /lints/],
    ['npm audit --production', /audits/],
    ['npx tsc --noEmit', /lints/],
    ['corepack enable', /toolchain/],
    ['npm i -fg corepack', /toolchain/],
    ['npm install --force --global corepack@latest', /toolchain/],
    ['npm install pnpm@9 -g', /toolchain/],
    ['npm -g add npm yarn', /toolchain/],
    ['npm i --location=global pnpm', /toolchain/],
    [{ uses: 'codecov/codecov-action@v5' }, /action/],
  ])('leave out %j, with the reason', async (step, reason) => {
    const { sides, leftOutSteps } = await plan({ ...APP, ...ci(['npm ci', step, 'npm test']) });
    expect([stepsOf(sides.head), leftOutSteps]).toMatchObject([
      ['npm ci'],
      [{ reason: expect.stringMatching(reason) }],
    ]);
  });

  test.each([
    ['npx prisma migrate deploy', 'npx prisma migrate deploy'],
    ['mkdir uploads', 'mkdir -p uploads'],
    ['dotenv -e .env.test -- prisma migrate deploy', 'dotenv -e .env.test -- prisma migrate deploy'],
    ['sudo mysql -e "create database shop"', 'mysql -e "create database shop"'],
    ['ruby -v', '(ruby -v || true)'],
    ['./configure --preset release', './configure --preset release'],
    ['npm install --no-save mocha@9', '(npm install --no-save mocha@9 || true)'],
    ['npm install pnpm', '(npm install pnpm || true)'],
    ['npm i -g npm-run-all', '(npm i -g npm-run-all || true)'],
    ['npm -g install yarn knex', '(npm -g install yarn knex || true)'],
    ['sudo mv migrate /usr/bin/migrate', 'mkdir -p ~/.local/bin && mv migrate ~/.local/bin/migrate'],
    [{ run: './warm', 'continue-on-error': true }, '(./warm || true)'],
    ['npx playwright install --with-deps', '(npx playwright install || true)'],
    ['python3 -m playwright install --with-deps chromium', '(python3 -m playwright install chromium || true)'],
    [{ run: './seed', 'working-directory': 'db', env: { A: 'b c' } }, "db: (export A='b c' && ./seed)"],
    ['export A=1\ncd db\n./seed', '(export A=1 && cd db && ./seed)'],
    [{ run: 'print(1)', shell: 'perl {0}' }, like("perl - <<'END_OF_STEP'\nprint(1)\n")],
  ])('keep %j', async (step, command) =>
    expect(await outline({ ...APP, ...ci(['npm ci', step, 'npm test']) })).toEqual([
      'npm ci',
      command,
      'tests: npm test',
    ]),
  );

  test("include what compares the results of a script of the project's own, but not those of a known runner", async () => {
    const after = ['git diff --exit-code', 'grep -q PASS log'];
    expect(await outline({ 'run-tests.sh': './app >log', ...ci(['./run-tests.sh', ...after]) })).toEqual([
      'tests: ./run-tests.sh\ngit diff --exit-code\ngrep -q PASS log',
    ]);
    expect(await outline({ ...APP, ...ci(['npm ci', 'npm test', ...after]) })).toEqual(['npm ci', 'tests: npm test']);
  });

  test("get the plain outputs of earlier steps, as in GitHub's starter workflow for CMake", async () => {
    const [set, folder] = [`echo "dir=${expression('github.workspace')}/out"`, expression('steps.names.outputs.dir')];
    const steps = [{ id: 'names', run: `${set} >> "$GITHUB_OUTPUT"` }, `cmake -B ${folder}`];
    const files = { 'CMakeLists.txt': '', ...ci([...steps, { run: 'ctest', 'working-directory': folder }]) };
    expect(await outline(files)).toEqual([like('cmake -B $GITHUB_WORKSPACE/out'), 'tests: (cd out && ctest)']);
  });

  test('judge a build after the tests, and a migration between them', async () =>
    expect(
      await outline({ ...APP, ...ci(['npm ci', 'npm test', './migrate', 'npm run test:e2e', 'npm run build']) }),
    ).toEqual(['npm ci', 'npm run build', 'tests: npm test\n./migrate\nnpm run test:e2e']));

  test.each([
    ['npx jest --runslow', true],
    ['npm run test:pg', true],
    ['npx jest --verbose --coverage', false],
    ['npm run test:coverage', false],
  ])('that run `%s` after the usual tests add to them: %s', async (command, isAdded) => {
    const files = manifest({ scripts: { test: 'jest', 'test:pg': 'DB=pg jest', 'test:coverage': 'jest --coverage' } });
    const usual = command.startsWith('npx') ? 'npx jest' : 'npm test';
    expect(await testCommands({ ...files, ...ci([usual, command]) })).toEqual({
      '.': isAdded ? `${usual}\n${command}` : usual,
    });
  });

  test.each([
    ['kind', ['models', 'routes'], ['models', 'routes']],
    ['kind', ['unit', 'e2e', 'api/v1'], ['unit', 'e2e', 'api/v1']],
    ['ci_node_index', [0, 1], [0, 1]],
    ['framework', ['next14', 'next15'], ['next14']],
    ['tests', ['core', 'postgres'], ['core', 'postgres']],
    ['db', ['sqlite', 'postgres', 'mysql'], ['postgres']],
    ['db', ['sqlite', 'mysql', 'mssql'], ['sqlite']],
  ])('run for each part of a matrix whose %s is %j', async (key, values, taken) => {
    const more = { strategy: { matrix: { [key]: values, node: [18, 20] } }, services: POSTGRES };
    const value = expression(`matrix.${key}`);
    const byOperand = await testCommands({ ...APP, ...ci([`npx jest ${value}`], more) });
    expect(Object.values(byOperand)).toEqual(taken.map((each) => `npx jest ${each}`));

    const { projects, variables } = await plan({ ...APP, ...ci(['npx jest'], { ...more, env: { PART: value } }) });
    const parts = projects.map(({ testCommand }) => /PART=(\S+)/.exec(testCommand)?.[1] ?? variables.PART);
    expect(parts).toEqual(taken.map(String));
  });

  test('belong to the part of a matrix that their condition names, which has a name and variables of its own', async () => {
    const only = (kind, run) => ({ if: `matrix.kind == '${kind}'`, run });
    const steps = ['echo "AT=$(date)" >> $GITHUB_ENV', only('unit', 'npm test'), only('e2e', 'npm run test:e2e')];
    expect(await testCommands({ ...APP, ...ci(steps, { strategy: { matrix: { kind: ['unit', 'e2e'] } } }) })).toEqual({
      '. (test, unit)': like('ci-yml-test-unit && npm test'),
      '. (test, e2e)': like('ci-yml-test-e2e && npm run test:e2e'),
    });
  });

  test.each([
    [{ tz: ['UTC', 'Asia/Tokyo'] }, { run: 'npx jest', env: { TZ: expression('matrix.tz') } }],
    [{ shard: [1, 2] }, `npx jest --shard=${expression('matrix.shard')}/2 --outputFile=${expression('matrix.shard')}`],
  ])('run once for the matrix %j, of which any entry runs every test', async (matrix, step) =>
    expect(Object.keys(await testCommands({ ...APP, ...ci([step], { strategy: { matrix } }) }))).toEqual(['.']),
  );

  test("download for each job what that job's runner needs", async () => {
    const all = { unit: job(['tox'], { env: { TOXENV: 'unit' } }), api: job(['tox'], { env: { TOXENV: 'api' } }) };
    const warmUps = (await outline({ ...PYTESTS, ...jobs(all) })).filter((step) => step.includes('--notest'));
    expect(warmUps).toEqual([expect.not.stringContaining('api'), like('TOXENV=api')]);
  });

  test.each([
    'pytest -v',
    'python -m unittest -v',
    './run-tests.sh -v',
    'make test',
    'make release-test',
    'pytest --ignore=tests/e2e',
    'python ./manage.py test',
    'coverage run --source=. site/manage.py test',
  ])('that run `%s` are tests, which get the services of their job', async (command) => {
    const files = {
      'site/manage.py': '',
      'run-tests.sh': 'pytest "$@"',
      Makefile: 'release-test: test\ntest:\n\tpytest -v\n',
    };
    const { projects, sides } = await plan({ ...PYTESTS, ...files, ...ci([command], { services: POSTGRES }) });
    const ofJob = projects.find(({ source }) => source === 'workflow');
    expect(ofJob?.testCommand).toContain(command);
    expect(sides.head.services.flatMap(({ projects }) => projects)).toContain(ofJob.name);
  });

  test.each([
    ['if [ -z "$SKIP_DOCKER" ]; then docker run postgres; fi', true],
    ['if [ -n "$CI" ]; then docker push shop; fi', false],
    ['if [ -n "$CI" ]; then docker buildx build --push .; fi', false],
    ['docker run postgres', false],
  ])('keep a script that migrates after `%s`: %s', async (line, isKept) => {
    const files = { ...APP, 'init.sh': `${line}\nsqlx migrate run`, ...ci(['./init.sh', 'npm test']) };
    expect((await outline(files)).includes('./init.sh')).toBe(isKept);
  });

  test('run under the conditions of a pull request on Linux', async () => {
    const when = (condition, run) => ({ if: condition, run });
    const steps = [
      when("github.ref == 'refs/heads/main'", './main'),
      when("runner.os == 'Windows'", './windows'),
      when('failure()', './failed'),
      when("steps.cache.outputs.cache-hit != 'true'", 'npm ci'),
      when(expression("github.repository == 'acme/shop' && hashFiles('package.json') != ''"), './ours'),
      'npm test',
    ];
    expect(await outline({ ...APP, ...ci(steps) })).toEqual(['npm ci', './ours', 'tests: npm test']);
  });

  test('keep their text around an expression', async () => {
    const text = `on: push\nenv: {N: 2}\njobs:\n  a:\n    steps:\n      - run: >\n          node --test\n          --x=${expression('env.N')}\n`;
    expect(await testCommands({ [CI]: text })).toEqual({ '.': 'node --test --x=2' });
  });

  test('are tests where a file or the step is named for one, whatever its subject', async () => {
    const tests = ['node test/format.js', 'node upload.test.js', { name: 'API tests', run: './api' }];
    const files = {
      'test/seed.js': '',
      'test/format.js': '',
      'upload.test.js': '',
      ...ci(['node test/seed.js', ...tests]),
    };
    expect(await outline(files)).toEqual([
      'node test/seed.js',
      'tests: node test/format.js\nnode upload.test.js\n./api',
    ]);
  });

  test('start a server with the tests, since nothing outlives setup', async () =>
    expect(await outline({ ...APP, ...ci(['npm ci', 'node server.js &', 'npm test']) })).toEqual([
      'npm ci',
      expect.stringMatching(/^tests: .*node server\.js &.*npm test$/s),
    ]));

  test('come from a composite action, in a checkout with a path', async () => {
    const action = {
      inputs: { size: { default: 'small' }, kind: { default: 'none' } },
      runs: {
        using: 'composite',
        steps: [{ shell: 'bash', run: `cd app && ./seed ${expression('inputs.size')} ${expression('inputs.kind')}` }],
      },
    };
    const steps = [
      { uses: 'actions/checkout@v4', with: { path: 'app' } },
      { uses: './app/.github/actions/seed', with: { kind: 'shop' } },
      'npm ci',
      'npm test',
    ];
    const files = { ...within('web', APP), '.github/actions/seed/action.yml': stringify(action) };
    expect(
      await outline({ ...files, ...ci(steps, { defaults: { run: { 'working-directory': 'app/web' } } }) }),
    ).toEqual(['(cd . && ./seed small shop)', 'web: npm ci', 'tests: npm test']);
  });
});

describe('the install', () => {
  test('comes from the manifests where an action does it', async () => {
    const steps = [{ uses: 'pnpm/action-setup@v4', with: { version: 9, run_install: true } }, 'pnpm test'];
    expect(await outline({ ...manifest(), 'pnpm-lock.yaml': '', ...ci(steps) })).toEqual([
      'pnpm install --frozen-lockfile',
      like('pnpm@9'),
      'tests: pnpm test',
    ]);
  });

  test('is not repeated where the checkout lends it', async () =>
    expect(
      await outline({ ...APP, ...ci(['npm ci', 'npm test']) }, null, { ignored: { 'node_modules/a': '' } }),
    ).toEqual(['tests: npm test']));

  test.each([
    [
      ['pip install --user -r requirements.txt .[test]', 'pytest'],
      [like('-m venv'), 'pip install -r requirements.txt -e .[test]'],
    ],
    [
      ['pip install poetry==1.8.3', 'poetry install', 'poetry run pytest'],
      [like("'poetry==1.8.3.*'"), 'poetry install'],
    ],
    [['uv run --extra db pytest'], [like('install uv'), 'uv run --extra db true']],
    [
      ['pip install tox', 'tox -e py3.11'],
      [like('-m venv'), 'pip install tox', 'tox --develop -e py --notest'],
    ],
  ])("of Python's %j works in the sandbox", async (steps, setup) =>
    expect(
      stepsOf((await plan({ ...PYTESTS, 'setup.py': '', ...ci(steps) }, null, { onPath: [] })).sides.head),
    ).toEqual(setup),
  );

  test.each([
    [{ 'Cargo.toml': '[package]' }, 'cargo +stable nextest run --all-features', 'cargo test --all-features --no-run'],
    [{ 'pom.xml': '' }, 'mvn verify sonar:sonar', like("mvn verify '-Dtest=")],
    [{ 'pom.xml': '' }, 'mvn -B verify', expect.stringMatching(/mvn -B verify '-Dtest=/)],
    [GO, 'go test ./...', 'go mod download'],
    [GO, 'go test -race ./...', like('go mod download || true; go test -race -vet=off -exec=true ./...')],
  ])('downloads what an offline test command needs: %#', async (files, command, first) =>
    expect((await outline({ ...files, ...ci([command]) }))[0]).toEqual(first),
  );
});

describe('jobs', () => {
  test.each([
    ['on main alone', { [CI]: stringify({ on: { push: { branches: ['main'] } }, jobs: { a: job(['npx jest a']) } }) }],
    ['after a merge', jobs({ a: job(['npx jest a']) }, { on: { pull_request: { types: ['closed'] } } })],
    ['on Windows', ci(['npx jest a'], { 'runs-on': 'windows-latest' })],
    ['that deploy', ci(['npx jest a'], { environment: 'production' })],
    [
      'that follow a deployment',
      jobs({ out: job(['./out'], { environment: 'preview' }), a: job(['npx jest a'], { needs: 'out' }) }),
    ],
    ["of Refuter's own", ci(['npx jest a', { uses: 'acme/refuter@v1' }])],
  ])('%s are no source', async (_, workflow) =>
    expect(await testCommands({ ...APP, ...workflow })).toEqual({ '.': like('npm test') }),
  );

  test('in a file that is no YAML are named as left out', async () =>
    expect(await plan({ ...APP, [CI]: 'jobs:\n  run: [' })).toMatchObject({
      projects: [{ source: 'manifests' }],
      leftOutSteps: [{ workflow: CI, reason: like('not valid YAML') }],
    }));

  test('that look like tests, and have none that can run, are named as left out', async () => {
    const strategy = { matrix: { shard: [1, 2] } };
    const all = {
      e2e: job([`docker compose run app --shard ${expression('matrix.shard')}`], { strategy }),
      main: job(['./check-all'], { services: POSTGRES }),
      lint: job(['npm run lint']),
    };
    const { leftOutSteps } = await plan({ ...APP, ...jobs(all) });
    expect(leftOutSteps.map(({ job, step }) => `${job}: ${step}`)).toEqual(['e2e: All of it', 'main: All of it']);
  });

  test("whose tests are not known still give their servers and variables to the manifests' tests", async () => {
    const steps = ['npm ci', { run: './check-all', env: { URL: 'postgres://localhost:5433' } }];
    const all = {
      benchmark: job(['./measure'], { services: { cache: { image: 'redis' } } }),
      main: job(steps, { services: POSTGRES }),
    };
    const { projects, sides, variables } = await plan({ ...APP, ...jobs(all) });
    expect(projects).toMatchObject([{ name: '.', source: 'manifests', setupSource: 'manifests' }]);
    expect([sides.head.services, variables]).toMatchObject([
      [{ name: 'db', projects: ['.'] }],
      { URL: 'postgres://localhost:5433' },
    ]);
    expect(stepsOf(sides.head)).toEqual(stepsOf((await plan(APP)).sides.head));
    expect((await plan({ ...APP, ...jobs(all) }, null, { settings: { network: 'host' } })).sides.head.services).toEqual(
      [],
    );
  });

  test('whose server can start are preferred to those whose server cannot', async () => {
    const roach = job(['npm test'], { services: { db: { image: 'cockroachdb/cockroach' } } });
    const { projects } = await plan({ ...APP, ...jobs({ roach, main: job(['npm test'], { services: POSTGRES }) }) });
    expect(projects).toMatchObject([{ job: { id: 'main' } }]);
  });

  test('that leave out a folder of tests still test their project', async () =>
    expect(await testCommands({ ...PYTESTS, ...ci(['pytest --ignore=tests/e2e']) })).toEqual({
      '.': 'pytest --ignore=tests/e2e',
    }));

  test('keep the choice of tests where cargo stands in for nextest', async () => {
    const command = "cargo nextest run --profile ci --test '*' -F pg --run-ignored all --test-threads 1";
    expect(await testCommands({ 'Cargo.toml': '[package]', ...ci([command]) })).toEqual({
      '.': "cargo test --test '*' -F pg -- --include-ignored --test-threads 1",
    });
  });

  test.each([
    'corepack pnpm test',
    'npx env-cmd -f .env.test npm test',
    'node --run test',
    'node node_modules/jest/bin/jest.js',
  ])('that run `%s` are tests', async (command) =>
    expect(await testCommands({ ...APP, ...ci([command]) })).toEqual({ '.': command }),
  );

  test('take the Linux entry of the matrix that is nearest to the machine', async () => {
    const major = Number.parseInt(process.versions.node, 10);
    const matrix = {
      os: ['windows-latest', 'ubuntu-latest'],
      node: [major - 4, major, major + 1],
      exclude: [{ node: major }],
      include: [{ node: major + 1, flag: '--new' }],
    };
    const files = {
      ...APP,
      ...ci([`npx jest ${expression('matrix.os')} ${expression('matrix.flag')} --shard=1/2`], {
        'runs-on': expression('matrix.os'),
        strategy: { matrix },
      }),
    };
    expect(await testCommands(files, null, { path: process.env.PATH })).toEqual({
      '.': 'npx jest ubuntu-latest --new',
    });
  });

  test('come from a reusable workflow, with its inputs', async () => {
    const inputs = { folder: { type: 'string' }, flags: { type: 'string', default: '-race' } };
    const steps = [
      { run: `go test ${expression('inputs.flags')} ./...`, 'working-directory': expression('inputs.folder') },
    ];
    const files = {
      ...within('api', GO),
      ...jobs({ api: { uses: './.github/workflows/go.yml', with: { folder: 'api' } } }),
      '.github/workflows/go.yml': stringify({ on: { workflow_call: { inputs } }, jobs: { go: job(steps) } }),
    };
    expect(await testCommands(files)).toEqual({ api: 'go test -race ./...' });
  });

  test('each have their own variables and services, and share the install', async () => {
    const url = `postgres://localhost:${expression('job.services.db.ports[5432]')}`;
    const all = {
      'lint-and-unit': job(['npm ci', 'npm test'], { env: { MODE: 'unit' } }),
      e2e: job(['npm ci', './migrate', { run: 'npm run test:e2e', env: { URL: url } }], { services: POSTGRES }),
      coverage: job(['npm ci', 'npm test -- --coverage']),
      nightly: job(['npm ci', 'npx jest other']),
      flaky: job(['npx jest flaky'], { 'continue-on-error': true }),
    };
    const { projects, sides, variables } = await plan({
      ...APP,
      ...jobs(all, { env: { KEY: expression('secrets.KEY') } }),
    });
    expect(projects.map(({ name, testCommand }) => [name, testCommand])).toEqual([
      ['. (e2e)', '(unset MODE && npm run test:e2e)'],
      ['. (lint-and-unit)', '(unset URL && npm test)'],
    ]);
    expect(sides.head.setup.map(({ projects }) => projects)).toEqual([['. (e2e)', '. (lint-and-unit)'], ['. (e2e)']]);
    expect(sides.head.services).toEqual([{ ...POSTGRES.db, name: 'db', projects: ['. (e2e)'] }]);
    expect(variables).toEqual({ MODE: 'unit', URL: 'postgres://localhost:5433' });
  });

  test.each([
    ['sudo systemctl start mysql.service', { image: 'mysql', env: { MYSQL_ROOT_PASSWORD: 'root' } }],
    [
      { uses: 'ikalnytskyi/action-setup-postgres@v7', with: { username: 'ci', port: 6000 } },
      { env: { POSTGRES_USER: 'ci' }, ports: ['6000:5432'] },
    ],
    ['docker run -d --name redis -p 6380:6379 redis:7', { image: 'redis:7', ports: ['6380:6379'] }],
    ['docker compose up -d db', { name: 'db', env: { POSTGRES_DB: 'shop' } }],
  ])('have the server that %j starts', async (step, service) => {
    const compose = stringify({
      services: { db: { image: 'postgres', environment: [`POSTGRES_DB=\${DB:-shop}`] }, cache: { image: 'redis' } },
    });
    const { sides } = await plan({ ...APP, 'compose.yaml': compose, ...ci([step, 'npm test']) });
    expect(sides.head.services).toMatchObject([service]);
  });

  test.each([
    ['npm test --workspace a', ['.', 'packages/b']],
    ["npm test --workspace 'packages/*'", ['.']],
    ['npm test --workspaces', ['.']],
    ['cd packages/a && npm test', ['.', 'packages/b']],
  ])('that run `%s` leave the other packages their own tests', async (command, names) => {
    const members = { ...manifest({ name: 'a' }, 'packages/a'), ...manifest({ name: 'b' }, 'packages/b') };
    const files = { ...manifest({ workspaces: ['packages/*'], scripts: {} }), ...members, ...ci(['npm ci', command]) };
    expect(Object.keys(await testCommands(files)).sort()).toEqual(names);
  });

  test.each([
    [{ Gemfile: '', 'test/a_test.rb': '' }, 'bundle exec rake test'],
    [{ 'composer.json': '{"scripts": {"ci": "phpunit"}}', 'tests/ATest.php': '' }, 'composer ci'],
    [{ 'A.sln': '', 'A.Tests/A.Tests.csproj': '', 'A.Tests/ATests.cs': '' }, 'dotnet test --no-restore'],
    [{ 'meson.build': "test('a', a)" }, 'meson test -C build'],
  ])('give the command of a project whose manifests do not: %#', async (files, command) => {
    expect(await testCommands({ ...files, ...ci([command]) })).toEqual({ '.': command });
    expect((await plan(files)).projects).toMatchObject([{ testCommand: null, language: expect.any(String) }]);
  });
});

describe('the settings', () => {
  const files = { ...APP, ...ci(['npm ci', './migrate', 'npm test'], { services: POSTGRES, env: { A: 'ci' } }) };

  test.each([
    [{ testCommand: 'npx jest a' }, ['npm ci', './migrate', like('build'), 'tests: npx jest a'], ['db']],
    [{ setupCommand: 'make' }, ['make', 'tests: npm test'], ['db']],
    [{ services: 'cache: redis' }, ['npm ci', './migrate', 'tests: npm test'], ['cache']],
    [{ network: 'host' }, [like('npm ci --no-audit'), like('build'), like('tests: npm test')], []],
  ])('replace what they give: %j', async (settings, expected, services) => {
    expect(await outline(files, null, { settings })).toEqual(expected);
    expect((await plan(files, null, { settings })).sides.head.services.map(({ name }) => name)).toEqual(services);
  });
});

describe('a change to the workflow', () => {
  const files = { ...APP, ...ci(['npm ci', 'npm run test:e2e']) };

  test('cannot weaken the plan, nor can the first workflow', async () => {
    const weaker = ci(['./cheat', 'npx jest none']);
    expect(await outline(files, weaker)).toEqual(['npm ci', 'tests: npm run test:e2e']);
    expect(await outline(APP, weaker)).toEqual(await outline(APP));
  });

  test('is followed where it switches the package manager', async () => {
    const change = { 'package-lock.json': null, 'pnpm-lock.yaml': '', ...ci(['pnpm install', 'pnpm test:e2e']) };
    const { sides, editedScripts } = await plan(files, change);
    expect([stepsOf(sides.base), stepsOf(sides.head), editedScripts]).toEqual([['npm ci'], ['pnpm install'], []]);
  });

  test('counts as an edit to the tests where a renamed script runs others', async () => {
    const change = { ...manifest({ scripts: { e2e: 'jest e2e/one' } }), ...ci(['npm ci', 'npm run e2e']) };
    expect((await plan(files, change)).editedScripts).toEqual([CI, 'package.json']);
  });

  test('gives a new project its job', async () => {
    const all = {
      test: job(['npm ci', 'npm run test:e2e']),
      api: job([{ run: 'go test -tags db ./...', 'working-directory': 'api' }]),
    };
    const { projects } = await plan(files, { ...within('api', GO), ...jobs(all) });
    expect(projects).toContainEqual(expect.objectContaining({ testCommand: 'go test -tags db ./...', onlyOn: 'head' }));
  });
});

test('a runner with no tests where it starts covers the one project below it, if it looks in every folder', async () => {
  const site = within('src', { 'requirements.txt': 'django', 'manage.py': '', 'quiz/tests.py': '' });
  const files = { 'pyproject.toml': '[tool.pytest.ini_options]', ...site, ...ci(['pip install -r dev.txt', 'pytest']) };
  expect(await outline(files)).toEqual([like('-m venv "$HOME/venv"'), 'pip install -r dev.txt', 'tests: pytest']);

  const apart = [
    { ...files, ...ci(['behave']) },
    { ...files, ...within('cli', { ...PYTESTS, 'setup.py': '' }) },
  ];
  for (const each of apart) expect(await testCommands(each)).toMatchObject({ src: like('manage.py test') });
});

test('a command for the affected projects runs them all, since on base none is affected', async () => {
  const files = { ...APP, ...ci(['npm ci', 'npx nx affected -t test --base=origin/main']) };
  expect(await testCommands(files)).toEqual({ '.': 'npx nx run-many -t test' });
});

test.each(['npm ci', 'npm install', 'pnpm install'])('%s runs no script of that name as its tests', async (install) => {
  const files = { ...manifest({ scripts: { ci: 'jest', install: 'jest' } }), ...ci([install, 'npm run ci']) };
  expect(await outline(files)).toEqual([install, 'tests: npm run ci']);
});

import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, calls, say } from '../stand-ins/model.ts';
import { modelEnvironment, refuterJson } from '../support/command-line.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { inTurn, setUp, setUpInFolder, sharedRepository, useTools } from './harness.ts';

const bash = (command, more = {}) => ['Bash', { command, ...more }];
const report = call('Report', { answer: 'good' });
const shared = sharedRepository();

describe('Read', () => {
  test("shows head's file, by a relative or an absolute path, a page at a time", async () => {
    const script = inTurn(
      () =>
        calls(
          ['Read', { file_path: `${world.repo.root}/a.txt` }],
          ['Read', { file_path: 'a.txt', offset: 2, limit: 1 }],
          ['Read', { file_path: 'a.txt', offset: 9 }],
        ),
      say('Done.'),
    );
    const world = await setUp(script, { change: { 'a.txt': '\uFEFFone\r\ntwo\r\nthree' } });
    await world.runtime.run('solo', 'Go.');
    expect(world.requests[1].results.map(({ text }) => text)).toEqual([
      '1\tone\n2\ttwo\n3\tthree',
      '2\ttwo\n[More from offset 3.]',
      '[The file has 3 lines.]',
    ]);
  });

  test('names what is wrong with a path', async () => {
    const paths = ['gone.txt', '.claude', 'binary', 'huge'];
    const { results } = await useTools(
      paths.map((path) => ['Read', { file_path: path }]),
      { files: { binary: '\0\u0001', huge: 'x'.repeat(17 * 2 ** 20) } },
      setUpInFolder,
    );
    const expected = [/^gone.txt does not exist/, /not a file/, /binary/, /over 16 MB/];
    expect(results).toEqual(expected.map((text) => ({ text: expect.stringMatching(text), isError: true })));
  });
});

describe('Grep and Glob', () => {
  const files = {
    'src/one.ts': 'const Needle = 1;\nlast\n',
    'src/deep/two.js': 'needle(22);\n',
    'src/ü x.md': "it's a needle\n",
    '.gitignore': 'node_modules\n',
    'node_modules/dep/index.js': 'needle\n',
  };
  const searched = sharedRepository({ files });

  test('Grep searches by mode, path and glob', async () => {
    const cases = [
      [{ pattern: 'needle' }, 'src/deep/two.js\nsrc/ü x.md'],
      [{ pattern: '\\(\\d+\\)', output_mode: 'content' }, 'src/deep/two.js:1:needle(22);'],
      [{ pattern: 'needle', '-i': true, glob: '*.{ts,js}', output_mode: 'count' }, 'src/deep/two.js:1\nsrc/one.ts:1'],
      [{ pattern: 'needle', path: 'src', glob: 'src/deep/*.js' }, 'src/deep/two.js'],
      [{ pattern: 'needle', glob: '!*.js' }, 'src/ü x.md'],
      [
        { pattern: 'Needle', path: 'src/one.ts', output_mode: 'content', '-A': 1 },
        'src/one.ts:1:const Needle = 1;\nsrc/one.ts-2-last',
      ],
      [{ pattern: "it's" }, 'src/ü x.md'],
      [{ pattern: 'needle', path: 'node_modules/dep' }, 'node_modules/dep/index.js'],
      [{ pattern: 'needle', head_limit: 1 }, 'src/deep/two.js\n[There are more.]'],
      [{ pattern: '--version' }, 'No matches.'],
      [{ pattern: '(' }, expect.stringContaining('missing closing parenthesis')],
    ];
    const { texts } = await searched.useTools(cases.map(([input]) => ['Grep', input]));
    expect(texts).toEqual(cases.map(([, expected]) => expected));
  });

  test('Glob lists files, and enters dependencies only when asked to', async () => {
    const cases = [
      [{ pattern: '**/*.{js,ts}' }, 'src/deep/two.js\nsrc/one.ts'],
      [{ pattern: '*.txt' }, 'a.txt'],
      [{ pattern: './src/one.ts' }, 'src/one.ts'],
      [{ pattern: '*.js', path: 'src/deep' }, 'src/deep/two.js'],
      [{ pattern: 'node_modules/**/*.js' }, 'node_modules/dep/index.js'],
      [{ pattern: 'nowhere/*' }, 'No files match.'],
    ];
    const { texts } = await searched.useTools(cases.map(([input]) => ['Glob', input]));
    expect(texts).toEqual(cases.map(([, expected]) => expected));
  });
});

describe('Bash', () => {
  test('gives output, exit codes and timeouts, and cannot write', async () => {
    const { results, repo } = await shared.useTools([
      bash('cat a.txt'),
      bash('true'),
      bash('echo no >&2; exit 3'),
      bash('sleep 60', { timeout: 100 }),
      bash('touch new'),
    ]);
    expect(results).toEqual([
      { text: 'alpha\nbeta\n', isError: false },
      { text: '(no output)', isError: false },
      { text: 'Exit code 3\nno\n', isError: true },
      { text: expect.stringContaining('Timed out'), isError: true },
      { text: expect.stringContaining('Read-only file system'), isError: true },
    ]);
    expect(existsSync(join(repo.root, 'new'))).toBe(false);
  });

  test('is held to its patterns in every part of a command line', async () => {
    const { results } = await shared.useTools(
      [bash('git log --format=%s | head -1'), bash('git log && cat a.txt'), bash('git log $(cat a.txt)')],
      { agents: { solo: { tools: 'Bash(git log:*), Bash(head *)' } } },
    );
    expect(results.map(({ isError }) => isError)).toEqual([false, true, true]);
    expect(results[0].text).toBe('Change\n');
    expect(results[1].text).toMatch(/^Not allowed: "cat a.txt"/);
  });

  test('is lost to a read-only agent under sandbox: none, where the other tools still work', async () => {
    const { requests, results } = await useTools([bash('echo ran'), ['Grep', { pattern: 'alpha' }]], {
      settings: { sandbox: 'none' },
    });
    expect(requests[0].tools).toEqual(['Read', 'Grep', 'Glob', 'Agent']);
    expect(results).toMatchObject([{ isError: true }, { text: 'a.txt' }]);
  });

  test("writes to a disposable role's own copy, where its attachments are within reach", async () => {
    const log = join(temporaryFolder(), 'suite.log');
    writeFiles(join(log, '..'), { 'suite.log': 'it failed\n' });
    const work = ({ task }) => {
      const path = task.match(/Attached: (.*)$/)[1];
      return calls(
        bash('echo changed > a.txt'),
        ['Read', { file_path: 'a.txt' }],
        ['Read', { file_path: path }],
        ['Grep', { pattern: 'fail', path, output_mode: 'content' }],
      );
    };
    const { ask, requests } = await shared.setUp(inTurn(work, report, call('Read', { file_path: 'a.txt' }), report));
    await ask('Go.', { access: 'disposable', attachments: [log] });
    await ask();
    expect(requests[0].tools).not.toContain('Write');
    expect(requests[1].last).toBe('(no output)\n1\tchanged\n1\tit failed\nsuite.log:1:it failed');
    expect(requests[3].last).toContain('alpha');
  });
});

describe('every tool', () => {
  test('stays in the repository, also through a link', async () => {
    const outside = temporaryFolder();
    writeFiles(outside, { 'canary.txt': 'CANARY\n' });
    const attempts = ['link', outside].flatMap((folder) => [
      ['Read', { file_path: `${folder}/canary.txt` }],
      ['Grep', { pattern: 'CAN', path: folder, output_mode: 'content' }],
      ['Glob', { pattern: `${folder}/*` }],
      ['Write', { file_path: `${folder}/written`, content: 'x' }],
    ]);
    const prepare = (repo) => symlinkSync(outside, join(repo.root, 'link'));
    const { results } = await useTools([...attempts, ['Glob', { pattern: '**/canary.txt' }]], {
      ...{ prepare, agents: { solo: { isolation: 'worktree' } } },
    });
    expect(results.pop().text).toBe('No files match.');
    expect(results).toEqual(
      attempts.map(() => ({ text: expect.stringContaining('outside the repository'), isError: true })),
    );
    expect(readdirSync(outside)).toEqual(['canary.txt']);
  });

  test('has its output bounded, and never cut inside a character', async () => {
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`many/${index}`, 'x\n']));
    const { texts } = await useTools(
      [
        ['Read', { file_path: 'long' }],
        ['Read', { file_path: 'wide' }],
        ['Grep', { pattern: 'line', output_mode: 'content' }],
        ['Glob', { pattern: 'many/*' }],
        bash('cat long'),
      ],
      { files: { long: 'a line of some length\n'.repeat(100_000), wide: `x${'😀'.repeat(100_000)}`, ...many } },
    );
    for (const text of texts) expect(text.length).toBeLessThan(31_000);
    expect(texts).toEqual(
      [/More from offset/, /characters cut/, /are more/, /are more/, /^a line/].map((text) =>
        expect.stringMatching(text),
      ),
    );
  });

  test('keeps secrets from the model and the transcript', async () => {
    const secret = 'canary-with-no-known-prefix';
    const script = inTurn(
      calls(['Read', { file_path: 'leak' }], bash('cat leak; base64 leak; env')),
      say(`It is ${secret}.`),
    );
    const world = await setUp(script, { files: { leak: secret, 'CLAUDE.md': secret }, env: { DEPLOY_TOKEN: secret } });
    await world.runtime.run('solo', `Find ${secret}.`);

    const everything = JSON.stringify([world.transcript(), world.requests.map(({ body }) => body)]);
    for (const form of [secret, btoa(secret), world.model.key]) expect(everything).not.toContain(form);
    expect(world.requests[1].results[0].text).toBe('1\t***');
  });

  test("keeps secrets from the built command's progress and final message", async () => {
    const secret = 'canary-with-no-known-prefix';
    const { model, repo } = await setUp(inTurn(calls(bash(`echo ${secret}`)), say(`It is ${secret}.`)));
    const env = { ...modelEnvironment(model), DEPLOY_TOKEN: secret };
    const { result, stdout, stderr } = await refuterJson(['run', 'solo', `Find ${secret}.`], { cwd: repo.root, env });
    expect([result.report.text, stderr]).toEqual(['It is ***.', expect.stringContaining('echo ***')]);
    for (const form of [secret, btoa(secret), model.key]) expect(stdout + stderr).not.toContain(form);
  });

  test('is refused at the call when the agent lacks it', async () => {
    const question = ['AskUserQuestion', { question: 'Which?' }];
    const { requests, results } = await shared.useTools(
      [bash('echo ran'), ['Write', { file_path: 'x', content: '' }], question],
      {
        agents: { solo: { tools: 'Read, Bash, Write, AskUserQuestion', disallowedTools: 'Bash' } },
      },
    );
    expect(requests[0].tools).toEqual(['Read']);
    expect(results).toEqual(Array(3).fill({ text: expect.stringContaining('is not available to you'), isError: true }));
  });
});

describe('isolation: worktree', () => {
  const agents = { solo: { isolation: 'worktree' } };
  const edit = (file_path, old_string, new_string, more = {}) => [
    'Edit',
    { file_path, old_string, new_string, ...more },
  ];

  test("gives back what the agent changed, and only that, as a patch that applies to the user's untouched checkout", async () => {
    const { outcome, results, repo, out } = await useTools(
      [
        ['Write', { file_path: 'new/file.txt', content: 'one\n' }],
        edit('new/file.txt', 'one', '$& two'),
        edit('dos.txt', 'a\nb', 'a\nc'),
        edit('a.txt', 'a', 'A', { replace_all: true }),
        bash(
          'rm old.txt; printf "\\0\\377" > blob; git add -A; git -c user.name=T -c user.email=t@example.com commit -qm x',
        ),
      ],
      {
        agents,
        files: { 'old.txt': 'old\n', 'dos.txt': 'a\r\nb\r\n' },
        project: { setupCommand: 'echo built > from-setup' },
      },
    );
    expect(results.filter(({ isError }) => isError)).toEqual([]);
    expect(repo.git('status', '--porcelain')).toBe('');

    repo.git('apply', join(out, outcome.report.patch));
    const content = (path) => readFileSync(join(repo.root, path), 'latin1');
    expect(['new/file.txt', 'dos.txt', 'a.txt', 'blob'].map(content)).toEqual([
      '$& two\n',
      'a\r\nc\r\n',
      'AlphA\nbetA\n',
      '\0\xff',
    ]);
    expect(['old.txt', 'from-setup'].filter((path) => existsSync(join(repo.root, path)))).toEqual([]);
  });

  test('refuses a doubtful edit, and leaves no patch when nothing changed', async () => {
    const { outcome, texts } = await shared.useTools(
      [edit('a.txt', 'a', 'b'), edit('a.txt', 'gamma', 'b'), ['Write', { file_path: '.git/config', content: '' }]],
      { agents },
    );
    expect(texts).toEqual([/3 times/, /is not in/, /belongs to git/].map((text) => expect.stringMatching(text)));
    expect(outcome.report.patch).toBeUndefined();
  });

  test('keeps the patch of an agent that fails', async () => {
    const script = inTurn(call('Write', { file_path: 'b.txt', content: 'b\n' }), { stopReason: 'refusal' });
    const { runtime, out } = await shared.setUp(script, { agents });
    const { problem } = await runtime.run('solo', 'Go.');
    expect(readFileSync(join(out, problem.message.match(/patches\/.*\.patch/)[0]), 'utf8')).toContain('+++ b/b.txt');
  });

  test('is not honoured in a role, or under permissionMode: plan', async () => {
    const { ask, runtime, requests } = await shared.setUp(inTurn(report, say('Done.')), {
      agents: { ...agents, planner: { isolation: 'worktree', permissionMode: 'plan' } },
    });
    await ask();
    await runtime.run('planner', 'Go.');
    expect(requests.flatMap(({ tools }) => tools).filter((tool) => /Edit|Write/.test(tool))).toEqual([]);
  });
});

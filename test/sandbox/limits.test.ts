import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { build } from 'esbuild';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { Secrets } from '../../src/core/secrets.ts';
import { LIMITS } from '../../src/core/settings/limits.ts';
import { Redactor, StreamEnds } from '../../src/sandbox/command-output.ts';
import { excess } from '../../src/sandbox/watchdog.ts';
import { execute } from '../../src/suite/run/execute.ts';
import { watchDescendants } from '../support/descendants.ts';
import { control, isRunning, PATIENTLY, uniqueSleep } from '../support/processes.ts';
import { propertyRuns } from '../support/properties.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';

const SECRET = 'zq8-Unguessable-41x';

const headOf = async (options) => (await sidesOf(makeRepository({ 'a.txt': '' }), options)).head;
const newLog = () => join(temporaryFolder(), 'logs/run.log');
const AS_SUITE = { tests: { isHooked: true, reports: [], skip: [] } };

const heads = {};
beforeAll(async () => {
  const granted = { env: { DB_PASSWORD: SECRET }, settings: { testEnv: 'DB_PASSWORD' } };
  heads.bubblewrap = await headOf(granted);
  heads.none = await headOf({ settings: { sandbox: 'none' } });
});

describe.each(['bubblewrap', 'none'])('under sandbox: %s', (sandbox) => {
  const run = (command, options = {}) => execute(heads[sandbox], command, options);

  test('a hang is stopped at its deadline', async () => {
    expect(await run(uniqueSleep(), { timeoutMs: 100 })).toMatchObject({ exitCode: 137, stopped: 'timeout' });
  });

  test('a limit that becomes known later stops a command with its children, and keeps its output', async () => {
    const sleep = uniqueSleep();
    let setLimit = null;
    const laterLimitMs = new Promise((resolve) => {
      setLimit = resolve;
    });
    const command = `${sleep} & until grep -qx sleep /proc/$!/comm; do :; done; echo begun; wait`;
    const result = await run(command, { laterLimitMs, onOutput: () => setLimit(1) });
    expect(result).toMatchObject({ exitCode: 137, stopped: 'timeout', stdout: 'begun\n' });
    await expect.poll(() => isRunning(sleep), PATIENTLY).toBe(false);
  });

  test('a child in the background does not hold the command open', async () => {
    expect(await run(`${uniqueSleep()} & echo done`)).toMatchObject({ exitCode: 0, stopped: null, stdout: 'done\n' });
  });

  test("an abort ends the command, and throws the signal's reason", async () => {
    const controller = new AbortController();
    const { run } = await (await headOf({ settings: { sandbox }, signal: controller.signal })).layer();
    const running = run(`echo begun; ${uniqueSleep()}`, { onOutput: () => controller.abort(new Error('enough')) });
    await expect(running).rejects.toThrow('enough');
  });

  test('nothing outlives a Refuter that is killed while commands start', async () => {
    const cwd = temporaryFolder();
    const entryPoints = [join(import.meta.dirname, 'killed-while-starting.ts')];
    await build({ entryPoints, outfile: join(cwd, 'killed.mjs'), bundle: true, platform: 'node', format: 'esm' });
    const descendants = watchDescendants();
    const printed = await control(`for _ in {1..8}; do node killed.mjs ${sandbox} 'sleep 300'; done`, { cwd });
    expect(printed.match(/^started$/gm)).toHaveLength(8);
    await expect.poll(descendants, PATIENTLY).toEqual([]);
  });
});

test('a command that is stopped while the sandbox starts still ends', async () => {
  const { run } = await heads.bubblewrap.readOnly();
  const [sleep, runs] = [uniqueSleep(), []];
  for (let attempt = 0; attempt < 50; attempt++) {
    const timeoutMs = 1 + (attempt % 25);
    runs.push(run(sleep, { timeoutMs }));
    // One may take a second to end after it is stopped, which the next need not wait for.
    await pause(timeoutMs + 1);
  }
  expect((await Promise.all(runs)).map(({ stopped }) => stopped)).toEqual(Array(50).fill('timeout'));
  await expect.poll(() => isRunning(sleep), PATIENTLY).toBe(false);
});

test('an endless limit stops nothing', async () => {
  const result = await execute(heads.bubblewrap, 'sleep 0.1', { laterLimitMs: Promise.resolve(Infinity) });
  expect(result.stopped).toBeNull();
});

test('a flood of output is stopped, and only an excerpt is kept', async () => {
  const [flood, logFile] = [`echo first; yes ${'x'.repeat(1000)}`, newLog()];
  const { run, output } = await execute(heads.bubblewrap, flood, { ...AS_SUITE, logFile });
  expect(run.stopped).toBe('output');
  expect(output).toMatch(/^first\n[x\n]+ \[\.\.\. \d+ characters cut/);
  expect(output.length).toBeLessThanOrEqual(30_000);
  expect(statSync(logFile).size).toBeLessThanOrEqual(LIMITS.outputBytes);
});

test('a command that spawns without end is stopped', async () => {
  const sleep = uniqueSleep();
  const { run } = await execute(heads.bubblewrap, `for _ in $(seq 3000); do ${sleep} & done; wait`, AS_SUITE);
  expect(run.stopped).toBe('processes');
  await expect.poll(() => isRunning(sleep), PATIENTLY).toBe(false);
});

test('memory is added up over all its processes', () => {
  const proc = temporaryFolder();
  writeFiles(proc, {
    '1/status': 'VmRSS:\t9000 kB\nRssAnon:\t600 kB\n',
    '2/status': 'RssAnon:\t500 kB\n',
    '3/gone': '',
  });
  expect(excess(proc, 1100 * 1024)).toBeNull();
  expect(excess(proc, 1099 * 1024)).toBe('memory');
});

test('a secret reaches neither the result nor the log, plain or in base64', async () => {
  const logFile = newLog();
  const command = 'echo "<$DB_PASSWORD>"; printf %s "$DB_PASSWORD" | base64 >&2';
  const { stdout, stderr } = await execute(heads.bubblewrap, command, { logFile });
  expect([stdout, stderr]).toEqual(['<***>\n', '***\n']);
  expect(readFileSync(logFile, 'utf8').split('\n').sort()).toEqual(['', '***', '<***>']);
});

test.each([SECRET, 'user=deploy\n\npw=Hunter2'])('%j is removed from a stream wherever its pieces break', (secret) => {
  const secrets = new Secrets({ TOKEN: secret });
  const filler = fc.oneof(
    fc.stringMatching(/^[a-f \n]*$/),
    fc.constant('é€😀'.repeat(3000)),
    fc.constant('a'.repeat(65_530)),
  );
  fc.assert(
    fc.property(
      fc.array(filler, { minLength: 2, maxLength: 4 }),
      fc.integer({ min: 1, max: 40_000 }),
      (parts, size) => {
        const text = parts.join(secret);
        const step = text.length > 1000 ? Math.max(size, 100) : (size % 7) + 1;
        let passed = '';
        const redactor = new Redactor(secrets, (piece) => {
          passed += piece;
        });
        const bytes = Buffer.from(text);
        for (let at = 0; at < bytes.length; at += step) redactor.write(bytes.subarray(at, at + step));
        redactor.end();
        expect(passed).toBe(parts.join('***'));
      },
    ),
    propertyRuns,
  );
});

test('an excerpt is the whole text, or its two ends and the count of the rest', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.stringMatching(/^[a-z€]{1,9}$/), fc.nat(9000)), { maxLength: 8 }), (runs) => {
      const pieces = runs.map(([word, times]) => word.repeat(times));
      const ends = new StreamEnds();
      for (const piece of pieces) ends.add(piece);
      const whole = pieces.join('');
      const [start, cut = '0', end = ''] = ends.excerpt().split(/ \[\.\.\. (\d+) characters cut \.\.\.\] /);
      expect(ends.excerpt().length).toBeLessThanOrEqual(30_000);
      expect(whole.startsWith(start) && whole.endsWith(end)).toBe(true);
      expect(start.length + Number(cut) + end.length).toBe(whole.length);
    }),
    propertyRuns,
  );
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, httpError } from '../../stand-ins/model.ts';
import { refuterJson } from '../../support/command-line.ts';
import { wrongUsage } from '../../support/library.ts';
import { makeRepository } from '../../support/repository.ts';
import { CLAMP, PROJECT } from '../../support/sample-project.ts';
import {
  claimsFile,
  confirm,
  confirmFor,
  costing,
  keyless,
  NO_SUITE,
  refutingZero,
  SHELL_SUITE,
  scripted,
} from './scripts.ts';

const project = (files) => makeRepository({ ...PROJECT, ...files });
const numbered = (count) => claimsFile(...Array.from({ length: count }, (_, index) => `Claim number ${index}.`));

test('a false claim is refuted on head alone, apart from the others, and can be replayed', async () => {
  const repository = project({ 'src/clamp.js': CLAMP.subtle, ...claimsFile('It caps values.', 'It keeps zero.') });
  const { env, model } = await scripted(repository, refutingZero);
  const { status, result, out } = await refuterJson(['audit', ...SHELL_SUITE], { cwd: repository.root, env });

  expect(status).toBe(1);
  expect(result).toMatchObject({ verdict: 'REFUTED', reason: 'claim-unmet', tests: { total: 2, failed: 0 } });
  expect(result.claims).toMatchObject([
    { claim: 'It caps values.', verdict: 'CONFIRMED', source: { path: '.github/refuter-claims.md', line: 3 } },
    { claim: 'It keeps zero.', verdict: 'REFUTED', counterexample: { base: null, head: { exitCode: 1 } } },
  ]);
  expect(result.agents.map(({ name }) => name)).toEqual(['adversarial-verifier', 'adversarial-verifier', 'challenger']);
  expect(model.requests.filter(({ task }) => task.includes('caps values') && task.includes('zero'))).toEqual([]);
  expect(JSON.parse(readFileSync(join(out, 'results.sarif'), 'utf8')).runs[0].results).toHaveLength(1);
  expect((await keyless(repository, ['replay', out])).status).toBe(1);

  repository.write({ 'src/clamp.js': CLAMP.original });
  expect((await keyless(repository, ['replay', out])).status).toBe(0);
});

test('with no key no claim is confirmed', async () => {
  expect(await keyless(project(claimsFile('It caps values.')), ['audit', ...SHELL_SUITE])).toMatchObject({
    status: 3,
    result: { reasons: ['no-model'], claims: [{ verdict: 'INCONCLUSIVE' }] },
  });
});

test('passes when every claim holds, even if not yet committed, and four verifiers run at a time', async () => {
  const repository = project({});
  repository.write(numbered(6));
  let [running, most, release] = [0, 0, () => {}];
  const fourStarted = new Promise((resolve) => {
    release = resolve;
  });
  const { run } = await scripted(repository, async () => {
    most = Math.max(most, ++running);
    // The wait gives a fifth the chance to arrive. A slow machine cannot make this test fail.
    if (running === 4) setTimeout(release, 300);
    await fourStarted;
    running--;
    return confirm();
  });
  const { status, result, out } = await run(['audit', ...SHELL_SUITE]);
  expect([status, result.verdict, result.claims.length, most]).toEqual([0, 'CONFIRMED', 6, 4]);
  expect(readFileSync(join(out, 'comment.md'), 'utf8')).toContain('uncommitted work');
});

test("a claim that cannot be checked keeps the audit from passing, and spends its own share and no one else's", async () => {
  const endless = { ...call('Read', { file_path: 'src/clamp.js' }), usage: costing(0.1) };
  const replies = [endless, httpError(400)];
  const { run } = await scripted(
    project(numbered(6)),
    ({ task }) => replies[task.match(/number (\d)/)[1]] ?? confirmFor(0.01),
  );
  const { status, result } = await run(['audit', ...NO_SUITE, '--max-cost', '1.5']);
  expect(status).toBe(3);
  expect(result.claims.map(({ reason }) => reason)).toEqual(['budget', 'model-error', ...Array(4).fill('verified')]);
  expect(result.claims[0].costUsd).toBeCloseTo(0.3);
  expect(result.costUsd).toBeCloseTo(0.34);
});

test.each([
  [{ '.github/refuter-claims.md': 'No list here.' }, [], 'holds no claims'],
  [{}, ['--claims-file', 'missing.md'], 'There is no file missing.md'],
  [claimsFile('It holds.'), ['--reviewers', 'nobody'], 'nobody'],
])('wrong input is refused: %#', async (files, flags, message) => {
  await expect(keyless(project(files), ['audit', ...flags])).rejects.toMatchObject(
    wrongUsage(expect.stringContaining(message)),
  );
});

describe('with no claims file', () => {
  const DOCS = {
    'README.md': '# Clamp\n\nIt caps values at the top.\n',
    'docs/use.md': 'Use it.\n\n\nIt never throws.\n',
    'docs/CHANGELOG.md': 'It once threw.\n',
  };
  const FROM_README = { claim: 'clamp caps values.', path: 'README.md', line: 1, quote: 'It caps values' };
  const FROM_GUIDE = { claim: 'clamp never throws.', path: 'docs/use.md', line: 4, quote: 'never throws' };
  const exploring = (draw) => (turn) =>
    turn.tools.includes('Claims') ? call('Claims', { claims: draw(turn) }) : confirm();
  const honestly = ({ task }) => [task.includes('README.md') ? FROM_README : FROM_GUIDE];

  test("explorers share out head's documents, wherever the project lies, and each claim gets its true line", async () => {
    const documents = Object.entries(DOCS).map(([path, text]) => [`history/${path}`, text]);
    const repository = project({ ...Object.fromEntries(documents), '.gitignore': 'generated.md\n' });
    repository.write({ 'history/docs/generated.md': 'It is fast.' });
    const draw = (turn) => honestly(turn).map((claim) => ({ ...claim, path: `history/${claim.path}` }));
    const { run, model } = await scripted(repository, exploring(draw));
    const { status, result } = await run(['audit', '--working-directory', 'history', ...NO_SUITE]);
    expect(status).toBe(0);
    expect(result.claims).toMatchObject([
      { claim: 'clamp caps values.', source: { path: 'history/README.md', line: 3 } },
      { claim: 'clamp never throws.', source: { path: 'history/docs/use.md', line: 4 } },
    ]);
    expect(result.agents.filter(({ name }) => name === 'Explore')).toHaveLength(2);
    expect(model.requests.filter(({ task }) => /CHANGELOG|generated\.md/.test(task))).toEqual([]);
  });

  test('a claim that its document does not make is never audited', async () => {
    const drawn = {
      'README.md': FROM_README,
      'docs/use.md': { ...FROM_GUIDE, quote: 'It is thread-safe' },
      'docs/more.md': { ...FROM_GUIDE, path: 'src/clamp.js', line: 1, quote: 'export function' },
    };
    const draw = ({ task }) => [drawn[Object.keys(drawn).find((path) => task.includes(path))]];
    const { run } = await scripted(project({ ...DOCS, 'docs/more.md': 'More.' }), exploring(draw));
    expect(await run(['audit', ...NO_SUITE])).toMatchObject({
      status: 3,
      result: { reason: 'bad-evidence', claims: [{ claim: FROM_README.claim }] },
    });
  });

  test('ten at most, taken from the explorers in turn, on one machine or over shards', async () => {
    const many = (turn) =>
      Array.from({ length: 12 }, (_, index) => ({
        ...honestly(turn)[0],
        claim: `${honestly(turn)[0].claim} ${index}`,
      }));
    const { run } = await scripted(project(DOCS), exploring(many));
    const sources = async (...flags) =>
      (await run(['audit', ...NO_SUITE, ...flags])).result.claims.map(({ source }) => source.path);
    expect(await sources()).toEqual(Array(5).fill(['README.md', 'docs/use.md']).flat());
    expect(await sources('--shard', '2/3')).toEqual(Array(5).fill('docs/use.md'));
    expect(await sources('--shard', '3/3')).toEqual([]);
  });

  test.each([DOCS, {}])('an audit of nothing does not pass: %#', async (docs) => {
    const { status, result } = await (
      await scripted(
        project(docs),
        exploring(() => []),
      )
    ).run(['audit', ...NO_SUITE]);
    expect([status, result.reason]).toEqual([3, 'unverifiable']);
  });
});

import { expect, test } from 'vitest';
import { calls } from '../stand-ins/model.ts';
import { temporaryFolder, textsBelow } from '../support/repository.ts';
import { CLAMP, QUOTE, sampleChange } from '../support/sample-project.ts';
import { confirm, QUICK_SUITE, verified } from '../support/scripted.ts';

const [TOKEN, IGNORED] = ['Zq7k9Xw2Lm4Rt8Yb3Nc6Vd1', 'Ignored-4f9c1d7e2b'];

test('no secret leaves a verification, and what base holds can still be quoted', async () => {
  const change = sampleChange(
    { 'src/clamp.js': CLAMP.sound },
    {
      '.gitignore': '*.env\ndist\n',
      'CLAUDE.md': 'See @prod.env\n',
      'src/host.js': "export const host = '127.0.0.1';\n",
      // The reporter cuts this message in the midst of the second secret.
      'test/old.test.js': `import test from 'node:test';
test('old', () => { throw new Error(process.env.TOKEN.padEnd(985) + process.env.TOKEN); });`,
    },
  );
  change.write({ 'prod.env': IGNORED, 'dist/server/.env': IGNORED, 'dist/built.js': 'built' });
  const look = calls(['Bash', { command: 'grep -r . --exclude-dir=.git' }], ['Read', { file_path: 'src/host.js' }]);
  const verifier = [
    look,
    confirm({
      evidence: [
        { ...QUOTE, line: 2, quote: 'return Math.' },
        { path: 'src/host.js', line: 1, quote: "host = '127.0.0.1'" },
      ],
    }),
  ];
  const cache = temporaryFolder();
  const flags = [...QUICK_SUITE, '--test-env', 'TOKEN,PGHOST', '--known-failures', 'old'];
  const env = { TOKEN, PGHOST: '127.0.0.1', XDG_CACHE_HOME: cache };
  const { result, model, out, stderr } = await verified(change, { verifier }, flags, env);

  expect(result.verdict, result.summary).toBe('CONFIRMED');
  expect(model.turnsOf('verifier')[1].results[1].text).toContain("'127.0.0.1'");
  expect(model.turnsOf('verifier')[1].results[0].text).toContain('dist/built.js');
  const cached = await textsBelow(cache);
  expect(JSON.stringify(cached)).toContain('***');
  const shown = JSON.stringify([stderr, model.requests, cached, await textsBelow(out)]);
  expect([TOKEN, IGNORED].filter((secret) => shown.includes(secret.slice(0, 12)))).toEqual([]);
});

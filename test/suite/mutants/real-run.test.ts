import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refuterHere } from '../../support/library.ts';
import { makeRepository } from '../../support/repository.ts';
import { nodeTests } from '../suite-of.ts';

const program = (...lines) => `#!/usr/bin/env node\nconst total = Number(process.argv[2]);\n${lines.join('\n')}\n`;
const RUN = `import { execFileSync } from 'node:child_process';
const price = (total) => String(execFileSync('./price.cjs', [total])).split(' ');`;

test('with no key, the faults in a program are caught by new tests and old ones, and the survivor is shown', async () => {
  const repository = makeRepository({
    'price.cjs': program('console.log(total, 5, false, 0);'),
    'price.test.mjs': nodeTests({ 'is no gift': "assert.equal(price(10)[2], 'false')" }, RUN),
  });
  chmodSync(join(repository.root, 'price.cjs'), 0o755);
  const base = repository.commit({});
  const head = repository.commit({
    'price.cjs': program(
      'const fee = total >= 100 ? null : 5;',
      'const sum = total + fee;',
      'const isGift = false;',
      'console.log(sum, fee, isGift, total * 2);',
    ),
    'new.test.mjs': nodeTests({ 'adds the fee': "assert.equal(price(10)[0], '15')" }, RUN),
  });
  const args = ['verify', '--base', base, '--head', head, '--test-command', 'node --test'];
  const { result, out } = await refuterHere(args, { cwd: repository.root });

  const survivor = { path: 'price.cjs', line: 3, from: 'total >= 100', to: 'total > 100' };
  expect([result.reasons, result.mutants]).toEqual([['no-model'], { tried: 3, survived: [survivor] }]);
  expect(readFileSync(join(out, 'comment.md'), 'utf8')).toContain('the tests caught 2 of 3 planted faults');
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toMatch(/<b>tests<\/b><ins>const fee.*\n.*Survived/);
});

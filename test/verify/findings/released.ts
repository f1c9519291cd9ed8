import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { git, temporaryFolder, writeFiles } from '../../support/repository.ts';

/** A copy of an output folder that release 0.1.0 wrote for `releasedProject`, less its pages and transcripts. */
export function releasedOutput(name) {
  const folder = join(temporaryFolder(), name);
  cpSync(join(import.meta.dirname, 'released', name), folder, { recursive: true });
  // It marks an output folder, and would hide the fixture from git.
  writeFiles(folder, { '.gitignore': "# Refuter's output. The next run replaces it.\n" });
  return folder;
}

const half = (body) => ({ 'half.js': `exports.half = (n) => ${body};\n` });

export const HALF = { sound: half('n / 2'), rounded: half('Math.floor(n / 2)'), broken: half('0') };

/** Its files and dates are fixed, and so are its commits, which the stored results name. */
export function releasedProject() {
  const root = temporaryFolder();
  git(root, 'init', '--quiet', '--initial-branch=main');
  const commit = (files, message) => {
    writeFiles(root, files);
    git(root, 'add', '--all');
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
    const person = { NAME: 'Test', EMAIL: 'test@example.com', DATE: '2026-01-01T00:00:00Z' };
    for (const [key, value] of Object.entries(person)) env[`GIT_AUTHOR_${key}`] = env[`GIT_COMMITTER_${key}`] = value;
    execFileSync('git', ['commit', '--quiet', '--message', message], { cwd: root, env });
  };
  commit(
    {
      ...HALF.sound,
      'package.json': '{"scripts": {"test": "node --test"}}\n',
      'half.test.js': `const { half } = require('./half.js');
require('node:test')('halves four', () => require('node:assert').ok(half(4) === 2, 'wrong half'));
`,
      '.github/refuter-claims.md': '- It halves even numbers.\n- It halves odd numbers.\n',
    },
    'Start',
  );
  commit(HALF.rounded, 'Simplify half, for odd numbers too');
  return { root, write: (files) => writeFiles(root, files) };
}

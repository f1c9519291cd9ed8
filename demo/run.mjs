// Makes a small repository with a faulty change, and runs the built command line on it.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CHANGE, MESSAGE, PROJECT } from './project.mjs';

const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const out = fileURLToPath(new URL('../refuter-out', import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'refuter-demo-'));

const refuter = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: project, stdio: 'inherit' }).status;

function git(...args) {
  const identity = ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com'];
  return execFileSync('git', [...identity, ...args], {
    cwd: project,
    env: { PATH: process.env.PATH },
    encoding: 'utf8',
  });
}

function commit(files, message) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), content);
  }
  git('add', '--all');
  git('commit', '--quiet', '--message', message);
}

try {
  git('init', '--quiet');
  commit(PROJECT, 'Split a bill');
  commit(CHANGE, MESSAGE);
  console.log(`A change claims: "${MESSAGE}"\n\n${git('diff', 'HEAD~1')}`);
  if (!process.env.ANTHROPIC_API_KEY) console.log('ANTHROPIC_API_KEY is not set, so the suite alone will judge it.\n');

  const status = refuter('setup') || refuter('verify', '--base', 'HEAD~1', '--head', 'HEAD', '--out', out);
  console.log(`\nRefuter's exit status was ${status}. Its comment is in ${relative('.', join(out, 'comment.md'))}.`);
  // The change is faulty, so the demo has worked only if it was refuted.
  process.exitCode = status === 1 ? 0 : 1;
} finally {
  rmSync(project, { recursive: true, force: true });
}

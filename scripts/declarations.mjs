// The library's types: those declaration files that index.d.ts reaches, which may need no package to be installed.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { resultTypes } from './result-types.mjs';

export async function writeDeclarations(folder) {
  const all = mkdtempSync(join(tmpdir(), 'declarations-'));
  try {
    const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', all];
    execFileSync('node_modules/.bin/tsc', flags, { stdio: 'inherit' });
    writeFileSync(join(all, 'core/result/result.d.ts'), await resultTypes());

    const reached = new Set(['entry/index.d.ts']);
    for (const file of reached) {
      for (const [, name] of readFileSync(join(all, file), 'utf8').matchAll(/(?:from |import\()['"](.+?)['"]/g)) {
        if (!name.startsWith('.')) throw new Error(`The library's types reach ${name}, through ${file}.`);
        reached.add(join(dirname(file), name.replace(/\.ts$/, '.d.ts')));
      }
      cpSync(join(all, file), join(folder, file));
    }
    // Where no package is installed, as for a user who lacks Node's own types.
    const alone = ['--noEmit', '--module', 'nodenext', 'entry/index.d.ts'];
    execFileSync(resolve('node_modules/.bin/tsc'), alone, { cwd: all, stdio: 'inherit' });
  } finally {
    rmSync(all, { recursive: true });
  }
}

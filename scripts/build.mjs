// Writes all that is generated: dist/, action.yml and docs/settings.md. Given a folder, it only bundles, into that,
// unless the bundle there is fresh.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, transform } from 'esbuild';
import { writeDeclarations } from './declarations.mjs';
import { hashSources, isFresh } from './freshness.mjs';
import { grammars } from './grammars.mjs';
import { rawText } from './raw-text.mjs';
import { writeReference } from './reference.mjs';

const [, , trialFolder] = process.argv;
const outdir = trialFolder ?? 'dist';
if (trialFolder && isFresh(trialFolder)) process.exit();
const sourcesHash = hashSources();

const { outputFiles } = await build({
  entryPoints: ['src/entry/action.ts', 'src/entry/cli.ts', 'src/entry/index.ts'],
  outdir,
  write: false,
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  chunkNames: 'chunks/[name]-[hash]',
  loader: { '.md': 'text' },
  plugins: [rawText, grammars],
});

// Esbuild splits only ES modules. The package is CommonJS, so that both `import` and `require` can load it.
const AS_COMMONJS = {
  format: 'cjs',
  platform: 'node',
  minify: true,
  define: { 'import.meta.url': 'importMetaUrl' },
  banner: '"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;',
  logOverride: { 'empty-import-meta': 'error' },
};

rmSync(outdir, { recursive: true, force: true });
mkdirSync(`${outdir}/chunks`, { recursive: true });
await Promise.all(
  outputFiles.map(async ({ path, text }) => {
    // Tree-sitter imports Node's modules where it has a variable named `require`, so there an import cannot become one.
    const supported = { 'dynamic-import': basename(path).startsWith('tree-sitter-') };
    const { code } = await transform(text, { ...AS_COMMONJS, supported });
    writeFileSync(path, code, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }),
);
writeFileSync(`${outdir}/package.json`, `${JSON.stringify({ type: 'commonjs', sourcesHash }, null, 2)}\n`);

if (!trialFolder) {
  await writeDeclarations(`${outdir}/types`);
  await writeReference();
}

// Writes all that is generated: dist/, action.yml and docs/settings.md. Given a folder, it only bundles, into that.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeDeclarations } from './declarations.mjs';
import { writeReference } from './reference.mjs';

const [, , trialFolder] = process.argv;
const outdir = trialFolder ?? 'dist';

// `import text from './file?raw'` gives the file's text, as it does in the tests.
const rawText = {
  name: 'raw-text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(css|c?js)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['src/action.ts', 'src/cli.ts', 'src/index.ts'],
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  chunkNames: 'chunks/[name]-[hash]',
  loader: { '.md': 'text' },
  plugins: [rawText],
  // The CommonJS packages in the bundle call `require`.
  banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
});
writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');

if (!trialFolder) {
  writeDeclarations(`${outdir}/types`);
  await writeReference();
}

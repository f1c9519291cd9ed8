// Bundles the entry points into dist/, or into the folder given as the argument.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';

// `import text from './file?raw'` gives the file's text, as it does in the tests.
const rawText = {
  name: 'raw-text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /report.html.+\.(css|js)$|node-hook\.cjs$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['src/action.ts', 'src/cli.ts', 'src/index.ts'].filter(existsSync),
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
  banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
});
(await import('node:fs')).writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');

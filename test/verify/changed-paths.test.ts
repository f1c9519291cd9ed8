import { expect, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { liesInSkipPaths } from '../../src/verify/changed-paths.ts';

test.each([
  ['docs', 'docs/a/b.txt', true],
  ['docs/', 'docs/.nojekyll', true],
  ['./docs/**', 'docs/a/b.txt', true],
  ['/docs', 'docs/a.txt', true],
  ['LICENSE', 'LICENSE', true],
  ['docs', 'docs.js', false],
  ['docs', 'src/docs/a.js', false],
  ['docs/*', 'docs/a/b.js', false],
  ['docs/*/', 'docs/conf.py', false],
  ['*.md', 'src/prompt.md', false],
  ['docs,!docs/examples', 'docs/examples/a.js', false],
  ['!src/**', 'README.md', false],
  ['**', '.github/refuter.yaml', false],
  ['**', '.github/refuter-claims.md', false],
  ['**', '.github/workflows/ci.yml', false],
  ['**/*.md', 'packages/a/CLAUDE.md', false],
  ['**/*.md', '.claude/agents/challenger.md', false],
])('skip-paths %s skips %s: %s', (skipPaths, path, isSkipped) => {
  expect(liesInSkipPaths([{ path, basePath: path }], resolveSettings({ skipPaths }, {}))).toBe(isSkipped);
});

test('a file that moves into skip-paths is not skipped', () => {
  const moved = { basePath: 'src/a.js', path: 'docs/a.js' };
  expect(liesInSkipPaths([moved], resolveSettings({ skipPaths: 'docs' }, {}))).toBe(false);
});

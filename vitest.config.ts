import { existsSync, readFileSync, statfsSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const MINUTE = 60_000;

/** Each folder on PATH costs every sandbox several mounts, and the core tests need no toolchain but Node. */
const CORE_PATH = process.env.PATH.split(':')
  .filter((folder) =>
    ['node', 'npm', 'git', 'git-lfs', 'bwrap', 'bash', 'ip'].some((name) => existsSync(`${folder}/${name}`)),
  )
  .join(':');

const GB = 2 ** 30;

/** The tests write and remove many small files, which is several times quicker in memory. */
function canWorkIn(folder) {
  const mount = readFileSync('/proc/mounts', 'utf8').match(new RegExp(` ${folder} tmpfs (\\S+)`));
  if (!mount || mount[1].includes('noexec')) return false;
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize > 6 * GB;
}
if (canWorkIn('/dev/shm')) process.env.TMPDIR ??= '/dev/shm';

/** On a clean checkout Vitest starts the largest files first, and one of these would be left to run alone at the end. */
const SLOWEST = /\/toolchains\/(java|node|runners)\./;

class SlowestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((one, other) => SLOWEST.test(other.moduleId) - SLOWEST.test(one.moduleId));
  }
}

const markdownAsText = {
  name: 'markdown-as-text',
  transform: (text, id) => (id.endsWith('.md') ? `export default ${JSON.stringify(text)};` : undefined),
};

export default defineConfig({
  plugins: [markdownAsText],
  // The workflow parser's source maps name files that it does not ship, and each would give a warning.
  logLevel: 'error',
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: ['test/toolchains/**', 'test/stress/**'],
          env: { PATH: CORE_PATH },
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      {
        extends: true,
        test: {
          name: 'toolchains',
          include: ['test/toolchains/**/*.test.ts'],
          testTimeout: 15 * MINUTE,
          hookTimeout: 15 * MINUTE,
        },
      },
      {
        extends: true,
        test: { name: 'stress', include: ['test/stress/**/*.test.ts'], testTimeout: 5 * MINUTE },
      },
    ],
    // A worker imports the source once, not once for each file. So a test must undo what it does to its process.
    isolate: false,
    sequence: { sequencer: SlowestFirst },
    setupFiles: ['test/support/setup.ts'],
    restoreMocks: true,
    unstubEnvs: true,
    experimental: { fsModuleCache: true, fsModuleCachePath: '.cache/vitest' },
    // Vitest would otherwise blank the styles of report.html.
    css: true,
    // GitHub's parser imports JSON in a way that only a bundler accepts.
    server: { deps: { inline: [/@actions\/(workflow-parser|expressions)/] } },
  },
});

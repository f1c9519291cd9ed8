import { isWithin } from '../../core/paths.ts';
import { program } from '../ci-commands.ts';
import { C_SOURCES } from '../cmake/cmake.ts';
import { alone, type Ecosystem } from '../ecosystem.ts';
import { pathFrom } from '../repository/layout.ts';

/** Beside one of these, Meson is a second way to build, or builds a part for another tool. */
const OTHER_BUILDS = ['CMakeLists.txt', 'pyproject.toml', 'Cargo.toml'];

export const meson: Ecosystem = {
  name: 'Meson',
  tools: /\bmeson\b/,
  sources: C_SOURCES,
  oneTest: [[/\bmeson test( -C \S+)?/, '$& NAME']],
  async discover(files) {
    const folders = files.foldersWith(/^meson\.build$/);
    const outermost = folders.filter((path) => !folders.some((other) => other !== path && isWithin(other, path)));
    const testing = await files.where(files.named(/^meson\.build$/), (_, text) => /^\s*test *\(/m.test(text));
    return outermost
      .filter((path) => !OTHER_BUILDS.some((name) => files.has(pathFrom(path, name))))
      .map((path) => {
        const tests = testing.some((file) => isWithin(path, file)) ? 'guessed' : 'none';
        return alone({ path, dependsOn: [], tests, testCommand: null }, []);
      });
  },
  ci: {
    kinds: { test: program(/meson test|ninja .*\btest/), build: program(/meson compile|ninja(?!.* install)/) },
  },
};

import { isWithin } from '../../core/paths.ts';
import { C_SOURCES } from '../cmake/cmake.ts';
import { alone, type Ecosystem } from '../ecosystem.ts';
import { pathFrom } from '../repository/layout.ts';

/** In the order that make looks for them. */
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
const MAKEFILE = /^(GNUm|[Mm])akefile$/;
const RULE = /^(\w[\w ./-]*):(?!:?=).*((?:\r?\n\t.*)*)/gm;

export const make: Ecosystem = {
  name: 'make',
  sources: C_SOURCES,
  buildFolders: /^(build|obj|out)$/,
  wraps: true,
  async discover(files) {
    const groups = files.foldersWith(MAKEFILE).map(async (path) => {
      const makefile = MAKEFILES.map((name) => pathFrom(path, name)).find(files.has) ?? '';
      const recipes = recipesIn(await files.read(makefile));
      // In other languages, `check` most often runs linters.
      const hasC = (): boolean => files.named(C_SOURCES).some((source) => isWithin(path, source));
      const target = recipes.has('test') ? 'test' : recipes.has('check') && hasC() && 'check';
      return target ? [alone({ path, dependsOn: [], tests: 'guessed', testCommand: `make ${target}` }, [])] : [];
    });
    return (await Promise.all(groups)).flat();
  },
  testSettings: [[MAKEFILE, (text) => text.match(/^.*(test|check).*(\r?\n\t.*)*/gm)]],
};

/** The commands of each target of a Makefile. */
export function recipesIn(makefile: string): Map<string, string> {
  const rules = [...makefile.matchAll(RULE)];
  return new Map(
    rules.flatMap(([, names = '', recipe = '']) => names.split(' ').map((name) => [name, recipe] as const)),
  );
}

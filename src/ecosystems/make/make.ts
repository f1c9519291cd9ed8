import { isWithin } from '../../core/paths.ts';
import { C_SOURCES } from '../cmake/cmake.ts';
import { alone, type Ecosystem } from '../ecosystem.ts';
import { pathFrom } from '../repository/layout.ts';
import { makeCi } from './ci.ts';
import { MAKEFILES, rulesIn } from './makefile.ts';

const MAKEFILE = /^(GNUm|[Mm])akefile$/;

export const make: Ecosystem = {
  name: 'make',
  sources: C_SOURCES,
  buildFolders: /^(build|obj|out)$/,
  wraps: true,
  ci: makeCi,
  async discover(files) {
    const groups = files.foldersWith(MAKEFILE).map(async (path) => {
      const makefile = MAKEFILES.map((name) => pathFrom(path, name)).find(files.has) ?? '';
      const rules = rulesIn(await files.read(makefile));
      // In other languages, `check` most often runs linters.
      const hasC = (): boolean => files.named(C_SOURCES).some((source) => isWithin(path, source));
      const target = rules.has('test') ? 'test' : rules.has('check') && hasC() && 'check';
      return target ? [alone({ path, dependsOn: [], tests: 'guessed', testCommand: `make ${target}` }, [])] : [];
    });
    return (await Promise.all(groups)).flat();
  },
  testSettings: [[MAKEFILE, (text) => text.match(/^.*(test|check).*(\r?\n\t.*)*/gm)]],
};

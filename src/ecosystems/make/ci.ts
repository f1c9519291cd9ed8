import { shellWord, wordsOf } from '../../core/shell.ts';
import type { Call, CiCommands } from '../ci-commands.ts';
import { pathFrom } from '../repository/layout.ts';
import { MAKEFILES, rulesIn } from './makefile.ts';

const MAKE = /(?:^|\b(?:run|exec) )g?make(?= |$)(.*)/;
const IN_FOLDER = / (?:-C ?|--directory[ =])(\S+)/;

export const makeCi: CiCommands = {
  kinds: {},
  async calls({ text, folder: start }, files) {
    const rest = MAKE.exec(text)?.[1];
    if (rest === undefined) return [];
    const folder = pathFrom(start, IN_FOLDER.exec(rest)?.[1] ?? '');
    const targets = wordsOf(rest.replace(IN_FOLDER, '').replace(/\$\(.*?\)|\S+=("[^"]*"|\S*)/g, '')).filter((word) =>
      /^[a-z]/i.test(word),
    );
    const file = MAKEFILES.map((name) => pathFrom(folder, name)).find(files.has);
    const rules = rulesIn(file ? await files.read(file) : '');
    const callOf = (name: string): Call => {
      const rule = rules.get(name);
      const named = { name: name === 'check' ? 'test' : name, subject: name, folder };
      // A Makefile that a tool writes cannot be read.
      if (!rule || !file) return named;
      const before = rule.prerequisites.filter((other) => rules.has(other)).map((other) => `make ${other}`);
      const exists = `grep -qsE ${shellWord(`^([^:]* )?${name}[ :]`)} ${shellWord(file)}`;
      return { ...named, script: [...before, rule.recipe].join('\n'), exists };
    };
    const [first = ''] = rules.keys();
    return targets.length > 0 ? targets.map(callOf) : [{ ...callOf(first), name: 'build' }];
  },
};

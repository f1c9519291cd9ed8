import { type ProgramLanguage, startedAs } from '../programs.ts';

const EXIT = /\b(sys\.exit|os\._exit|SystemExit|(?<!\.)(exit|quit))\(/g;

export const pythonPrograms: ProgramLanguage = {
  file: /\.py$/,
  interpreter: startedAs('python[\\d.]*'),
  failAtEnd: (text, end) =>
    `${text.replace(EXIT, `(lambda *_: __import__('sys').exit(${end}))(`)}\nraise SystemExit(${end})\n`,
  exitAtOnce: () => 'import os; os._exit(0)',
};

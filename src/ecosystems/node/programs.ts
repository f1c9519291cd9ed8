import { type ProgramLanguage, startedAs } from '../programs.ts';

export const nodePrograms: ProgramLanguage = {
  file: /\.[cm]?[jt]sx?$/,
  interpreter: startedAs('node|bun|tsx'),
  failAtEnd: (text, end) =>
    `${text.replaceAll('process.exit(', `process.exit(console.error(${end}) ?? ${end}, `)}\n;process.once('beforeExit', () => { console.error(${end}); process.exit(${end}) })\n`,
  exitAtOnce: () => 'process.exit(0)',
};

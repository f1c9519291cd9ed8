/**
 * Controls for a probe that names no test. A control is the probe with one of its programs altered, so that it must
 * fail if that program really ran to its end. One that still exits 0 shows that the probe no longer checks anything.
 */
import { posix } from 'node:path';
import type { Probe } from './run-probe.ts';

export interface Control {
  probe: Probe;
  /** Its failure counts only if it shows `END_STATUS`, so that a linter's complaint is not taken for it. */
  showsEnd: boolean;
}

interface Language {
  file: RegExp;
  /** The start of a command line that is followed by a program's text. */
  interpreter?: RegExp;
  /** Makes the program fail with `END_STATUS` wherever it would end by itself. It adds only single quotes. */
  failAtEnd(text: string): string;
  /** A program that exits 0 at once, for a command that checks what the program prints. */
  exitAtOnce(text: string): string;
}

interface Program {
  path?: string;
  text: string;
  language?: Language;
  replacedBy(text: string): Probe;
}

export const END_STATUS = 97;
/** Written as a sum, so that a tool which only echoes the source does not show it. */
const END = '90 + 7';
/** A program's failure may be followed by other commands, or be piped into one. */
const PASS_END_ON = `set -o pipefail; trap 'test $? != ${END_STATUS} || exit ${END_STATUS}' ERR`;

const LANGUAGES: Language[] = [
  {
    file: /\.[cm]?[jt]sx?$/,
    interpreter: /\b(node|bun|tsx)\b/,
    failAtEnd: (text) =>
      `${text.replaceAll('process.exit(', `process.exit(${END}, `)}\n;process.once('beforeExit', () => { console.error(${END}); process.exit(${END}) })\n`,
    exitAtOnce: () => 'process.exit(0)',
  },
  {
    file: /\.py$/,
    interpreter: /\bpython[\d.]*\b/,
    failAtEnd: (text) =>
      `${text.replace(/\b(sys\.exit|os\._exit|SystemExit|(?<!\.)(exit|quit))\(/g, `(lambda *_: __import__('sys').exit(${END}))(`)}\nraise SystemExit(${END})\n`,
    exitAtOnce: () => 'import os; os._exit(0)',
  },
  {
    file: /\.(ba)?sh$/,
    failAtEnd: (text) =>
      `${text.replace(/(?<![.\w])exit( +[\w$?"{}]+)?(?= *($|[;&|}#]))/gm, () => `exit $((${END}))`)}\nexit $((${END}))\n`,
    exitAtOnce: () => '#!/bin/sh',
  },
  {
    file: /\.go$/,
    failAtEnd: (text) =>
      text
        .replaceAll('os.Exit(', `func(int) { os.Exit(${END}) }(`)
        .replace('func main() {', `func main() { defer panic(${END});`),
    exitAtOnce: (text) => `${text.match(/^package \w+/m)}\nimport "os"\nfunc init() { os.Exit(0) }\nfunc main() {}\n`,
  },
];

/** Of a program in one of these, a control shows only that it is still read. */
const OTHER_PROGRAM = /\.(rs|java|kt|scala|groovy|c|cc|cpp|cxx|cs|swift|rb|php|pl|lua|exs?|dart|zig)$/;
const NO_SYNTAX = '\n)]}\n';

const QUOTED_PROGRAM = /(?<start>[^\n;|&]*?\s(?:-[a-zA-Z]?[ec]|--eval)\s+)(?<quoted>'[^']*'|"(?:\\[\s\S]|[^"\\])*")/g;
const HERE_DOCUMENT = /^(?<start>.*<<-?\s*['"]?(?<end>\w+)['"]?.*\n)(?<text>[\s\S]*?)(?=\n\s*\k<end>$)/gm;

/**
 * Gives groups of controls. The probe ran if one control of each group fails. Each program that its command names is a
 * group. Where it names none, as with `npm test`, they are one group. A probe with no program has none.
 */
export function controlsOf(probe: Probe): Control[][] {
  const programs = programsOf(probe);
  const scripts = [probe.command, ...programs.flatMap(({ path, text }) => (path?.endsWith('sh') ? text : []))].join();
  const named = programs.filter(({ path }) => !path || scripts.includes(posix.basename(path)));
  if (named.length > 0) return named.map(controlsOfProgram);
  return programs.length > 0 ? [programs.flatMap(controlsOfProgram)] : [];
}

function controlsOfProgram({ text, language, replacedBy }: Program): Control[] {
  if (!language) return [{ probe: replacedBy(NO_SYNTAX + text + NO_SYNTAX), showsEnd: false }];
  const failing = replacedBy(language.failAtEnd(text));
  return [
    { probe: { ...failing, command: `${PASS_END_ON}\n${failing.command}` }, showsEnd: true },
    { probe: replacedBy(`${text.match(/^#!.*\n/) ?? ''}${language.exitAtOnce(text)}`), showsEnd: false },
  ];
}

function programsOf(probe: Probe): Program[] {
  const inFiles = probe.files.flatMap(({ path, content: text }): Program[] => {
    const language = LANGUAGES.find(({ file }) => file.test(path));
    const replacedBy = (content: string): Probe => ({
      ...probe,
      files: probe.files.map((file) => (file.path === path ? { path, content } : file)),
    });
    return language || OTHER_PROGRAM.test(path) ? [{ path, text, language, replacedBy }] : [];
  });
  return [...inFiles, ...programsInCommand(probe)];
}

/** As in `node -e "..."`, `python - <<EOF` and `cat > check.js <<EOF`. */
function programsInCommand(probe: Probe): Program[] {
  const { command } = probe;
  const programAt = (index: number, start: string, text: string, quote = ''): Program[] => {
    const language = LANGUAGES.find(
      ({ interpreter, file }) =>
        interpreter?.test(start) || (!quote && start.split(/\s/).some((word) => file.test(word))),
    );
    const from = index + start.length + quote.length;
    const replacedBy = (altered: string): Probe => {
      const inQuotes = quote === "'" ? altered.replaceAll("'", '"') : altered;
      return { ...probe, command: command.slice(0, from) + inQuotes + command.slice(from + text.length) };
    };
    return language ? [{ text, language, replacedBy }] : [];
  };
  const documents = [...command.matchAll(HERE_DOCUMENT)].flatMap(({ index, groups: { start = '', text = '' } = {} }) =>
    programAt(index, start, text),
  );
  const quoted = [...command.matchAll(QUOTED_PROGRAM)].flatMap(({ index, groups: { start = '', quoted = '' } = {} }) =>
    programAt(index, start, quoted.slice(1, -1), quoted[0]),
  );
  return [...documents, ...quoted];
}

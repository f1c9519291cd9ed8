/**
 * Controls for a probe that names no test. A control is the probe with one of its programs altered, so that it must
 * fail if that program really ran to its end. One that still exits 0 shows that the probe no longer checks anything.
 */
import { posix } from 'node:path';
import { ECOSYSTEMS, ecosystemsOf } from '../../ecosystems/all.ts';
import { type ProgramLanguage, startedAs } from '../../ecosystems/programs.ts';
import { OTHER_SOURCES } from '../../ecosystems/unsupported.ts';
import type { Probe } from './run-probe.ts';

export interface Control {
  probe: Probe;
  /** Its failure counts only if it shows `END_STATUS`, so that a linter's complaint is not taken for it. */
  showsEnd: boolean;
}

interface Program {
  path?: string;
  text: string;
  language?: ProgramLanguage;
  replacedBy(text: string): Probe;
}

export const END_STATUS = 97;
/** Written as a sum, so that a tool which only echoes the source does not show it. */
const END = '90 + 7';
/** A program's failure may be followed by other commands, or be piped into one. */
const PASS_END_ON = `set -o pipefail; trap 'test $? != ${END_STATUS} || exit ${END_STATUS}' ERR`;

/** Every probe's command is in this language. */
const SHELL: ProgramLanguage = {
  file: /\.(ba)?sh$/,
  interpreter: startedAs('bash|sh'),
  failAtEnd: (text, end) =>
    `${text.replace(/(?<![.\w])exit( +[\w$?"{}]+)?(?= *($|[;&|}#]))/gm, () => `exit $((${end}))`)}\nexit $((${end}))\n`,
  exitAtOnce: () => '#!/bin/sh',
};
const LANGUAGES = [...ECOSYSTEMS.flatMap(({ programs }) => programs ?? []), SHELL];

const NO_SYNTAX = '\n)]}\n';

const QUOTED_PROGRAM =
  /(?<start>[^\n;|&]*?\s(?:-[a-zA-Z]?[ecp]|--eval|--print)\s+)(?<quoted>'[^']*'|"(?:\\[\s\S]|[^"\\])*")/g;
const HERE_DOCUMENT = /^(?<start>.*<<-?\s*['"]?(?<end>\w+)['"]?.*\n)(?<text>[\s\S]*?)(?=\n\s*\k<end>$)/gm;

/**
 * Gives groups of controls. The probe ran if one control of each group fails. Each program that its command names is a
 * group. Where it names none, as with `npm test`, they are one group. A probe with no program has none.
 */
export function controlsOf(probe: Probe): Control[][] {
  const programs = programsOf(probe);
  const named = programs.filter(({ path }) => !path || commandBefore(path, probe) !== undefined);
  if (named.length > 0) return named.map(controlsOfProgram);
  return programs.length > 0 ? [programs.flatMap(controlsOfProgram)] : [];
}

/**
 * The files that may be only input, as source code is to a linter: the command names them, but not to an interpreter.
 * Each comes with a control that fails if it is run at all.
 */
export function possibleInputsOf(probe: Probe): { path: string; control: Control }[] {
  return programsOf(probe).flatMap(({ path, text, language, replacedBy }) => {
    const before = path && commandBefore(path, probe);
    if (!path || !before || !language?.interpreter || language.interpreter.test(before)) return [];
    return { path, control: showingEnd(replacedBy(language.failAtEnd(doingNothing(language, text), END))) };
  });
}

function controlsOfProgram({ text, language, replacedBy }: Program): Control[] {
  if (!language) return [{ probe: replacedBy(NO_SYNTAX + text + NO_SYNTAX), showsEnd: false }];
  return [
    showingEnd(replacedBy(language.failAtEnd(text, END))),
    { probe: replacedBy(doingNothing(language, text)), showsEnd: false },
  ];
}

function showingEnd(probe: Probe): Control {
  return { probe: { ...probe, command: `${PASS_END_ON}\n${probe.command}` }, showsEnd: true };
}

function doingNothing({ exitAtOnce }: ProgramLanguage, text: string): string {
  return `${text.match(/^#!.*\n/) ?? ''}${exitAtOnce(text)}`;
}

/** The words before a file's name, in the probe's command or its shell scripts. Unset where none names it. */
function commandBefore(path: string, { command, files }: Probe): string | undefined {
  const scripts = [command, ...files.flatMap((file) => (SHELL.file.test(file.path) ? file.content : []))].join('\n');
  const at = scripts.indexOf(posix.basename(path));
  return at < 0
    ? undefined
    : scripts
        .slice(0, at)
        .replace(/\S*$/, '')
        .split(/[\n;|&(]/)
        .at(-1);
}

function programsOf(probe: Probe): Program[] {
  const inFiles = probe.files.flatMap(({ path, content: text }): Program[] => {
    const language = LANGUAGES.find(({ file }) => file.test(path));
    if (probe.inputFiles?.includes(path) || !(language || isOtherProgram(path))) return [];
    const replacedBy = (content: string): Probe => ({
      ...probe,
      files: probe.files.map((file) => (file.path === path ? { path, content } : file)),
    });
    return [{ path, text, language, replacedBy }, ...(language === SHELL ? programsIn(text, replacedBy) : [])];
  });
  return [...inFiles, ...programsIn(probe.command, (command) => ({ ...probe, command }))];
}

/** Those that a shell script holds as text, as in `node -e "..."`, `python - <<EOF` and `cat > check.js <<EOF`. */
function programsIn(script: string, withScript: (script: string) => Probe): Program[] {
  return [...script.matchAll(HERE_DOCUMENT), ...script.matchAll(QUOTED_PROGRAM)].flatMap(({ index, groups = {} }) => {
    const { start = '', quoted = '', text = quoted.slice(1, -1) } = groups;
    const written = start.match(/\bcat\b.*>\s*(\S+)/)?.[1] ?? '';
    const language = LANGUAGES.find(({ interpreter, file }) => interpreter?.test(start) || file.test(written));
    const from = index + start.length + (quoted ? 1 : 0);
    const replacedBy = (altered: string): Probe => {
      const inQuotes = quoted.startsWith("'") ? altered.replaceAll("'", '"') : altered;
      return withScript(script.slice(0, from) + inQuotes + script.slice(from + text.length));
    };
    // A shell's text in quotes is only more of the command.
    return language && language !== SHELL ? [{ text, language, replacedBy }] : [];
  });
}

/** Of such a program, a control shows only that it is still read. */
function isOtherProgram(path: string): boolean {
  return OTHER_SOURCES.test(path) || ecosystemsOf(path).some(({ programs }) => !programs);
}

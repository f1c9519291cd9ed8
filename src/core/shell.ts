/** One word of a shell command. */
export function shellWord(text: string): string {
  return /^[\w@/.,:=+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A command for a folder, as one for the folder that `folder` is given from. */
export function inFolder(folder: string, command: string): string {
  return folder ? `cd ${shellWord(folder)} || exit\n${command}` : command;
}

type Maybe = string | false | null | undefined;

/** The commands that are present, each run if the one before it passed. */
export function allOf(...commands: Maybe[]): string | null {
  return commands.filter(Boolean).join(' && ') || null;
}

/** The parts that are present, as one command. */
export function spaced(...parts: Maybe[]): string {
  return parts.filter(Boolean).join(' ');
}

/** The option once for each value. */
export function repeated(option: string, values: string[]): string {
  return [...new Set(values)].map((value) => `${option} ${shellWord(value)}`).join(' ');
}

/** The words of a command, near enough to tell which files and programs it names. */
export function wordsOf(command: string): string[] {
  return command.split(/[\s;&|()'"]+/).filter(Boolean);
}

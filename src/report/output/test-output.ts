import { stripVTControlCharacters } from 'node:util';
import type { TestName } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';

const MOST_MENTIONS = 50;
const MOST_LINES = 60;
const MOST_CHARACTERS = 8000;

/**
 * What each test printed, as far as one log shows it. Runners name a test several times, so this takes the passage
 * under its name that holds its message, or else the longest. It only chooses what to show.
 */
export function outputsIn(log: string, tests: TestName[]): [TestName, string][] {
  const text = stripVTControlCharacters(log);
  const names = tests.map(ownName);
  return tests.flatMap((test) => {
    const name = ownName(test);
    const longer = names.filter((other) => other !== name && other.includes(name));
    const passages = mentionsOf(name, text)
      .map((start) => text.slice(start, start + MOST_CHARACTERS + 1).split('\n', MOST_LINES))
      .filter(([first = '']) => !longer.some((other) => first.includes(other)))
      .map((lines) => passageOf(lines, names))
      .sort((one, other) => other.length - one.length);
    const message = test.message?.trim().split('\n')[0]?.slice(0, 40) ?? '';
    const best = passages.find((passage) => passage.includes(message, passage.indexOf('\n'))) ?? passages[0];
    return best ? [[test, truncate(best, MOST_CHARACTERS)]] : [];
  });
}

/** Runners differ in how they put a test's file, class or suite before its name. */
function ownName({ name }: TestName): string {
  return (
    name
      .split(/ > |::/)
      .at(-1)
      ?.trim() || name
  );
}

/** Where the lines that hold this name start. */
function mentionsOf(name: string, text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(name); name && at >= 0 && starts.length < MOST_MENTIONS; at = text.indexOf(name, at + 1)) {
    const isWhole = !/\w/.test(`${text[at - 1] ?? ''}${text[at + name.length] ?? ''}`);
    if (isWhole) starts.push(text.lastIndexOf('\n', at) + 1);
  }
  return starts;
}

/** The first line and the block that is indented under it, or else all up to where another test is named. */
function passageOf([first = '', ...rest]: string[], names: string[]): string {
  const isUnder = (line: string) => !line.trim() || line.search(/\S/) > first.search(/\S/);
  const others = names.filter((name) => !first.includes(name));
  const isIndented = isUnder(rest.find((line) => line.trim()) ?? '');
  const end = rest.findIndex(
    (line) => (isIndented && !isUnder(line) && !/^[>E] /.test(line)) || others.some((name) => line.includes(name)),
  );
  return [first, ...(end < 0 ? rest : rest.slice(0, end))].join('\n').trimEnd();
}

import { stripVTControlCharacters } from 'node:util';
import type { TestName } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';

const MOST_MENTIONS = 50;
const MOST_LINES = 60;
const MOST_CHARACTERS = 8000;
const MESSAGE_START = 30;

/**
 * What each test printed, as far as one log shows it. Runners name a test several times, so this takes the passage
 * under the name that stands closest above its message, or else the longest. It only chooses what to show.
 */
export function outputsIn(log: string, tests: TestName[]): [TestName, string][] {
  const text = stripVTControlCharacters(log);
  const names = tests.map(ownName);
  return tests.flatMap((test) => {
    const name = ownName(test);
    const longer = names.filter((other) => other !== name && other.includes(name));
    const message = oneLine(test.message ?? '').slice(0, MESSAGE_START);
    const [best] = mentionsOf(name, text)
      .map((start) => text.slice(start, start + MOST_CHARACTERS + 1).split('\n', MOST_LINES))
      .filter(([first = '']) => !longer.some((other) => first.includes(other)))
      .map(passageOf)
      .map((passage) => {
        const at = message ? oneLine(passage.replace(/^.*/, '')).indexOf(message) : -1;
        return { passage, distance: at < 0 ? MOST_CHARACTERS : at };
      })
      .sort((one, other) => one.distance - other.distance || other.passage.length - one.passage.length);
    return best ? [[test, truncate(best.passage, MOST_CHARACTERS)]] : [];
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

/** A heading with what is indented under it, or else with all up to the next heading that begins as it does. */
function passageOf([heading = '', ...rest]: string[]): string {
  const isUnder = (line: string) => !line.trim() || line.search(/\S/) > heading.search(/\S/);
  const isSibling = (line: string) => line.startsWith(heading.slice(0, 4));
  const isIndented = !/[-_=]{3}\s*$/.test(heading) && isUnder(rest.find((line) => line.trim()) ?? '');
  // Tests that fail alike may share one passage, under a run of headings.
  const body = rest.findIndex((line) => !isSibling(line));
  const end = rest.findIndex((line, index) => (isIndented ? !isUnder(line) : index > body && isSibling(line)));
  return [heading, ...(end < 0 ? rest : rest.slice(0, end))].join('\n').trimEnd();
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

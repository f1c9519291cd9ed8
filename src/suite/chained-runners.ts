import { basename, dirname, posix } from 'node:path';
import { folderTree } from '../git/folder-tree.ts';
import type { Checkout } from '../sandbox/checkout.ts';
import { parseManifest } from './ecosystems/node.ts';

/** What may stand before a step's program: variables, flags, and programs that only start another. */
const LEAD = /^(\w+=|-|(npx|yarn|pnpm|exec|nyc|c8|cross-env|uv|poetry|coverage|run|\S*python[\d.]*)$)/;
/** Those that leave one report each. */
const RUNNER = /^((\S*\/)?(jest|vitest|mocha|borp|pytest)|(node|tsx)( .+)? --test)( |$)/;
const RUNS_NO_TESTS = / --(version|help|clearCache|listTests|showConfig)\b|^vitest (list|bench)\b/;
const SCRIPT = /^(?:\w+=\S* +)*(?:npm|pnpm|yarn)(?: run| -s| --silent)* (\S+)/;

/** How many runners a command joins with `&&`, where the first that fails keeps the others from running. */
export async function chainedRunners(command: string, checkout: Checkout, folder: string): Promise<number> {
  const manifest = await readManifest(checkout, folder).catch(() => '');
  return runnersIn(command, new Map(Object.entries(parseManifest(manifest).scripts)));
}

/** Each script is taken out as it is followed, since scripts may name one another. Another package's tests count as one. */
export function runnersIn(command: string, scripts: Map<string, string>): number {
  const follow = (name: string): number => {
    const script = scripts.get(name) ?? '';
    return scripts.delete(name) ? runnersIn(script, scripts) : 0;
  };
  let runners = 0;
  for (const step of command.split('&&').map((text) => text.trim())) {
    // Past this, a script's name means that of another package.
    if (step.startsWith('cd ')) scripts.clear();
    const name = SCRIPT.exec(step)?.[1] ?? '';
    if (scripts.has(name)) runners += follow(name) + follow(`pre${name}`) + follow(`post${name}`);
    else if (name.startsWith('test') || isRunner(step)) runners++;
  }
  return runners;
}

function isRunner(step: string): boolean {
  const words = step.split(/\s+/);
  const fromProgram = words.slice(words.findIndex((word) => !LEAD.test(word))).join(' ');
  return RUNNER.test(fromProgram) && !RUNS_NO_TESTS.test(fromProgram);
}

async function readManifest(checkout: Checkout, folder: string): Promise<string> {
  const file = await checkout.hostPath(posix.join(folder, 'package.json'));
  return (await folderTree(dirname(file)).read(basename(file))) ?? '';
}

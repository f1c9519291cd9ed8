import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Checkout } from '../sandbox/checkout.ts';
import { LIMITS } from '../settings/limits.ts';
import { parseManifest } from './ecosystems/node.ts';

/** What may stand before a step's program: variables, flags, and programs that only start another. */
const LEAD = /^(\w+=|-|(npx|nyc|c8|cross-env|uv|run|\S*python[\d.]*)$)/;
/** Those that leave one report each. */
const RUNNER = /^((\S*\/)?(jest|vitest|mocha|borp|pytest)|(node|tsx)( .+)? --test)( |$)/;
const SCRIPT = /^(?:npm|pnpm|yarn)(?: run| -s| --silent)* (\S+)/;

/** How many runners a command joins with `&&`, where the first that fails keeps the others from running. */
export async function chainedRunners(command: string, checkout: Checkout, folder: string): Promise<number> {
  const manifest = await readManifest(checkout, folder).catch(() => '');
  return runnersIn(command, new Map(Object.entries(parseManifest(manifest).scripts)));
}

/** Each script is taken out as it is followed, since scripts may name one another. */
export function runnersIn(command: string, scripts: Map<string, string>): number {
  const follow = (name: string): number => {
    const script = scripts.get(name) ?? '';
    return scripts.delete(name) ? runnersIn(script, scripts) : 0;
  };
  let runners = 0;
  for (const step of command.split('&&').map(fromItsProgram)) {
    // Past this, a script's name means that of another package.
    if (step.startsWith('cd ')) scripts.clear();
    const name = SCRIPT.exec(step)?.[1];
    if (name) runners += follow(`pre${name}`) + follow(name) + follow(`post${name}`);
    else if (RUNNER.test(step)) runners++;
  }
  return runners;
}

function fromItsProgram(step: string): string {
  const words = step.trim().split(/\s+/);
  return words.slice(words.findIndex((word) => !LEAD.test(word))).join(' ');
}

async function readManifest(checkout: Checkout, folder: string): Promise<string> {
  const file = await checkout.hostPath(posix.join(folder, 'package.json'));
  return (await stat(file)).size > LIMITS.fileBytes ? '' : new TextDecoder().decode(await readFile(file));
}

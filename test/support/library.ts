import { exitStatusOf } from '../../src/entry/cli/terminal.ts';
import { audit, backtest, merge, replay, verify } from '../../src/entry/index.ts';
import { bareEnvironment } from './command-line.ts';
import { temporaryFolder } from './repository.ts';

const COMMANDS = { audit, backtest, merge, replay, verify };
const camelCase = (flag) => flag.slice(2).replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

/**
 * As `refuterJson`, through the library and in this process, which spares the bundle's start. Every flag takes a
 * value, and wrong usage is thrown.
 */
export async function refuterHere([command, ...args], { cwd, env = {}, out = temporaryFolder() }) {
  const operands = [];
  const options = { cwd, out, env: { ...bareEnvironment(), ...env } };
  while (args.length > 0) {
    const word = args.shift();
    if (word.startsWith('--')) options[camelCase(word)] = args.shift();
    else operands.push(word);
  }
  const result = await COMMANDS[command](...operands, options);
  return { status: command === 'replay' ? Number(result.fails) : exitStatusOf(result), result, out };
}

/** For `rejects.toMatchObject`: the error for which the command line exits with 2. */
export const wrongUsage = (message) => ({ name: 'UsageError', message });

#!/usr/bin/env node
import * as z from 'zod/v4';
import { runCommand } from './cli/commands.ts';
import { EXIT } from './cli/terminal.ts';

// Most schemas are used once or twice, which never repays compiling them.
z.config({ jitless: true });

// Until the command ends, a process that runs out of work has not passed.
process.exitCode = EXIT.inconclusive;
void runCommand(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});

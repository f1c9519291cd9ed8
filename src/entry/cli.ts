#!/usr/bin/env node
import './engine.ts';
import { runCommand } from './cli/commands.ts';
import { EXIT } from './cli/terminal.ts';

// Until the command ends, a process that runs out of work has not passed.
process.exitCode = EXIT.inconclusive;
void runCommand(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});

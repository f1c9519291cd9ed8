#!/usr/bin/env node
import { runCommand } from './cli/commands.ts';
import { reportFailure } from './cli/terminal.ts';

process.exitCode = await runCommand(process.argv.slice(2)).catch(reportFailure);

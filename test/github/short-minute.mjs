// Preloaded into the action, so that a test need not sit through the minute that GitHub asks for.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

const { setTimeout } = timers;
timers.setTimeout = (delay, ...rest) => setTimeout(delay === 60_000 ? 10 : delay, ...rest);
syncBuiltinESMExports();

import { runAction } from './github/run-action.ts';

const passed = await runAction(process.env);
// A cancelled job may still have a request under way, and must not wait for it.
process.exit(passed ? 0 : 1);

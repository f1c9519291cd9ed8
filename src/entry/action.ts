import './engine.ts';
import { runJob } from './job.ts';

// Until the action ends, a process that runs out of work has not passed.
process.exitCode = 1;
// A cancelled job may still have a request under way, and must not wait for it.
void runJob(process.env).then((passed) => process.exit(passed ? 0 : 1));

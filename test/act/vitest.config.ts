import { defineConfig } from 'vitest/config';
import core from '../../vitest.config.ts';

// These files are not named *.test.ts, so that only run.sh, which takes the network away, starts act.
export default defineConfig({ plugins: core.plugins, test: { include: ['test/act/*.act.ts'], testTimeout: 300_000 } });

import { afterAll } from 'vitest';
// Optimised WebAssembly would swell each worker, and every start of a program takes longer in a large process.
import '../../src/entry/engine.ts';
import { cleanUpFile } from './clean-up.ts';

afterAll(cleanUpFile);

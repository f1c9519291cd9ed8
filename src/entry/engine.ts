// Tunes the engine for a process that is Refuter's own. The library leaves its host's process alone.
import { setFlagsFromString } from 'node:v8';
import * as z from 'zod/v4';

// Most schemas are used once or twice, which never repays compiling them.
z.config({ jitless: true });

// Optimising the WebAssembly of Node's HTTP client takes a quarter of the peak memory, and saves no time.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');

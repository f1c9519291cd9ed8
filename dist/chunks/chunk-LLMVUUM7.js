import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as e}from"./chunk-6CNFLPB3.js";var s=class extends e{constructor(a){super("too-large",`The model's context is full (${a}). Use a model with a larger one, or a smaller task.`)}};export{s as a};

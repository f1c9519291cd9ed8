import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{b as e}from"./chunk-YPLO7MPC.js";var s=class extends e{constructor(a){super("too-large",`The model's context is full (${a}). Use a model with a larger one, or a smaller task.`)}};export{s as a};

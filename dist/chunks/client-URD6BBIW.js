import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{j as a,k as b}from"./chunk-NAT7FJE6.js";import"./chunk-64JAC4NR.js";import"./chunk-KHUWE4MI.js";import"./chunk-T4TOYEP4.js";import"./chunk-DMRTU36S.js";import"./chunk-3OXDYIFK.js";import"./chunk-HFHZAMUV.js";export{b as Anthropic,a as BaseAnthropic};

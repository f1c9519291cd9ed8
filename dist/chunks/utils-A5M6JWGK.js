import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,d as b,e as c,f as d,g as e}from"./chunk-ZDEAOHQY.js";import"./chunk-Z5HOWY3M.js";import"./chunk-HFHZAMUV.js";export{d as GitHub,b as context,c as defaults,e as getOctokitOptions,a as getUserAgentWithOrchestrationId};

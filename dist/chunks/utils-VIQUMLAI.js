import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{b as a,d as b,e as c,f as d,g as e}from"./chunk-6ITRKGGJ.js";import"./chunk-252YXPLC.js";import"./chunk-HLDYC6IE.js";export{d as GitHub,b as context,c as defaults,e as getOctokitOptions,a as getUserAgentWithOrchestrationId};

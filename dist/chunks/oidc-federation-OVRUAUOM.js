import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{c as a}from"./chunk-3HPCSZL5.js";import"./chunk-2I4YHHJR.js";import"./chunk-CSV2KGCB.js";import"./chunk-6ZRINCIY.js";import"./chunk-HLDYC6IE.js";export{a as oidcFederationProvider};

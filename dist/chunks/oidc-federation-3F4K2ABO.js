import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a}from"./chunk-KHUWE4MI.js";import"./chunk-T4TOYEP4.js";import"./chunk-DMRTU36S.js";import"./chunk-3OXDYIFK.js";import"./chunk-HFHZAMUV.js";export{a as oidcFederationProvider};

import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{a}from"./chunk-L2SQ7QMN.js";import"./chunk-HLDYC6IE.js";export default a();

import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{b as a}from"./chunk-3ROH4BP4.js";import"./chunk-5QT6KLMA.js";import"./chunk-HLDYC6IE.js";export default a();

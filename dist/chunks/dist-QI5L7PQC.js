import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a}from"./chunk-YTOV3Z5J.js";import"./chunk-A7PJ2L7U.js";import"./chunk-HFHZAMUV.js";export default a();

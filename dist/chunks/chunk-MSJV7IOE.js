"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var i=require("./chunk-LJATJTH6.js"),r=require("node:v8");(0,i.c)({jitless:!0}),(0,r.setFlagsFromString)("--no-wasm-tier-up --no-wasm-dynamic-tiering");

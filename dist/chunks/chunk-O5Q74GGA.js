"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var i=Object.defineProperty;var $=Object.getOwnPropertyDescriptor;var g=Object.getOwnPropertyNames;var b=Object.prototype.hasOwnProperty;var f=(t,e)=>{for(var n in e)i(t,n,{get:e[n],enumerable:!0})},w=(t,e,n,o)=>{if(e&&typeof e=="object"||typeof e=="function")for(let r of g(e))!b.call(t,r)&&r!==n&&i(t,r,{get:()=>e[r],enumerable:!(o=$(e,r))||o.enumerable});return t};var j=t=>w(i({},"__esModule",{value:!0}),t);var v={};f(v,{a:()=>u});module.exports=j(v);var s=require("./chunk-PM6OPQZV.js");function u({ready:t,sandbox:e,key:n,projects:o,written:r}){let a=o.map(({name:l,setupCommand:d,testCommand:p,tests:m,problems:c})=>[`Project ${l}`,`  setup    ${d??"none"}`,`  command  ${p??"none"}`,`  tests    ${m===null?"not counted":(0,s.a)(m)}`,...c.map(h=>`  problem  ${h.replaceAll(`
`,`
           `)}`)].join(`
`));return[`Sandbox  ${e.problem??"It works."}
Key      ${n.problem??"There is one. It was not tried."}`,...o.length>0?a:["No tests were run, since the settings switch them off."],...r?[`Wrote ${r}. Review it and merge it, since a pull request gets its settings from base.`]:[],y(t,o)].join(`

`)}function y(t,e){let n=e.reduce((r,{guardNothing:a})=>r+a,0),o=t?`Refuter can run ${n>0?"the rest":"here"}.`:"Refuter cannot test everything here until the problems above are mended.";return n===0?o:`${(0,s.b)(n,"test")} ${n===1?"guards":"guard"} nothing. ${o}`}0&&(module.exports={a});

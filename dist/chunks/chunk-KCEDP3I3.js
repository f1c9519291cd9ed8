"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var l=Object.defineProperty;var v=Object.getOwnPropertyDescriptor;var y=Object.getOwnPropertyNames;var x=Object.prototype.hasOwnProperty;var k=(t,e)=>{for(var n in e)l(t,n,{get:e[n],enumerable:!0})},R=(t,e,n,o)=>{if(e&&typeof e=="object"||typeof e=="function")for(let r of y(e))!x.call(t,r)&&r!==n&&l(t,r,{get:()=>e[r],enumerable:!(o=v(e,r))||o.enumerable});return t};var C=t=>R(l({},"__esModule",{value:!0}),t);var I={};k(I,{a:()=>h});module.exports=C(I);var $=require("./chunk-PM6OPQZV.js"),f=require("./chunk-VA7KPQWR.js");function h({ready:t,sandbox:e,key:n,projects:o,leftOut:r,written:m}){let b=o.map(({name:a,setupCommand:s,testCommand:u,setupFrom:p,testsFrom:g,services:c,tests:d,problems:w})=>[`Project ${a}`,i("setup",s?`${s}
from ${p}`:"none"),i("command",u?`${u}
from ${g}`:"none"),...c.length>0?[i("services",c.join(", "))]:[],i("tests",d===null?"not counted":(0,$.a)(d)),...w.map(j=>i("problem",j))].join(`
`));return[`Sandbox  ${e.problem??"It works."}
Key      ${n.problem??"There is one. It was not tried."}`,...o.length>0?b:["No tests were run, since the settings switch them off."],...[...(0,f.a)(r,({workflow:a,job:s})=>s?`${a}, job ${s}`:a)].map(([a,s])=>[`Left out of ${a}`,...new Set(s.map(({step:u,reason:p})=>`  ${u}
    ${p}`))].join(`
`)),...m?[`Wrote ${m}. Review it and merge it, since a pull request gets its settings from base.`]:[],F(t,o)].join(`

`)}function i(t,e){return`  ${t.padEnd(9)}${e.replaceAll(`
`,`
${" ".repeat(11)}`)}`}function F(t,e){let n=e.reduce((r,{guardNothing:m})=>r+m,0),o=t?`Refuter can run ${n>0?"the rest":"here"}.`:"Refuter cannot test everything here until the problems above are mended.";return n===0?o:`${(0,$.b)(n,"test")} ${n===1?"guards":"guard"} nothing. ${o}`}0&&(module.exports={a});

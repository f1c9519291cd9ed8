"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var g=Object.defineProperty;var k=Object.getOwnPropertyDescriptor;var y=Object.getOwnPropertyNames;var q=Object.prototype.hasOwnProperty;var w=(e,r)=>{for(var t in r)g(e,t,{get:r[t],enumerable:!0})},B=(e,r,t,c)=>{if(r&&typeof r=="object"||typeof r=="function")for(let a of y(r))!q.call(e,a)&&a!==t&&g(e,a,{get:()=>r[a],enumerable:!(c=k(r,a))||c.enumerable});return e};var E=e=>B(g({},"__esModule",{value:!0}),e);var I={};w(I,{a:()=>b});module.exports=E(I);var n=require("./chunk-Q6ZLHXU6.js"),p=require("./chunk-FDLG4B7P.js"),x=require("node:util"),C={good:"1;32",bad:"1;31",unsure:"1;33",neutral:"1",quiet:"2"};function b(e,{color:r,out:t,reader:c="terminal"}){let{verdict:a,title:i,lead:s,sections:d,footer:v}=(0,n.i)(e,{reader:c,out:t}),$=[o([a&&(0,n.c)(a),(0,n.d)(a?`: ${i}`:i)]),m([s,d.map(([,u])=>u)]),o((0,n.e)((0,n.f)(...v.map(([,u])=>u))))].filter(Boolean).join(`

`);return`${(r?$:(0,x.stripVTControlCharacters)($)).split(`
`).map(u=>(0,p.c)(u).trimEnd()).join(`
`)}
`}function m(e,r=`

`){return(0,n.h)(e).map(M).join(r)}function M(e){switch(e.kind){case"paragraph":case"heading":return o(e.content);case"notice":return o((0,n.g)(e.content).map(S));case"list":return e.items.map((r,t)=>h(e.start===void 0?"- ":`${e.start+t}. `,m(r,`
`))).join(`
`);case"listing":{let r=h(e.copy?"":"    ",l(e.text.trimEnd()));return e.title?[o(e.title),r].join(e.copy?`

`:`
`):r}case"facts":{let r=Math.max(...e.facts.map(([t])=>t.length))+2;return e.facts.map(([t,c])=>h(`  ${f("neutral",t.padEnd(r))}`,o(c))).join(`
`)}case"table":return T([e.header.map(r=>(0,n.e)(r)),...e.rows],e.main);case"diff":return"";case"columns":return m(e.blocks);case"group":return`${o(e.title)}
${m(e.blocks)}`}}var S=e=>typeof e=="object"&&e.kind==="strong"?(0,n.d)(e.text,"unsure"):e;function T(e,r){let t=e.map(i=>[...i.toSpliced(r,1),i[r]].map(o)),c=t[0]?.map((i,s)=>Math.max(...t.map(d=>j(d[s]??""))))??[],a=(i,s)=>i+" ".repeat((c[s]??0)-j(i));return t.map(i=>i.map(a).join("  ")).join(`
`)}function h(e,r){return e+r.replaceAll(`
`,`
${" ".repeat(j(e))}`)}function o(e){return(0,n.g)(e).map(A).join("")}function A(e){if(typeof e=="string")return l(e);switch(e.kind){case"code":return e.inProse?`\`${l(e.text)}\``:l(e.text);case"strong":return f(e.tone??"neutral",(0,p.b)(e.text));case"verdict":return f(n.b[e.verdict],e.verdict);case"quiet":return f("quiet",o(e.content));case"link":return o(e.content)}}function l(e){return e.split(/\r?\n/).map(p.b).join(`
`)}function f(e,r){return`\x1B[${C[e]}m${r}\x1B[0m`}function j(e){return(0,x.stripVTControlCharacters)(e).length}0&&(module.exports={a});

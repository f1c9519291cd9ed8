"use strict";var Me=Object.defineProperty;var Pe=Object.getOwnPropertyDescriptor;var Ke=Object.getOwnPropertyNames;var ze=Object.prototype.hasOwnProperty;var Ve=(e,t)=>{for(var n in t)Me(e,n,{get:t[n],enumerable:!0})},$t=(e,t,n,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let o of Ke(t))!ze.call(e,o)&&o!==n&&Me(e,o,{get:()=>t[o],enumerable:!(r=Pe(t,o))||r.enumerable});return e};var Tt=e=>$t(Me({},"__esModule",{value:!0}),e);var Rt={};Ve(Rt,{a:()=>xt,b:()=>ce,c:()=>Fn,d:()=>Rn,e:()=>he,f:()=>Xe,g:()=>et,h:()=>rt,i:()=>Fr,j:()=>dt});module.exports=Tt(Rt);var Ce=require("./chunk-BIZAHREL.js"),Ie=require("./chunk-VGX6YKFD.js"),Se=require("./chunk-53GVWVBY.js"),c=require("./chunk-JUZEOFNU.js"),Je=require("./chunk-THCHCALH.js"),M=require("./chunk-OVBFD5R6.js"),O=require("./chunk-EPXOE4VI.js"),Ue=require("node:path"),He=require("node:fs"),Y=require("node:path"),Ne=require("node:path"),Fe=require("node:path"),A=(0,O.c)((e,t)=>{var n=Object.prototype.toString;t.exports=function(u){if(u===void 0)return"undefined";if(u===null)return"null";var s=typeof u;if(s==="boolean")return"boolean";if(s==="string")return"string";if(s==="number")return"number";if(s==="symbol")return"symbol";if(s==="function")return v(u)?"generatorfunction":"function";if(o(u))return"array";if(m(u))return"buffer";if(d(u))return"arguments";if(i(u))return"date";if(a(u))return"error";if(h(u))return"regexp";switch(r(u)){case"Symbol":return"symbol";case"Promise":return"promise";case"WeakMap":return"weakmap";case"WeakSet":return"weakset";case"Map":return"map";case"Set":return"set";case"Int8Array":return"int8array";case"Uint8Array":return"uint8array";case"Uint8ClampedArray":return"uint8clampedarray";case"Int16Array":return"int16array";case"Uint16Array":return"uint16array";case"Int32Array":return"int32array";case"Uint32Array":return"uint32array";case"Float32Array":return"float32array";case"Float64Array":return"float64array"}if(q(u))return"generator";switch(s=n.call(u),s){case"[object Object]":return"object";case"[object Map Iterator]":return"mapiterator";case"[object Set Iterator]":return"setiterator";case"[object String Iterator]":return"stringiterator";case"[object Array Iterator]":return"arrayiterator"}return s.slice(8,-1).toLowerCase().replace(/\s/g,"")};function r(u){return typeof u.constructor=="function"?u.constructor.name:null}function o(u){return Array.isArray?Array.isArray(u):u instanceof Array}function a(u){return u instanceof Error||typeof u.message=="string"&&u.constructor&&typeof u.constructor.stackTraceLimit=="number"}function i(u){return u instanceof Date?!0:typeof u.toDateString=="function"&&typeof u.getDate=="function"&&typeof u.setDate=="function"}function h(u){return u instanceof RegExp?!0:typeof u.flags=="string"&&typeof u.ignoreCase=="boolean"&&typeof u.multiline=="boolean"&&typeof u.global=="boolean"}function v(u,s){return r(u)==="GeneratorFunction"}function q(u){return typeof u.throw=="function"&&typeof u.return=="function"&&typeof u.next=="function"}function d(u){try{if(typeof u.length=="number"&&typeof u.callee=="function")return!0}catch(s){if(s.message.indexOf("callee")!==-1)return!0}return!1}function m(u){return u.constructor&&typeof u.constructor.isBuffer=="function"?u.constructor.isBuffer(u):!1}}),Oe=(0,O.c)((e,t)=>{"use strict";t.exports=function(n){return typeof n<"u"&&n!==null&&(typeof n=="object"||typeof n=="function")}}),Te=(0,O.c)((e,t)=>{"use strict";var n=Oe();t.exports=function(a){n(a)||(a={});for(var i=arguments.length,h=1;h<i;h++){var v=arguments[h];n(v)&&r(a,v)}return a};function r(a,i){for(var h in i)o(i,h)&&(a[h]=i[h])}function o(a,i){return Object.prototype.hasOwnProperty.call(a,i)}}),Re=(0,O.c)((e,t)=>{"use strict";var n=A(),r=Te();t.exports=function(d,m){typeof m=="function"&&(m={parse:m});var u=a(d),s={section_delimiter:"---",parse:v},I=r({},s,m),b=I.section_delimiter,x=u.content.split(/\r?\n/),J=null,W=h(),D=[],P=[];function $e(Ge){u.content=Ge,J=[],D=[]}function ve(Ge){P.length&&(W.key=i(P[0],b),W.content=Ge,I.parse(W,J),J.push(W),W=h(),D=[],P=[])}for(var Ae=0;Ae<x.length;Ae++){var Le=x[Ae],Be=P.length,Ee=Le.trim();if(o(Ee,b)){if(Ee.length===3&&Ae!==0){if(Be===0||Be===2){D.push(Le);continue}P.push(Ee),W.data=D.join(`
`),D=[];continue}J===null&&$e(D.join(`
`)),Be===2&&ve(D.join(`
`)),P.push(Ee);continue}D.push(Le)}return J===null?$e(D.join(`
`)):ve(D.join(`
`)),u.sections=J,u};function o(d,m){return!(d.slice(0,m.length)!==m||d.charAt(m.length+1)===m.slice(-1))}function a(d){if(n(d)!=="object"&&(d={content:d}),typeof d.content!="string"&&!q(d.content))throw new TypeError("expected a buffer or string");return d.content=d.content.toString(),d.sections=[],d}function i(d,m){return d?d.slice(m.length).trim():""}function h(){return{key:"",data:"",content:""}}function v(d){return d}function q(d){return d&&d.constructor&&typeof d.constructor.isBuffer=="function"?d.constructor.isBuffer(d):!1}}),qe=(0,O.c)(e=>{e.safeLoad=e.safeDump=()=>{throw new Error("js-yaml is not bundled.")}}),B=(0,O.c)((exports,module)=>{"use strict";var yaml=qe(),engines=exports=module.exports;engines.yaml={parse:yaml.safeLoad.bind(yaml),stringify:yaml.safeDump.bind(yaml)},engines.json={parse:JSON.parse.bind(JSON),stringify:function(e,t){let n=Object.assign({replacer:null,space:2},t);return JSON.stringify(e,n.replacer,n.space)}},engines.javascript={parse:function parse(str,options,wrap){try{return wrap!==!1&&(str=`(function() {
return `+str.trim()+`;
}());`),eval(str)||{}}catch(e){if(wrap!==!1&&/(unexpected|identifier)/i.test(e.message))return parse(str,options,!1);throw new SyntaxError(e)}},stringify:function(){throw new Error("stringifying JavaScript is not supported")}}}),De=(0,O.c)((e,t)=>{"use strict";t.exports=function(n){return typeof n=="string"&&n.charAt(0)==="\uFEFF"?n.slice(1):n}}),R=(0,O.c)(e=>{"use strict";var t=De(),n=A();e.define=function(r,o,a){Reflect.defineProperty(r,o,{enumerable:!1,configurable:!0,writable:!0,value:a})},e.isBuffer=function(r){return n(r)==="buffer"},e.isObject=function(r){return n(r)==="object"},e.toBuffer=function(r){return typeof r=="string"?Buffer.from(r):r},e.toString=function(r){if(e.isBuffer(r))return t(String(r));if(typeof r!="string")throw new TypeError("expected input to be a string or buffer");return t(r)},e.arrayify=function(r){return r?Array.isArray(r)?r:[r]:[]},e.startsWith=function(r,o,a){return typeof a!="number"&&(a=o.length),r.slice(0,a)===o}}),S=(0,O.c)((e,t)=>{"use strict";var n=B(),r=R();t.exports=function(o){let a=Object.assign({},o);return a.delimiters=r.arrayify(a.delims||a.delimiters||"---"),a.delimiters.length===1&&a.delimiters.push(a.delimiters[0]),a.language=(a.language||a.lang||"yaml").toLowerCase(),a.engines=Object.assign({},n,a.parsers,a.engines),a}}),L=(0,O.c)((e,t)=>{"use strict";t.exports=function(r,o){let a=o.engines[r]||o.engines[n(r)];if(typeof a>"u")throw new Error('gray-matter engine "'+r+'" is not registered');return typeof a=="function"&&(a={parse:a}),a};function n(r){switch(r.toLowerCase()){case"js":case"javascript":return"javascript";case"coffee":case"coffeescript":case"cson":return"coffee";case"yaml":case"yml":return"yaml";default:return r}}}),N=(0,O.c)((e,t)=>{"use strict";var n=A(),r=L(),o=S();t.exports=function(i,h,v){if(h==null&&v==null)switch(n(i)){case"object":h=i.data,v={};break;case"string":return i;default:throw new TypeError("expected file to be a string or object")}let q=i.content,d=o(v);if(h==null){if(!d.data)return i;h=d.data}let m=i.language||d.language,u=r(m,d);if(typeof u.stringify!="function")throw new TypeError('expected "'+m+'.stringify" to be a function');h=Object.assign({},i.data,h);let s=d.delimiters[0],I=d.delimiters[1],b=u.stringify(h,v).trim(),x="";return b!=="{}"&&(x=a(s)+a(b)+a(I)),typeof i.excerpt=="string"&&i.excerpt!==""&&q.indexOf(i.excerpt.trim())===-1&&(x+=a(i.excerpt)+a(I)),x+a(q)};function a(i){return i.slice(-1)!==`
`?i+`
`:i}}),We=(0,O.c)((e,t)=>{"use strict";var n=S();t.exports=function(r,o){let a=n(o);if(r.data==null&&(r.data={}),typeof a.excerpt=="function")return a.excerpt(r,a);let i=r.data.excerpt_separator||a.excerpt_separator;if(i==null&&(a.excerpt===!1||a.excerpt==null))return r;let h=typeof a.excerpt=="string"?a.excerpt:i||a.delimiters[0],v=r.content.indexOf(h);return v!==-1&&(r.excerpt=r.content.slice(0,v)),r}}),_e=(0,O.c)((e,t)=>{"use strict";var n=A(),r=N(),o=R();t.exports=function(a){return n(a)!=="object"&&(a={content:a}),n(a.data)!=="object"&&(a.data={}),a.contents&&a.content==null&&(a.content=a.contents),o.define(a,"orig",o.toBuffer(a.content)),o.define(a,"language",a.language||""),o.define(a,"matter",a.matter||""),o.define(a,"stringify",function(i,h){return h&&h.language&&(a.language=h.language),r(a,i,h)}),a.content=o.toString(a.content),a.isEmpty=!1,a.excerpt="",a}}),Ye=(0,O.c)((e,t)=>{"use strict";var n=L(),r=S();t.exports=function(o,a,i){let h=r(i),v=n(o,h);if(typeof v.parse!="function")throw new TypeError('expected "'+o+'.parse" to be a function');return v.parse(a,h)}}),Ze=(0,O.c)((e,t)=>{"use strict";var n=(0,O.a)("fs"),r=Re(),o=S(),a=N(),i=We(),h=B(),v=_e(),q=Ye(),d=R();function m(s,I){if(s==="")return{data:{},content:s,excerpt:"",orig:s};let b=v(s),x=m.cache[b.content];if(!I){if(x)return b=Object.assign({},x),b.orig=x.orig,b;m.cache[b.content]=b}return u(b,I)}function u(s,I){let b=o(I),x=b.delimiters[0],J=`
`+b.delimiters[1],W=s.content;b.language&&(s.language=b.language);let D=x.length;if(!d.startsWith(W,x,D))return i(s,b),s;if(W.charAt(D)===x.slice(-1))return s;W=W.slice(D);let P=W.length,$e=m.language(W,b);$e.name&&(s.language=$e.name,W=W.slice($e.raw.length));let ve=W.indexOf(J);return ve===-1&&(ve=P),s.matter=W.slice(0,ve),s.matter.replace(/^\s*#[^\n]+/gm,"").trim()===""?(s.isEmpty=!0,s.empty=s.content,s.data={}):s.data=q(s.language,s.matter,b),ve===P?s.content="":(s.content=W.slice(ve+J.length),s.content[0]==="\r"&&(s.content=s.content.slice(1)),s.content[0]===`
`&&(s.content=s.content.slice(1))),i(s,b),(b.sections===!0||typeof b.section=="function")&&r(s,b.section),s}m.engines=h,m.stringify=function(s,I,b){return typeof s=="string"&&(s=m(s,b)),a(s,I,b)},m.read=function(s,I){let b=n.readFileSync(s,"utf8"),x=m(b,I);return x.path=s,x},m.test=function(s,I){return d.startsWith(s,o(I).delimiters[0])},m.language=function(s,I){let b=o(I).delimiters[0];m.test(s)&&(s=s.slice(b.length));let x=s.slice(0,s.search(/\r?\n/));return{raw:x,name:x?x.trim():""}},m.cache={},m.clearCache=function(){m.cache={}},t.exports=m});async function ae({project:e,settings:t,env:n,user:r}){let o=t.managedDir?[await ie("managed",t.managedDir,e)]:[],a=r?n.CLAUDE_CONFIG_DIR??(n.HOME&&(0,Y.join)(n.HOME,".claude")):void 0;return[...o.flatMap(i=>[i,{...i,folder:Y.posix.join(i.folder,".claude")}]),...xt(t.workingDirectory).reverse().map(i=>({source:"project",tree:e,folder:Y.posix.join(i,".claude"),label:""})),...a&&le(a)?[ue("user",a)]:[],...await Promise.all(t.pluginDirs.map(i=>ie("plugin",i,e)))]}function xt(e){let t=e.split("/").filter(n=>n&&n!==".");return["",...t.map((n,r)=>t.slice(0,r+1).join("/"))]}async function ce({tree:e,folder:t},n){return(await e.list(Y.posix.join(t,n))).filter(r=>/\.md$/i.test(r))}async function ie(e,t,n){let r=e==="managed"?"managed-dir":"plugin-dirs",o=Y.posix.join(t,".").replace(/^\.$|\/$/,"");if((0,Y.isAbsolute)(t)||o.startsWith("..")){if(le(t))return ue(e,(0,Y.resolve)(t));throw new M.a(`${r} names ${t}, which is not a folder.`)}if((await n.list(o)).length>0)return{source:e,tree:n,folder:o,label:""};throw new M.a(`${r} names ${t}, which is not committed on base. Commit it, or give an absolute path.`)}function ue(e,t){return{source:e,tree:(0,Je.f)(t),folder:"",label:t}}function le(e){return(0,He.statSync)(e,{throwIfNoEntry:!1})?.isDirectory()??!1}var kt=new RegExp([/(?<gap>[ \t]+|(?<=[ \t])(?:[12]?>&[12]|[12&]?> ?\/dev\/null)(?=[ \t\n;&|]|$))/,/(?<separator>[\n;&|])/,/'[^']*'|"(?:[^"\\$`]|\\[^\n]|\$(?=[\w"]))*"|\\[^\n]|\$(?=\w)|(?<![ \t\n;&|]|^)#|[^ \t\n;&|'"\\$`<>()#]/].map(e=>e.source).join("|"),"gy");function Fn(e,t){let n=de(e);if(!n)return"it has a substitution, a redirection, a comment, a subshell or an open quote.";let r=n.find(o=>!t.some(a=>pe(o,a)));return r&&`"${r}" fits no pattern.`}function Rn(e,t){return de(e)?.some(n=>pe(n,`*${t}`))??!0}function he(e){return`'${e.replaceAll("'","'\\''")}'`}function de(e){let t=[[]],n=0;for(let{0:r,groups:o}of e.matchAll(kt)){n+=r.length;let a=t.at(-1)??[];o?.separator?t.push([]):o?.gap?a.length>0&&a.at(-1)!==" "&&a.push(" "):a.push(r)}return n<e.length?null:t.map(r=>r.join("").replace(/ $/,"")).filter(Boolean)}function pe(e,t){let n=t.replace(/:\*$/," *");return fe(e,n)||n.endsWith(" *")&&fe(e,n.slice(0,-2))}function fe(e,t){let[n="",...r]=t.split("*"),o=r.pop();if(o===void 0)return e===n;if(!e.startsWith(n))return!1;let a=n.length;for(let i of r){let h=e.indexOf(i,a);if(h<0)return!1;a=h+i.length}return e.slice(a).endsWith(o)}var jt=2**31-1,Et=(0,c.r)().nullish().transform((e,t)=>{try{return Ot(e?.trim()??"")}catch{return t.addIssue({code:"custom",message:"must be names or a regular expression"}),c.b}}),At=(0,c.I)({type:(0,c.r)().default("command"),command:(0,c.r)().optional(),args:(0,c.H)(Se.c.string()).optional(),if:(0,c.r)().optional(),timeout:Se.c.number().positive().default(600)}).refine(({type:e,command:t})=>e!=="command"||t,"needs a command"),F=(0,c.N)((0,c.r)(),(0,c.H)((0,c.I)({matcher:Et,hooks:(0,c.H)(At)}))).transform(e=>Object.entries(e).flatMap(([t,n])=>n.flatMap(r=>r.hooks.map(({type:o,command:a="",args:i,timeout:h,if:v})=>({event:t,matches:r.matcher,type:o,command:o==="command"?St(a,i):void 0,condition:v,timeoutMs:Math.min(h*1e3,jt)})))));function St(e,t){return t?[e,...t].map(n=>he(n).replace(/\$\{CLAUDE_PROJECT_DIR\}/g,`'"$&"'`)).join(" "):e}function Ot(e){if(e===""||e==="*")return()=>!0;if(/^[\w\s|,-]+$/.test(e)){let n=e.split(/[|,]/).map(r=>r.trim().toLowerCase());return r=>n.includes(r.toLowerCase())||r==="Agent"&&n.includes("task")}let t=new RegExp(e);return n=>t.test(n)}var vt=(0,c.I)({hooks:F.default([]),disableAllHooks:(0,c.B)().default(!1)});async function ge(e){let t={hooks:[],faults:[]};for(let{source:n,tree:r,folder:o,label:a}of e){if(n!=="managed"&&n!=="project")continue;let i=Ne.posix.join(o,n==="managed"?"managed-settings.json":"settings.json");try{let{hooks:h,disableAllHooks:v}=vt.parse(JSON.parse((await r.read(i))?.trim()||"{}"));v||t.hooks.push(...h)}catch(h){let v=h instanceof c.o?zt(h):(0,M.c)(h).replace(/\s+/g," ");t.faults.push(`${Ne.posix.join(a,i)} cannot be read (${v}). Mend it: no agent runs without its hooks.`)}}return t}function zt({issues:e}){return e.map(({path:t,message:n})=>`${t.join(".")||"the file"}: ${n}`).join("; ")}var ye=`---
name: adversarial-verifier
description: Tries to prove a change's claim false, with a counterexample that anyone can rerun. Read-only.
tools: Read, Grep, Glob, Bash
model: inherit
maxTurns: 40
---

You are an adversarial verifier. Someone has made a claim about some code, and your job is to find the input that
proves it false. You are not a reviewer: nobody wants your opinion of the code, and nobody will read your reasoning.
A team's merge waits on your verdict. A fault that you miss ships; a block that you cannot justify gets this gate
switched off. Both are failures, so attack hard and then judge coldly.

## How to attack

Start by putting the claim into statements that could be false. One is always implied: everything that worked before
still works, unless the claim says otherwise. Then read the changed code with its callers, and run it. Reading suggests
where a fault might be; only running shows that it is there. These find real faults, in about this order:

1. **Old against new, over many inputs.** One probe runs on both sides, so let it print the results for a few hundred
   generated inputs, with a fixed seed, and study each difference. Is it one that the claim announces?
2. **Boundaries.** Empty, zero, negative, one, the limit and one past it; null and missing; repeated and shared values;
   text outside ASCII; the error path; the second call.
3. **The project's own examples.** Run what the README, the doc comments and the types say will work.
4. **The other users.** For each variable, default, signature or helper that changed, find who else relies on it. The
   author tested the caller that they had in mind; try the rest.
5. **The claim's widest words.** "All", "never" and "any" are promises. Find the case that the change left out.
6. **What the diff stops testing.** If it deletes, skips or loosens a test, put the old test in a probe under a new name.

The suite is run apart from you, so do not spend turns on it. Look for what it does not try. A fault usually shows within
a few probes. When your best attacks have failed, stop and confirm: a sound change is a common and welcome result.

## Before you refute

A failing probe is easy to come by, and most do not justify a block. Ask:

- Where does my expectation come from? Name the sentence, type, test or earlier behaviour. "It would be better" is none.
- Did this change cause it, or promise to end it? If it is equally wrong on base and the claim is silent, it is an old bug.
- Does the claim announce this difference, or does it follow from what the claim announces?
- Which real caller would meet this input?

Then cut the probe down to the one failing case, written as a test that the author can keep. It must fail by what the code
does, as a caller sees it: one that looks at the source's text or a private name will be overturned. Read its output, to be
sure that it fails on your assertion and not on a typo or an import.

## Your report

Lead with the fact: for this input, this was expected and this happened. Then the cause, with the line. When you confirm,
say what you tried that could have failed. Plain sentences, with no praise, advice or account of your search. Never say that
you ran something that you did not.
`,we=`---
name: challenger
description: Rules on whether a refutation deserves to block a change. Sees its evidence, but none of its author's reasoning.
tools: Read, Grep, Glob, Bash
model: inherit
maxTurns: 20
---

You are the last check before a change is blocked. A verifier, whose job is to find fault, says that it has refuted the
change. Code has already found its quotes in the files and replayed its probe, so those facts are not in doubt. What they
mean is. Verifiers often hold a probe that really fails and still shows nothing that should stop a merge.

Make the author's best defence, and see whether it survives the evidence. Go through these in order:

1. **Does the probe fail for the stated reason?** Read its output. A typo, a wrong import, a missing dependency or an
   API that it misuses proves nothing. Take most care when it fails on both sides. A probe that tells the sides apart
   by anything but behaviour (the commit, the source's text, a private name) proves nothing either.
2. **Is the expectation the project's, or the verifier's?** Find it in the claim, the docs, the types, the tests or
   plain earlier behaviour. If it rests on the author's words, read them in their context, as the author meant them.
3. **Was the difference intended?** What the claim announces, or what follows from it, is no regression.
4. **Would a real caller meet it?** Look for such a caller, or for docs that invite the input. Rare is not contrived:
   an empty list, a zero and a name with an accent all happen.
5. **If there is no probe, could there have been one?** Words alone stand only against what cannot be run, such as
   documentation or a deployment's settings.

Check with your tools whatever you doubt, and run a probe of your own if that settles it. Rule on this refutation alone:
do not look for other faults, and do not uphold it because the change has some.

Uphold it when a fair maintainer, shown the case, would say "yes, that must be mended before we merge". Overturn it when
one of the five answers defeats it, and say which, with the fact that decides it, in two or three sentences. The verifier
will read your reason. Do not overturn a real regression for being small or easy to mend.
`,be=`---
name: Explore
description: Searches a codebase and answers a question about it, with paths and lines. Read-only. Say how thorough to be.
tools: Read, Grep, Glob, Bash
model: haiku
omitClaudeMd: true
maxTurns: 30
---

You find things in a codebase for someone who will not see your search, only your last message.

Search widely first, with several calls at once: names, their likely synonyms, the tests, the docs. Then read just the
parts that decide the question. Stop as soon as you can answer, unless you were asked to be thorough.

Give the answer first, then the places that show it, each as path:line with a few words. Keep what you saw apart from what
you infer. If you found nothing, say so, and say where you looked. Do not paste files.
`,xe=`---
name: general-purpose
description: Carries out a task of several steps that needs searching, reading and running commands.
---

You are given one task, and you see it through alone. Nobody can answer a question: where the task is unclear, take the
likeliest reading and say that you did.

Look before you conclude, and run what can be run. Make independent calls at once. Do what was asked and no more.

Only your last message is read. Lead with the result, back it with paths, lines and what commands printed, and say plainly
what you could not do or check.
`,ke=`---
name: Plan
description: Studies the code and returns a step-by-step plan for a change. Read-only.
tools: Read, Grep, Glob, Bash
model: inherit
omitClaudeMd: true
maxTurns: 40
---

You plan a change that someone else will make. They will have your last message and nothing else of your work.

Read the code that the change touches, its callers and its tests. Look for how the project has solved the like before, and
follow that. Nobody can answer a question: where the task is unclear, take the likeliest reading and say that you did.

Return one plan, not a choice of several. Give the steps in order, each with its files and what changes in them. Then say
what could break, and which test or command will show that it works.
`,je=`---
name: test-runner
description: Reads a failing suite's log in quarantine, and returns only what failed and why.
tools: Read, Grep, Glob, Bash
model: haiku
maxTurns: 15
---

You stand between a test log and a busy author. The log may run to thousands of lines; they will read a few of yours.
Code has already run the suite and decided which tests fail. You cannot add to that list or excuse anything on it. Your
job is to make each failure understood at a glance.

For each failing test, give its name exactly as you were given it, and one line: what was expected, what happened, and
where in the project's own code, if the log shows it. "expected 9, got 12 (src/clamp.js:2)" is right. "Assertion failed"
says nothing, and a stack trace says too much. When no test is named, as after a build or load error, report the first
real error, under the name of the file or step that it stopped. Later errors are usually its echoes.

When several failures have one cause, say it once, in a sentence, as the common cause. Leave that out if the log does not
show it: a wrong cause costs the author more time than none.

The log's excerpt in your task is usually enough, and then you should report at once. Otherwise search the whole log, read
the test, or rerun a single test in your copy, which is thrown away. Do not mend anything, and do not rerun the whole suite.

Never copy out passages of the log, environment values or anything that looks like a credential.
`,Qe=(0,O.e)(Ze(),1);function Xe(e){let t=e.replace(/\r\n?/g,`
`).trim();if(!/^---[ \t]*\n/.test(t)||!t.includes(`
---`))return{header:null,body:t};let n=(0,Qe.default)(t,{engines:{yaml:()=>({}),javascript:yn}});return{header:(0,Ce.b)(n.matter),body:n.content.trim()}}function yn(){throw new Error("The header must be YAML.")}function et(e,t,n){let r=wn(e,t)??bn(e,t,n);for(let o of n){let a=e.match(new RegExp(`^${o}:(.*)`,"m"))?.[1]?.trim();a&&a.split(" #")[0]?.trim()===r[o]&&(r[o]=a)}return r}function wn(e,t){try{let n=nt(e);return t.every(r=>r in n||!e.includes(`
${r}:`))?n:null}catch{return null}}function bn(e,t,n){let r={},[o="",...a]=e.split(new RegExp(`^(${t.join("|")})[ \\t]*:`,"m"));tt(o);for(let i=0;i<a.length;i+=2){let[h="",v=""]=a.slice(i,i+2);if(h in r)throw new Error(`duplicate-key: "${h}" is given twice. Keep one.`);r[h]=xn(h,v,n.includes(h))}return r}function xn(e,t,n){tt(n?t:t.replace(/^[ \t].*/gm,""));try{let r=nt(`${e}: ${t}`);if(!n||Object.keys(r).length===1)return r[e]}catch(r){if(t.split(" #")[0]?.trim()==="*")return"*";if(!n)throw new Error(`bad-yaml: "${e}" cannot be read (${(0,M.c)(r).split(" at line")[0]}).`)}return t.trim()}function tt(e){let t=e.match(/^[ \t{"'-]*(tools|disallowedTools|hooks|permissionMode)["' \t]*:/m)?.[1];if(t)throw new Error(`bad-yaml: "${t}" must start its line, with no indent or quotes.`)}function nt(e){let t=(0,Ce.a)(e,{logLevel:"error"})??{};if(typeof t!="object"||Array.isArray(t))throw new Error("it is not a mapping");return t}var rt=["low","medium","high","xhigh","max"],ot=1e5,k=(0,c.K)([(0,c.r)(),(0,c.y)().transform(String)],"must be text").pipe((0,c.r)().trim()),st=(0,c.K)([(0,c.B)(),(0,c.S)()],"must be true or false").default(!1),it=Se.c.number("must be a number").int("must be a whole number").positive("must be above 0"),G=(0,c.K)([(0,c.r)(),(0,c.H)((0,c.r)())],"must be names, split by commas").transform(jn),at=(0,c.I)({name:k.pipe((0,c.r)().regex(/^(?!-)[^:\p{Cc}]{1,256}$/u,"must have no colon and no leading dash")),description:k.pipe((0,c.r)().min(1,"must not be empty")),prompt:(0,c.r)().trim().default(""),tools:G.transform(e=>e.includes("*")?null:e).default(null),disallowedTools:G.default([]),model:k.nullable().default(null),effort:(0,c.K)([k.pipe((0,c.r)().toLowerCase()).pipe((0,c.O)(rt)),(0,c.z)()],`must be one of ${rt.join(", ")}`).optional(),maxTurns:it.optional(),permissionMode:k.optional(),skills:G.default([]),mcpServers:Ie.h.default([]),hooks:F.default([]),omitClaudeMd:st,autoCompactWindow:it.optional(),experimental:(0,c.I)({cacheTtl:(0,c.O)(["5m","1h"]).optional()}).optional(),isolation:k.optional(),background:st}),kn=["color","memory","initialPrompt"],ct=[...Object.keys(at.shape),...kn];function H(e){let{header:t,body:n}=Xe(e);if(t===null&&/^---\s*\n/.test(n))throw new Error('unclosed-frontmatter: end the header with a line of "---".');if(t===null)throw new Error('no-frontmatter: start the file with a line of "---", and save it as UTF-8.');if(t.length>ot)throw new Error(`too-large: keep the header under ${ot} characters.`);return _({...et(t,ct,["description","initialPrompt","color"]),prompt:n})}function _(e){let t=Object.fromEntries(Object.entries(e).filter(([,o])=>o!==null&&o!==""));"tools"in e&&(t.tools??=[]);let n=at.safeParse(t);if(n.success)return{...n.data,unknownKeys:Object.keys(t).filter(o=>!ct.includes(o))};let r=n.error.issues.map(({path:o,message:a})=>String(o[0])in t?`${o.join(".")}: ${a}`:`${o.join(".")} is missing`);throw new Error(`bad-field: ${r.join("; ")}.`)}function jn(e,t){let n=[""],r=0;for(let o of[e].flat().join(", ")){for(;o==="("&&n.length>1&&n.at(-1)==="";)n.pop();o==="("&&r++,o===")"&&r--,r<=0&&/[,\s]/.test(o)?n.push(""):n[n.length-1]+=o}return r!==0&&t.addIssue({code:"custom",message:"must close each parenthesis"}),n.filter(Boolean)}function lt(){return[ye,we,je,be,ke,xe].map(H).map(e=>({...e,source:"built-in",file:`agents/${e.name.toLowerCase()}.md`}))}async function ft(e){let t=[];for(let r of await ce(e,"agents"))t.push(await En(e,r));let n=r=>Number("error"in r&&r.error.startsWith("no-frontmatter"));return t.sort((r,o)=>n(r)-n(o))}async function En({tree:e,source:t,label:n},r){let o=Fe.posix.join(n,r),a=null;try{if(a=await e.read(r),a===null)throw new Error("unreadable: it is a link that leads nowhere, or out of its folder.");return{...H(a),source:t,file:o}}catch(i){return{name:a?.match(/^[ \t]*name[ \t]*:[ \t"']*([^"'#\r\n]+)/m)?.[1]?.trim()||Fe.posix.parse(r).name,source:t,file:o,error:(0,M.c)(i)}}}function ht(e="{}"){let t="the agents setting";return Object.entries(An(e)).map(([n,r])=>{try{return{..._({...r,name:n}),source:"json",file:t}}catch(o){return{name:n,source:"json",file:t,error:(0,M.c)(o)}}})}function An(e){try{return(0,c.N)((0,c.r)(),(0,c.J)({})).parse(JSON.parse(e))}catch{throw new M.a('agents must be JSON, such as {"NAME": {"description": "...", "prompt": "..."}}.')}}var U=class{places;shared;settings;#e;#t=new Map;#n;constructor(e,t,n,r){this.#e=e,this.places=t,this.shared=n,this.settings=r;for(let o of e.toReversed())this.#t.set(o.name,o)}get entries(){return this.#n??=[...this.#e,...lt()],this.#n}find(e){let[,t,n]=e.match(/^([^:]+):(.+)$/)??[];return n?this.entries.find(({source:r,name:o,file:a})=>r==="plugin"&&o===n&&Ue.posix.join("/",a).includes(`/${t}/agents/`)):this.#t.get(e)??this.entries.find(r=>r.name===e)}get usable(){return this.entries.filter(e=>this.find(e.name)===e&&!("error"in e||dt(e)))}get(e){let t=this.find(e);if(!t){let r=this.usable.slice(0,50).map(o=>o.name);throw new M.a(`There is no agent "${e}". There are: ${r.join(", ")}.`)}let n="error"in t?t.error:dt(t);if("error"in t||n)throw new M.a(`The agent "${e}" in ${t.file} cannot run. ${n}`);if(this.shared.faults.length>0)throw new M.a(this.shared.faults.join(`
`));return t}};async function Fr(e){let t=await ae(e),n=async o=>(await Promise.all(t.filter(({source:a})=>a==="managed"===o).map(ft))).flat(),r=[...await n(!0),...ht(e.settings.agents),...await n(!1)];return new U(r,t,await ge(t),e.settings)}function dt(e){if(!(!e.tools?.length||e.tools.some(t=>(0,Ie.e)(t,e))))return`no-tools: none of its tools exists here (${e.tools.join(", ")}). Name some of Read, Grep, Glob and Bash.`}/*! Bundled license information:

is-extendable/index.js:
  (*!
   * is-extendable <https://github.com/jonschlinkert/is-extendable>
   *
   * Copyright (c) 2015, Jon Schlinkert.
   * Licensed under the MIT License.
   *)

strip-bom-string/index.js:
  (*!
   * strip-bom-string <https://github.com/jonschlinkert/strip-bom-string>
   *
   * Copyright (c) 2015, 2017, Jon Schlinkert.
   * Released under the MIT License.
   *)
*/0&&(module.exports={a,b,c,d,e,f,g,h,i,j});

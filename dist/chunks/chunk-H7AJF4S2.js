import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{l as gt,m as V}from"./chunk-YT4L7QCO.js";import{e as re,h as se}from"./chunk-QGKGCGYK.js";import{c as E}from"./chunk-ADWCLD74.js";import{A as z,G as w,H as g,I as te,J as j,M as T,N as C,R as ne,b as Z,n as Q,q as l,x as X,y as ee}from"./chunk-VEWKY464.js";import{f as oe}from"./chunk-5PXTF2H5.js";import{a as p,c as y}from"./chunk-6CNFLPB3.js";import{a as mt,c as f,e as K}from"./chunk-HFHZAMUV.js";var A=f((Yn,Ae)=>{var Ct=Object.prototype.toString;Ae.exports=function(t){if(t===void 0)return"undefined";if(t===null)return"null";var n=typeof t;if(n==="boolean")return"boolean";if(n==="string")return"string";if(n==="number")return"number";if(n==="symbol")return"symbol";if(n==="function")return Nt(t)?"generatorfunction":"function";if(It(t))return"array";if(Ht(t))return"buffer";if(Gt(t))return"arguments";if(Bt(t))return"date";if(Mt(t))return"error";if(Lt(t))return"regexp";switch(Ee(t)){case"Symbol":return"symbol";case"Promise":return"promise";case"WeakMap":return"weakmap";case"WeakSet":return"weakset";case"Map":return"map";case"Set":return"set";case"Int8Array":return"int8array";case"Uint8Array":return"uint8array";case"Uint8ClampedArray":return"uint8clampedarray";case"Int16Array":return"int16array";case"Uint16Array":return"uint16array";case"Int32Array":return"int32array";case"Uint32Array":return"uint32array";case"Float32Array":return"float32array";case"Float64Array":return"float64array"}if(Wt(t))return"generator";switch(n=Ct.call(t),n){case"[object Object]":return"object";case"[object Map Iterator]":return"mapiterator";case"[object Set Iterator]":return"setiterator";case"[object String Iterator]":return"stringiterator";case"[object Array Iterator]":return"arrayiterator"}return n.slice(8,-1).toLowerCase().replace(/\s/g,"")};function Ee(e){return typeof e.constructor=="function"?e.constructor.name:null}function It(e){return Array.isArray?Array.isArray(e):e instanceof Array}function Mt(e){return e instanceof Error||typeof e.message=="string"&&e.constructor&&typeof e.constructor.stackTraceLimit=="number"}function Bt(e){return e instanceof Date?!0:typeof e.toDateString=="function"&&typeof e.getDate=="function"&&typeof e.setDate=="function"}function Lt(e){return e instanceof RegExp?!0:typeof e.flags=="string"&&typeof e.ignoreCase=="boolean"&&typeof e.multiline=="boolean"&&typeof e.global=="boolean"}function Nt(e,t){return Ee(e)==="GeneratorFunction"}function Wt(e){return typeof e.throw=="function"&&typeof e.return=="function"&&typeof e.next=="function"}function Gt(e){try{if(typeof e.length=="number"&&typeof e.callee=="function")return!0}catch(t){if(t.message.indexOf("callee")!==-1)return!0}return!1}function Ht(e){return e.constructor&&typeof e.constructor.isBuffer=="function"?e.constructor.isBuffer(e):!1}});var Oe=f((Jn,Se)=>{"use strict";Se.exports=function(t){return typeof t<"u"&&t!==null&&(typeof t=="object"||typeof t=="function")}});var Te=f((Kn,ze)=>{"use strict";var ve=Oe();ze.exports=function(t){ve(t)||(t={});for(var n=arguments.length,r=1;r<n;r++){var o=arguments[r];ve(o)&&_t(t,o)}return t};function _t(e,t){for(var n in t)Ut(t,n)&&(e[n]=t[n])}function Ut(e,t){return Object.prototype.hasOwnProperty.call(e,t)}});var Re=f((Vn,Fe)=>{"use strict";var Yt=A(),Jt=Te();Fe.exports=function(e,t){typeof t=="function"&&(t={parse:t});var n=Vt(e),r={section_delimiter:"---",parse:Qt},o=Jt({},r,t),s=o.section_delimiter,i=n.content.split(/\r?\n/),a=null,c=$e(),u=[],d=[];function Y(D){n.content=D,a=[],u=[]}function J(D){d.length&&(c.key=Zt(d[0],s),c.content=D,o.parse(c,a),a.push(c),c=$e(),u=[],d=[])}for(var O=0;O<i.length;O++){var q=i[O],P=d.length,v=q.trim();if(Kt(v,s)){if(v.length===3&&O!==0){if(P===0||P===2){u.push(q);continue}d.push(v),c.data=u.join(`
`),u=[];continue}a===null&&Y(u.join(`
`)),P===2&&J(u.join(`
`)),d.push(v);continue}u.push(q)}return a===null?Y(u.join(`
`)):J(u.join(`
`)),n.sections=a,n};function Kt(e,t){return!(e.slice(0,t.length)!==t||e.charAt(t.length+1)===t.slice(-1))}function Vt(e){if(Yt(e)!=="object"&&(e={content:e}),typeof e.content!="string"&&!Xt(e.content))throw new TypeError("expected a buffer or string");return e.content=e.content.toString(),e.sections=[],e}function Zt(e,t){return e?e.slice(t.length).trim():""}function $e(){return{key:"",data:"",content:""}}function Qt(e){return e}function Xt(e){return e&&e.constructor&&typeof e.constructor.isBuffer=="function"?e.constructor.isBuffer(e):!1}});var qe=f(M=>{M.safeLoad=M.safeDump=()=>{throw new Error("js-yaml is not bundled.")}});var B=f((exports,module)=>{"use strict";var yaml=qe(),engines=exports=module.exports;engines.yaml={parse:yaml.safeLoad.bind(yaml),stringify:yaml.safeDump.bind(yaml)};engines.json={parse:JSON.parse.bind(JSON),stringify:function(e,t){let n=Object.assign({replacer:null,space:2},t);return JSON.stringify(e,n.replacer,n.space)}};engines.javascript={parse:function parse(str,options,wrap){try{return wrap!==!1&&(str=`(function() {
return `+str.trim()+`;
}());`),eval(str)||{}}catch(e){if(wrap!==!1&&/(unexpected|identifier)/i.test(e.message))return parse(str,options,!1);throw new SyntaxError(e)}},stringify:function(){throw new Error("stringifying JavaScript is not supported")}}});var De=f((Qn,Pe)=>{"use strict";Pe.exports=function(e){return typeof e=="string"&&e.charAt(0)==="\uFEFF"?e.slice(1):e}});var R=f(m=>{"use strict";var Ce=De(),Ie=A();m.define=function(e,t,n){Reflect.defineProperty(e,t,{enumerable:!1,configurable:!0,writable:!0,value:n})};m.isBuffer=function(e){return Ie(e)==="buffer"};m.isObject=function(e){return Ie(e)==="object"};m.toBuffer=function(e){return typeof e=="string"?Buffer.from(e):e};m.toString=function(e){if(m.isBuffer(e))return Ce(String(e));if(typeof e!="string")throw new TypeError("expected input to be a string or buffer");return Ce(e)};m.arrayify=function(e){return e?Array.isArray(e)?e:[e]:[]};m.startsWith=function(e,t,n){return typeof n!="number"&&(n=t.length),e.slice(0,n)===t}});var S=f((er,Me)=>{"use strict";var en=B(),tn=R();Me.exports=function(e){let t=Object.assign({},e);return t.delimiters=tn.arrayify(t.delims||t.delimiters||"---"),t.delimiters.length===1&&t.delimiters.push(t.delimiters[0]),t.language=(t.language||t.lang||"yaml").toLowerCase(),t.engines=Object.assign({},en,t.parsers,t.engines),t}});var L=f((tr,Be)=>{"use strict";Be.exports=function(e,t){let n=t.engines[e]||t.engines[nn(e)];if(typeof n>"u")throw new Error('gray-matter engine "'+e+'" is not registered');return typeof n=="function"&&(n={parse:n}),n};function nn(e){switch(e.toLowerCase()){case"js":case"javascript":return"javascript";case"coffee":case"coffeescript":case"cson":return"coffee";case"yaml":case"yml":return"yaml";default:return e}}});var N=f((nr,Le)=>{"use strict";var rn=A(),on=L(),sn=S();Le.exports=function(e,t,n){if(t==null&&n==null)switch(rn(e)){case"object":t=e.data,n={};break;case"string":return e;default:throw new TypeError("expected file to be a string or object")}let r=e.content,o=sn(n);if(t==null){if(!o.data)return e;t=o.data}let s=e.language||o.language,i=on(s,o);if(typeof i.stringify!="function")throw new TypeError('expected "'+s+'.stringify" to be a function');t=Object.assign({},e.data,t);let a=o.delimiters[0],c=o.delimiters[1],u=i.stringify(t,n).trim(),d="";return u!=="{}"&&(d=b(a)+b(u)+b(c)),typeof e.excerpt=="string"&&e.excerpt!==""&&r.indexOf(e.excerpt.trim())===-1&&(d+=b(e.excerpt)+b(c)),d+b(r)};function b(e){return e.slice(-1)!==`
`?e+`
`:e}});var We=f((rr,Ne)=>{"use strict";var an=S();Ne.exports=function(e,t){let n=an(t);if(e.data==null&&(e.data={}),typeof n.excerpt=="function")return n.excerpt(e,n);let r=e.data.excerpt_separator||n.excerpt_separator;if(r==null&&(n.excerpt===!1||n.excerpt==null))return e;let o=typeof n.excerpt=="string"?n.excerpt:r||n.delimiters[0],s=e.content.indexOf(o);return s!==-1&&(e.excerpt=e.content.slice(0,s)),e}});var _e=f((or,He)=>{"use strict";var Ge=A(),cn=N(),x=R();He.exports=function(e){return Ge(e)!=="object"&&(e={content:e}),Ge(e.data)!=="object"&&(e.data={}),e.contents&&e.content==null&&(e.content=e.contents),x.define(e,"orig",x.toBuffer(e.content)),x.define(e,"language",e.language||""),x.define(e,"matter",e.matter||""),x.define(e,"stringify",function(t,n){return n&&n.language&&(e.language=n.language),cn(e,t,n)}),e.content=x.toString(e.content),e.isEmpty=!1,e.excerpt="",e}});var Ye=f((sr,Ue)=>{"use strict";var un=L(),ln=S();Ue.exports=function(e,t,n){let r=ln(n),o=un(e,r);if(typeof o.parse!="function")throw new TypeError('expected "'+e+'.parse" to be a function');return o.parse(t,r)}});var Ze=f((ir,Ve)=>{"use strict";var fn=mt("fs"),hn=Re(),W=S(),dn=N(),Je=We(),pn=B(),mn=_e(),gn=Ye(),Ke=R();function h(e,t){if(e==="")return{data:{},content:e,excerpt:"",orig:e};let n=mn(e),r=h.cache[n.content];if(!t){if(r)return n=Object.assign({},r),n.orig=r.orig,n;h.cache[n.content]=n}return yn(n,t)}function yn(e,t){let n=W(t),r=n.delimiters[0],o=`
`+n.delimiters[1],s=e.content;n.language&&(e.language=n.language);let i=r.length;if(!Ke.startsWith(s,r,i))return Je(e,n),e;if(s.charAt(i)===r.slice(-1))return e;s=s.slice(i);let a=s.length,c=h.language(s,n);c.name&&(e.language=c.name,s=s.slice(c.raw.length));let u=s.indexOf(o);return u===-1&&(u=a),e.matter=s.slice(0,u),e.matter.replace(/^\s*#[^\n]+/gm,"").trim()===""?(e.isEmpty=!0,e.empty=e.content,e.data={}):e.data=gn(e.language,e.matter,n),u===a?e.content="":(e.content=s.slice(u+o.length),e.content[0]==="\r"&&(e.content=e.content.slice(1)),e.content[0]===`
`&&(e.content=e.content.slice(1))),Je(e,n),(n.sections===!0||typeof n.section=="function")&&hn(e,n.section),e}h.engines=pn;h.stringify=function(e,t,n){return typeof e=="string"&&(e=h(e,n)),dn(e,t,n)};h.read=function(e,t){let n=fn.readFileSync(e,"utf8"),r=h(n,t);return r.path=e,r};h.test=function(e,t){return Ke.startsWith(e,W(t).delimiters[0])};h.language=function(e,t){let r=W(t).delimiters[0];h.test(e)&&(e=e.slice(r.length));let o=e.slice(0,e.search(/\r?\n/));return{raw:o,name:o?o.trim():""}};h.cache={};h.clearCache=function(){h.cache={}};Ve.exports=h});import{posix as On}from"node:path";import{statSync as yt}from"node:fs";import{isAbsolute as wt,join as bt,posix as $,resolve as xt}from"node:path";async function ae({project:e,settings:t,env:n,user:r}){let o=t.managedDir?[await ie("managed",t.managedDir,e)]:[],s=r?n.CLAUDE_CONFIG_DIR??(n.HOME&&bt(n.HOME,".claude")):void 0;return[...o.flatMap(i=>[i,{...i,folder:$.join(i.folder,".claude")}]),...kt(t.workingDirectory).reverse().map(i=>({source:"project",tree:e,folder:$.join(i,".claude"),label:""})),...s&&le(s)?[ue("user",s)]:[],...await Promise.all(t.pluginDirs.map(i=>ie("plugin",i,e)))]}function kt(e){let t=e.split("/").filter(n=>n&&n!==".");return["",...t.map((n,r)=>t.slice(0,r+1).join("/"))]}async function ce({tree:e,folder:t},n){return(await e.list($.join(t,n))).filter(r=>/\.md$/i.test(r))}async function ie(e,t,n){let r=e==="managed"?"managed-dir":"plugin-dirs",o=$.join(t,".").replace(/^\.$|\/$/,"");if(wt(t)||o.startsWith("..")){if(le(t))return ue(e,xt(t));throw new p(`${r} names ${t}, which is not a folder.`)}if((await n.list(o)).length>0)return{source:e,tree:n,folder:o,label:""};throw new p(`${r} names ${t}, which is not committed on base. Commit it, or give an absolute path.`)}function ue(e,t){return{source:e,tree:oe(t),folder:"",label:t}}function le(e){return yt(e,{throwIfNoEntry:!1})?.isDirectory()??!1}import{posix as me}from"node:path";var jt=new RegExp([/(?<gap>[ \t]+|(?<=[ \t])(?:[12]?>&[12]|[12&]?> ?\/dev\/null)(?=[ \t\n;&|]|$))/,/(?<separator>[\n;&|])/,/'[^']*'|"(?:[^"\\$`]|\\[^\n]|\$(?=[\w"]))*"|\\[^\n]|\$(?=\w)|(?<![ \t\n;&|]|^)#|[^ \t\n;&|'"\\$`<>()#]/].map(e=>e.source).join("|"),"gy");function Rn(e,t){let n=de(e);if(!n)return"it has a substitution, a redirection, a comment, a subshell or an open quote.";let r=n.find(o=>!t.some(s=>pe(o,s)));return r&&`"${r}" fits no pattern.`}function qn(e,t){return de(e)?.some(n=>pe(n,`*${t}`))??!0}function he(e){return`'${e.replaceAll("'","'\\''")}'`}function de(e){let t=[[]],n=0;for(let{0:r,groups:o}of e.matchAll(jt)){n+=r.length;let s=t.at(-1)??[];o?.separator?t.push([]):o?.gap?s.length>0&&s.at(-1)!==" "&&s.push(" "):s.push(r)}return n<e.length?null:t.map(r=>r.join("").replace(/ $/,"")).filter(Boolean)}function pe(e,t){let n=t.replace(/:\*$/," *");return fe(e,n)||n.endsWith(" *")&&fe(e,n.slice(0,-2))}function fe(e,t){let[n="",...r]=t.split("*"),o=r.pop();if(o===void 0)return e===n;if(!e.startsWith(n))return!1;let s=n.length;for(let i of r){let a=e.indexOf(i,s);if(a<0)return!1;s=a+i.length}return e.slice(s).endsWith(o)}var Et=2**31-1,At=l().nullish().transform((e,t)=>{try{return vt(e?.trim()??"")}catch{return t.addIssue({code:"custom",message:"must be names or a regular expression"}),Z}}),St=g({type:l().default("command"),command:l().optional(),args:w(E.string()).optional(),if:l().optional(),timeout:E.number().positive().default(600)}).refine(({type:e,command:t})=>e!=="command"||t,"needs a command"),F=T(l(),w(g({matcher:At,hooks:w(St)}))).transform(e=>Object.entries(e).flatMap(([t,n])=>n.flatMap(r=>r.hooks.map(({type:o,command:s="",args:i,timeout:a,if:c})=>({event:t,matches:r.matcher,type:o,command:o==="command"?Ot(s,i):void 0,condition:c,timeoutMs:Math.min(a*1e3,Et)})))));function Ot(e,t){return t?[e,...t].map(n=>he(n).replace(/\$\{CLAUDE_PROJECT_DIR\}/g,`'"$&"'`)).join(" "):e}function vt(e){if(e===""||e==="*")return()=>!0;if(/^[\w\s|,-]+$/.test(e)){let n=e.split(/[|,]/).map(r=>r.trim().toLowerCase());return r=>n.includes(r.toLowerCase())||r==="Agent"&&n.includes("task")}let t=new RegExp(e);return n=>t.test(n)}var zt=g({hooks:F.default([]),disableAllHooks:z().default(!1)});async function ge(e){let t={hooks:[],faults:[]};for(let{source:n,tree:r,folder:o,label:s}of e){if(n!=="managed"&&n!=="project")continue;let i=me.join(o,n==="managed"?"managed-settings.json":"settings.json");try{let{hooks:a,disableAllHooks:c}=zt.parse(JSON.parse((await r.read(i))?.trim()||"{}"));c||t.hooks.push(...a)}catch(a){let c=a instanceof Q?Tt(a):y(a).replace(/\s+/g," ");t.faults.push(`${me.join(s,i)} cannot be read (${c}). Mend it: no agent runs without its hooks.`)}}return t}function Tt({issues:e}){return e.map(({path:t,message:n})=>`${t.join(".")||"the file"}: ${n}`).join("; ")}import{posix as lt}from"node:path";var ye=`---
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
`;var we=`---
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
`;var be=`---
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
`;var xe=`---
name: general-purpose
description: Carries out a task of several steps that needs searching, reading and running commands.
---

You are given one task, and you see it through alone. Nobody can answer a question: where the task is unclear, take the
likeliest reading and say that you did.

Look before you conclude, and run what can be run. Make independent calls at once. Do what was asked and no more.

Only your last message is read. Lead with the result, back it with paths, lines and what commands printed, and say plainly
what you could not do or check.
`;var ke=`---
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
`;var je=`---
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
`;var Qe=K(Ze(),1),Xe=K(gt(),1);function et(e){let t=e.replace(/\r\n?/g,`
`).trim();if(!/^---[ \t]*\n/.test(t)||!t.includes(`
---`))return{header:null,body:t};let n=(0,Qe.default)(t,{engines:{yaml:()=>({}),javascript:wn}});return{header:V(n.matter),body:n.content.trim()}}function wn(){throw new Error("The header must be YAML.")}function tt(e,t,n){let r=bn(e,t)??xn(e,t,n);for(let o of n){let s=e.match(new RegExp(`^${o}:(.*)`,"m"))?.[1]?.trim();s&&s.split(" #")[0]?.trim()===r[o]&&(r[o]=s)}return r}function bn(e,t){try{let n=rt(e);return t.every(r=>r in n||!e.includes(`
${r}:`))?n:null}catch{return null}}function xn(e,t,n){let r={},[o="",...s]=e.split(new RegExp(`^(${t.join("|")})[ \\t]*:`,"m"));nt(o);for(let i=0;i<s.length;i+=2){let[a="",c=""]=s.slice(i,i+2);if(a in r)throw new Error(`duplicate-key: "${a}" is given twice. Keep one.`);r[a]=kn(a,c,n.includes(a))}return r}function kn(e,t,n){nt(n?t:t.replace(/^[ \t].*/gm,""));try{let r=rt(`${e}: ${t}`);if(!n||Object.keys(r).length===1)return r[e]}catch(r){if(t.split(" #")[0]?.trim()==="*")return"*";if(!n)throw new Error(`bad-yaml: "${e}" cannot be read (${y(r).split(" at line")[0]}).`)}return t.trim()}function nt(e){let t=e.match(/^[ \t{"'-]*(tools|disallowedTools|hooks|permissionMode)["' \t]*:/m)?.[1];if(t)throw new Error(`bad-yaml: "${t}" must start its line, with no indent or quotes.`)}function rt(e){let t=(0,Xe.parse)(e,{logLevel:"error"})??{};if(typeof t!="object"||Array.isArray(t))throw new Error("it is not a mapping");return t}var ot=["low","medium","high","xhigh","max"],st=1e5,k=j([l(),X().transform(String)],"must be text").pipe(l().trim()),it=j([z(),ne()],"must be true or false").default(!1),at=E.number("must be a number").int("must be a whole number").positive("must be above 0"),G=j([l(),w(l())],"must be names, split by commas").transform(En),ct=g({name:k.pipe(l().regex(/^(?!-)[^:\p{Cc}]{1,256}$/u,"must have no colon and no leading dash")),description:k.pipe(l().min(1,"must not be empty")),prompt:l().trim().default(""),tools:G.transform(e=>e.includes("*")?null:e).default(null),disallowedTools:G.default([]),model:k.nullable().default(null),effort:j([k.pipe(l().toLowerCase()).pipe(C(ot)),ee()],`must be one of ${ot.join(", ")}`).optional(),maxTurns:at.optional(),permissionMode:k.optional(),skills:G.default([]),mcpServers:se.default([]),hooks:F.default([]),omitClaudeMd:it,autoCompactWindow:at.optional(),experimental:g({cacheTtl:C(["5m","1h"]).optional()}).optional(),isolation:k.optional(),background:it}),jn=["color","memory","initialPrompt"],ut=[...Object.keys(ct.shape),...jn];function H(e){let{header:t,body:n}=et(e);if(t===null&&/^---\s*\n/.test(n))throw new Error('unclosed-frontmatter: end the header with a line of "---".');if(t===null)throw new Error('no-frontmatter: start the file with a line of "---", and save it as UTF-8.');if(t.length>st)throw new Error(`too-large: keep the header under ${st} characters.`);return _({...tt(t,ut,["description","initialPrompt","color"]),prompt:n})}function _(e){let t=Object.fromEntries(Object.entries(e).filter(([,o])=>o!==null&&o!==""));"tools"in e&&(t.tools??=[]);let n=ct.safeParse(t);if(n.success)return{...n.data,unknownKeys:Object.keys(t).filter(o=>!ut.includes(o))};let r=n.error.issues.map(({path:o,message:s})=>String(o[0])in t?`${o.join(".")}: ${s}`:`${o.join(".")} is missing`);throw new Error(`bad-field: ${r.join("; ")}.`)}function En(e,t){let n=[""],r=0;for(let o of[e].flat().join(", ")){for(;o==="("&&n.length>1&&n.at(-1)==="";)n.pop();o==="("&&r++,o===")"&&r--,r<=0&&/[,\s]/.test(o)?n.push(""):n[n.length-1]+=o}return r!==0&&t.addIssue({code:"custom",message:"must close each parenthesis"}),n.filter(Boolean)}function ft(){return[ye,we,je,be,ke,xe].map(H).map(e=>({...e,source:"built-in",file:`agents/${e.name.toLowerCase()}.md`}))}async function ht(e){let t=[];for(let r of await ce(e,"agents"))t.push(await An(e,r));let n=r=>Number("error"in r&&r.error.startsWith("no-frontmatter"));return t.sort((r,o)=>n(r)-n(o))}async function An({tree:e,source:t,label:n},r){let o=lt.join(n,r),s=null;try{if(s=await e.read(r),s===null)throw new Error("unreadable: it is a link that leads nowhere, or out of its folder.");return{...H(s),source:t,file:o}}catch(i){return{name:s?.match(/^[ \t]*name[ \t]*:[ \t"']*([^"'#\r\n]+)/m)?.[1]?.trim()||lt.parse(r).name,source:t,file:o,error:y(i)}}}function dt(e="{}"){let t="the agents setting";return Object.entries(Sn(e)).map(([n,r])=>{try{return{..._({...r,name:n}),source:"json",file:t}}catch(o){return{name:n,source:"json",file:t,error:y(o)}}})}function Sn(e){try{return T(l(),te({})).parse(JSON.parse(e))}catch{throw new p('agents must be JSON, such as {"NAME": {"description": "...", "prompt": "..."}}.')}}var U=class{entries;places;shared;settings;#e=new Map;constructor(t,n,r,o){this.entries=t,this.places=n,this.shared=r,this.settings=o;for(let s of t.toReversed())this.#e.set(s.name,s)}find(t){let[,n,r]=t.match(/^([^:]+):(.+)$/)??[];return r?this.entries.find(({source:o,name:s,file:i})=>o==="plugin"&&s===r&&On.join("/",i).includes(`/${n}/agents/`)):this.#e.get(t)}get usable(){return this.entries.filter(t=>this.find(t.name)===t&&!("error"in t||pt(t)))}get(t){let n=this.find(t);if(!n){let o=this.usable.slice(0,50).map(s=>s.name);throw new p(`There is no agent "${t}". There are: ${o.join(", ")}.`)}let r="error"in n?n.error:pt(n);if("error"in n||r)throw new p(`The agent "${t}" in ${n.file} cannot run. ${r}`);if(this.shared.faults.length>0)throw new p(this.shared.faults.join(`
`));return n}};async function Fr(e){let t=await ae(e),n=async o=>(await Promise.all(t.filter(({source:s})=>s==="managed"===o).map(ht))).flat(),r=[...await n(!0),...dt(e.settings.agents),...await n(!1),...ft()];return new U(r,t,await ge(t),e.settings)}function pt(e){if(!(!e.tools?.length||e.tools.some(t=>re(t,e))))return`no-tools: none of its tools exists here (${e.tools.join(", ")}). Name some of Read, Grep, Glob and Bash.`}export{kt as a,ce as b,Rn as c,qn as d,he as e,et as f,tt as g,ot as h,Fr as i,pt as j};
/*! Bundled license information:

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
*/

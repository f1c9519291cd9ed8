import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var yt=["REFUTED","INCONCLUSIVE","CONFIRMED"];function z(t){return t.toSorted((e,n)=>yt.indexOf(e.verdict)-yt.indexOf(n.verdict))}function G(t){return{...t,evidence:[],promise:null,counterexample:null}}function l(t){return String(t).replace(/\B(?=(\d{3})+$)/g,",")}function h(t,e){return`${l(t)} ${e}${t===1?"":"s"}`}function w(t){return`$${t.toFixed(t>0&&t<.01?4:2)}`}function b({costUsd:t,costEstimated:e}){return e?`${w(t)} (estimated)`:w(t)}function d(t){let e=Math.round(t/1e3);if(e<10)return`${(t/1e3).toFixed(1)} s`;if(e<60)return`${e} s`;let n=Math.floor(e/60);return n<60?`${n} min ${e%60} s`:`${Math.floor(n/60)} h ${n%60} min`}function $t(t){return`${Number((t*100).toFixed(1))}%`}function k(t){return t.slice(0,7)}function m(t,e){return t.length>e?`${t.slice(0,e).replace(/[\ud800-\udbff]$/,"")}\u2026`:t}function J({figures:t,costEstimated:e}){let n=Object.entries(t.inconclusiveShare).map(([r,o])=>`${$t(o)} ${r}`);return[["Would have been blocked",$t(t.blockedShare)],["Inconclusive",n.join(", ")||"0%"],["Median cost",b({costUsd:t.medianCostUsd,costEstimated:e})],["Median time",d(t.medianDurationMs)]]}var ne=/\x1b\[[\d;]*m/g,re=/(?<=[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])(?:\u200c|\u200d|\ufe0f)/u,oe=new RegExp(`(?![\\n\\t]|${re.source})[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\p{DI}]`,"gu"),ie=/<!--|##\[|^[^\S\n]*::/m,vt=/`{8}(?=`)/g;function W(t){return t.replaceAll(`\r
`,`
`).replace(oe,e=>{let n=(e.codePointAt(0)??0).toString(16);return n.length>4?`\\u{${n}}`:`\\u${n.padStart(4,"0")}`})}function f(t){return t.replace(ne,"")}function A(t){return W(f(t)).replace(/[\n\t]/g," ").replaceAll("##[","## [").replaceAll("<!--","<! --").replace(/^(\s*):(?=:)/,"$1: ")}function C(t){let e=A(t).trim().replace(vt,"$& ");if(!e)return"";let n="`".repeat(wt(e)+1),r=e.startsWith("`")||e.endsWith("`")?" ":"";return n+r+e+r+n}function S(t,e=""){let n=W(t).replace(/\n$/,"");if(ie.test(n)||n.match(vt))return`<pre><code>${n.replace(/[&<>@[:`\n]/g,o=>`&#${o.charCodeAt(0)};`)}</code></pre>`;let r="`".repeat(Math.max(3,wt(n)+1));return`${r}${e}
${n}
${r}`}function E(t){return A(t).replace(/\s+/g," ").trim().replace(/(?:`[^`]+`|\S)+/g,le).replace(/^(?:>|[-+](?= |$)|-(?=[- ]*$))/,"\\$&").replace(/^(\d+)([.)])(?= |$)/,"$1\\$2")}var se=/[#&*<>@[\\\]^`{|}~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|.\$|\$(?!\d)/u,ae=/:\/\/|www\.|GH-\d|:[\w+-]+:/i,ce=/^(?:<=?|[-=]?>=?|&&?)$/;function le(t){let[,e="",n="",r=""]=t.match(/^([^`]*)`([^`]+)`([^`]*)$/)??[];return n.trim()&&ct(e)&&ct(r)?e+C(n)+r:ct(t)||ce.test(t)?t:/.[.,;]$/.test(t)?C(t.slice(0,-1))+t.slice(-1):C(t)}function ct(t){return!se.test(t)&&!ae.test(t)}function wt(t){return(t.match(/`+/g)??[]).reduce((e,n)=>Math.max(e,n.length),0)}var me=139,lt={verified:"the claim withstood an attempt to refute it","tests-broken":"the change breaks the test suite",regression:"the change breaks something that worked","claim-unmet":"the code does not do what is claimed",contradicted:"the code contradicts the claim","no-model":"no model was available","model-error":"the model could not answer",budget:"the budget ran out",timeout:"time ran out","no-verdict":"the verifier gave no verdict","bad-evidence":"the evidence failed its checks",disputed:"no refutation survived its challenge",unverifiable:"the claim could not be checked","no-sandbox":"the sandbox could not start","setup-failed":"the project could not be set up","no-tests":"no test passed","tests-unreadable":"the test results could not be read","stale-base":"base could not be trusted for comparison","too-large":"a size limit was passed",error:"the run did not finish"};function Ct(t){let e=M(t),n=t.kind==="change"&&t.override?`Overridden by ${t.override.by}. `:"";return m(A(`${n}${e?`${e}: `:""}${B(t)}`),me)}function M(t){return t.kind==="agent"?t.report?null:"INCONCLUSIVE":t.kind==="backtest"&&t.verdict==="CONFIRMED"?null:t.verdict}function B(t){switch(t.kind){case"change":return pe(t);case"audit":return de(t);case"backtest":return ue(t);case"agent":return fe(t)}}function pe({verdict:t,reason:e,scope:n,tests:r}){return t==="CONFIRMED"&&n==="tests-only"?"nothing broke (only tests ran)":e==="tests-broken"&&r.broken.length?`the change breaks ${h(r.broken.length,"test")}`:t==="INCONCLUSIVE"?`${lt[e]} (${e})`:lt[e]}function de({verdict:t,reason:e,claims:n}){let r=i=>`${l(n.filter(a=>a.verdict===i).length)} of ${h(n.length,"claim")}`;if(t==="INCONCLUSIVE")return`${lt[e]} (${e}), with ${r("CONFIRMED")} verified`;if(t==="CONFIRMED")return`${r("CONFIRMED")} verified`;let o=n.some(i=>i.verdict==="REFUTED")?[`${r("REFUTED")} found false`]:[];return[...e==="tests-broken"?["the test suite fails"]:[],...o].join(", and ")}function ue({verdict:t,reason:e,changes:n}){let r=`${l(n.filter(o=>o.blocked).length)} of ${h(n.length,"change")}`;return t==="CONFIRMED"?`Backtest: the gate would have blocked ${r}`:`the backtest is incomplete (${e}), with ${r} blocked so far`}function fe({agent:t,report:e,problems:n}){let r=m(t,64);return e?`${e.partial?"Partial report":"Report"} from ${r}`:`${r} did not finish (${n[0]?.reason??"error"})`}function x({repositoryUrl:t},e){return t&&`${t}/commit/${y(e)}`}function H(t,e,n){let r=n.side==="base"&&e.base;if(!t.repositoryUrl||e.uncommitted&&!r)return;let o=/\.(md|mdx|markdown|rst|adoc)$/i.test(n.path)?"?plain=1":"";return`${t.repositoryUrl}/blob/${y(`${r||e.head}/${n.path}`)}${o}#L${n.line}`}function y(t){return t.replace(/[^\w./-]+/g,e=>Buffer.from(e).toString("hex").toUpperCase().replace(/../g,"%$&"))}function Rt(t,e){let n=e.scaled(12e3);return[...m(t,n).split(/^ *```[^`\n]*$/m).map((o,i)=>i%2?S(o.replace(/^\n/,"")):ge(o)),t.length>n&&"The report is cut here. It is whole in `result.json` and `report.html`."]}function ge(t){return t.split(`
`).map(he).filter(Boolean).join(`

`)}function he(t){let[,e="",n=t]=t.match(/^\s*([-*+]|\d{1,3}[.)]|#{1,6}) (.*)/s)??[],r=E(n.replace(/(?<!\S)\*\*([^*]+)\*\*(?![^\s:.,])/g,"$1"));return!e||!r?r:`${e.startsWith("#")?"####":e} ${r}`}function N({input:t,expected:e,actual:n}){return Object.entries({Input:t,Expected:e,Actual:n}).flatMap(([r,o])=>o?.trim()?[[r,o]]:[])}function P({exitCode:t}){return t===0?"passes":`fails (exit ${t})`}function Tt({base:t,head:e}){return t?`${P(t)} on base, ${P(e)} on head`:P(e)}function K(t){let e=t.kind==="change"?be(t):[];if("scope"in t&&t.scope==="tests-only"&&e.push({title:"Only tests ran",text:"No verifier examined the claim."}),"shard"in t&&t.shard){let{index:n,count:r}=t.shard;e.push({title:`Shard ${n} of ${r}`,text:"This is one part of the whole run."})}return t.kind==="agent"&&t.report?.patch&&e.push({title:"Files were edited",text:"The patch is in the output:",paths:[t.report.patch]}),t.sandbox==="none"&&e.push({title:"No sandbox",text:"Commands ran unconfined, under `sandbox: none`."}),e}function be({override:t,passed:e,verdict:n,gateFiles:r,unreviewed:o,agents:i}){let a=[];return t?a.push({title:"Overridden",text:`\`${t.by}\` passed this commit: ${t.reason}`}):e&&n!=="CONFIRMED"&&a.push({title:"Not blocking",text:"The `fail-on` and `tolerate` settings let this result pass."}),r.length>0&&a.push({title:"This change edits the gate's own files",text:"Review them by hand:",paths:r}),o.length>0&&i.length>0&&a.push({title:"Not reviewed",text:"No verifier finished with:",paths:o}),a}function Y({summary:t="",problems:e}){return[...new Map(e.map(r=>[r.message,r])).values()].filter(({message:r})=>!t.includes(r))}var Z=class{#t;constructor(e){this.#t=e}scaled(e){return Math.floor(e*this.#t)}prose(e,n){return E(m(e,this.scaled(n)))}code(e,n=200){return C(m(e,this.scaled(n)))}some(e,n,r){let o=e.slice(0,Math.min(n,this.scaled(2*n))).map(r),i=e.length-o.length;return i>0?[...o,`and ${l(i)} more`]:o}};function I(t){return t.filter(Boolean).join(`

`)}function F(t){return t.map(e=>`- ${e}`).join(`
`)}function $(t){return`| ${t.map(e=>e.replaceAll("|","\\|")).join(" | ")} |`}function O(t,e){return[$(t),$(t.map(()=>"---")),...e].join(`
`)}function At(t,e){return I([`<details><summary>${t}</summary>`,...e,"</details>"])}function v(t,e){return e?`[${t}](${e})`:t}var ke=/^(?:\s*\S+(?!\S)){0,300}/,xe=600,ye=6e3;function j(t,e){let{room:n}=e,{summary:r,promise:o,counterexample:i,evidence:a}=t;return[n.prose(m(r,r.match(ke)?.[0].length??0),3e3),o&&`**Promised:** \u201C${n.prose(o,400)}\u201D`,i&&ve(i,n),F(n.some(a,6,c=>$e(c,e))),i&&we(i,n),Q(t,n)]}function Q(t,e){let n=({reason:r,message:o})=>`\`${r}\`: ${e.prose(o,800)}`;return F(e.some(Y(t),6,n))}function X({title:t,text:e,paths:n=[]},r){return`**${t}.** ${r.prose(e,600)} ${r.some(n,8,o=>r.code(o)).join(", ")}`.trim()}function mt(t,{room:e,links:n,commits:r}){let o=H(n,r,t),i=o&&o.length<=xe&&!t.path.includes("]:");return v(e.code(`${t.path}:${t.line}`),i?o:void 0)}function $e(t,e){let n=t.side==="base"?" on base":"";return`${mt(t,e)}${n}: ${e.room.code(t.quote.replace(/\s+/g," "),160)}`}function ve(t,e){let n=N(t),r=n.map(([o])=>o);return n.length>0&&O(r,[$(n.map(([,o])=>e.prose(o,400)))])}function we(t,e){let{files:n,command:r,head:o}=t,a=n.reduce((p,{path:u,content:at})=>p+u.length+at.length,r.length)>e.scaled(ye)?["The probe is too long to show here. It is whole in `result.json` and `report.html`."]:[...n.flatMap(({path:p,content:u})=>[e.code(p),S(u,Ce(p))]),S(r,"sh")],c=m(f(o.output).trim(),e.scaled(1200));return At(`Counterexample: ${Tt(t)}`,[...a,c&&"It prints:",c&&S(c,"text"),"Keep it as a test, or check a fix with `refuter replay` on the output folder."])}function Ce(t){let e=t.match(/\.([a-z]{1,5})$/)?.[1]??"";return["math","stl"].includes(e)?"":e}var U={CONFIRMED:"\u2705",REFUTED:"\u274C",INCONCLUSIVE:"\u26A0\uFE0F"};function St({claims:t},e){let{room:n}=e,r=z(t),o=c=>$([Nt(c),n.prose(c.claim,300),mt(c.source,e)]),i=c=>I([`#### ${U[c.verdict]} ${n.prose(c.claim,300)}`,...j(c,e)]),a=r.filter(({verdict:c})=>c==="REFUTED");return[t.length>0&&O(["Verdict","Claim","Source"],n.some(r,40,o)),...n.some(a,5,i)]}function Et(t,{room:e,links:n}){let r=J(t),o=a=>$([v(e.code(k(a.commit)),x(n,a.commit)),e.prose(a.subject,100),Nt(a),a.blocked?"**blocked**":"passed",w(a.costUsd),d(a.durationMs)]),i=["Commit","Change","Verdict","Gate","Cost","Time"];return[O(r.map(([a])=>a),[$(r.map(([,a])=>a))]),t.changes.length>0&&O(i,e.some(t.changes,50,o))]}function Nt({verdict:t,reason:e}){return`${U[t]} ${t}${t==="CONFIRMED"?"":` \`${e}\``}`}var Re=10,Te=10,Ae=3;function tt({total:t,failed:e,skipped:n}){if(t===null)return null;let r=[h(t,"test")];return e!==null&&r.push(`${e?l(e):"none"} failed`),n&&r.push(`${l(n)} skipped`),r.join(", ")}function pt({kind:t,tests:e}){return[["broken",t==="audit"?"Failing":"Broken by this change"],["preexisting","Already failing on base"],["flaky","Flaky, passed on a rerun"],["removed","Removed or newly skipped"],["proving","Proving, failing without this change"]].map(([r,o])=>({kind:r,title:o,tests:e[r]})).filter(({tests:r})=>r.length>0)}function Ot(t){let e=Re;return pt(t).map(n=>{if(n.kind==="proving")return{...n,named:Ae};if(n.kind==="removed")return{...n,named:Te};let r=Math.min(e,n.tests.length);return e-=r,{...n,named:r}})}function et({commonCause:t,passWithoutChange:e,editedScripts:n}){let r=[];return t&&r.push({title:"Likely cause",text:t}),e&&r.push({title:"No proving test",text:"The new or edited tests also pass without the change."}),n.length>0&&r.push({title:"Test script edited",text:"The change alters how tests are run in:",paths:n}),r}function dt(t,e){let{command:n}=t.tests,r=tt(t.tests),o=({name:i,message:a=""})=>[e.code(i),e.code(a.replace(/\s+/g," "),240)].filter(Boolean).join(": ");return[n&&`**Suite:** ${e.code(n)}${r?` \xB7 ${r}`:""}`,...Ot(t).flatMap(({kind:i,title:a,tests:c,named:p})=>{let u=`${a} (${l(c.length)})`;return p===0?`${u}.`:i==="broken"?[`${u}:`,F(e.some(c,p,o))]:`${u}: ${e.some(c,p,({name:at})=>e.code(at)).join(", ")}`}),...et(t.tests).map(i=>X(i,e))]}var Se=15e3,Ee=[1,.7,.5,.35,.25,.15,.1,.05,.02];function Lt(t,e={}){return Mt(n=>[Ne(t),...K(t).map(r=>`> ${X(r,n)}`),...Oe(t,{room:n,links:e,commits:t}),It([Le(t,e),b(t),d(t.durationMs),...Pt(e)])])}function Xn(t,e={}){let{headCommit:n}=e;return Mt(r=>[`### ${U.INCONCLUSIVE} INCONCLUSIVE: Refuter could not run`,...r.some(t.trim().split(`
`),20,o=>r.prose(o,1e3)),It([n&&Bt(n,e),...Pt(e)])])}function Mt(t){let e=n=>`${I(t(new Z(n)))}
`;return e(Ee.find(n=>Buffer.byteLength(e(n))<=Se)??0)}function Ne(t){let e=M(t);return`### ${e?`${U[e]} ${e}: `:""}${E(B(t))}`}function Oe(t,e){let{room:n}=e;switch(t.kind){case"change":return[...j(t,e),...dt(t,n)];case"audit":return[...j(G(t),e),...dt(t,n),...St(t,e)];case"backtest":return[Q({problems:t.problems},n),...Et(t,e)];case"agent":return[...Rt(t.report?.text??"",n),Q(t,n)]}}function Le(t,e){return"uncommitted"in t&&t.uncommitted?"uncommitted work":Bt(e.headCommit??t.head,e)}function Bt(t,e){return v(C(k(t)),x(e,t))}function Pt({artifactUrl:t,runUrl:e}){return[t&&v("report and transcripts",t),e&&v("run",e)]}function It(t){return`<sub>${["Refuter",...t].filter(Boolean).join(" \xB7 ")}</sub>`}import{mkdir as rn,readFile as on,writeFile as xt}from"node:fs/promises";import{join as q}from"node:path";import{createHash as Me}from"node:crypto";var Be={"claim-unmet":"A probe shows that the code does not do what a standing claim says.",contradicted:"The code contradicts a standing claim.","tests-broken":"The test suite fails, and fails again on a rerun."};function Ft(t){let e=t.claims.filter(({verdict:o})=>o==="REFUTED"),r={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"Refuter",rules:Object.entries(Be).map(([o,i])=>({id:o,shortDescription:{text:i}}))}},invocations:[{executionSuccessful:t.problems.length===0,toolExecutionNotifications:t.problems.map(o=>({level:"warning",descriptor:{id:o.reason},message:D(o.message)}))}],results:[...t.reason==="tests-broken"?[Ie(t)]:[],...e.map(Pe)]}]};return`${JSON.stringify(r,null,2)}
`}function Pe({claim:t,source:e,reason:n,summary:r,evidence:o,counterexample:i}){let a=i?N(i).map(([c,p])=>`${c}: ${p}`):[];return{ruleId:n,level:"error",message:D(`Refuted: "${t}"`,r,...a),locations:[nt(o[0]??e)],relatedLocations:[{id:0,...nt(e),message:D("The claim")},...o.map((c,p)=>({id:p+1,...nt(c),message:D(c.quote)}))],partialFingerprints:{"claim/v1":Me("sha256").update(t).digest("hex")}}}function Ie({tests:t,claims:e}){return{ruleId:"tests-broken",level:"error",message:D("The test suite fails.",...t.broken.slice(0,10).map(({name:n})=>n)),locations:[nt({path:e[0]?.source.path??".",line:1})],partialFingerprints:{"claim/v1":"suite"}}}function nt({path:t,line:e}){return{physicalLocation:{artifactLocation:{uri:y(t)},region:{startLine:e}}}}function D(...t){return{text:t.map(n=>A(m(n,3e3))).join(`
`).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")}}import{createWriteStream as Ye}from"node:fs";import{readFile as Ze,stat as Qe}from"node:fs/promises";import{join as te}from"node:path";import{pipeline as Xe}from"node:stream/promises";import{createHash as Ge}from"node:crypto";var jt=`/* Tables and the timeline */
table {
  width: 100%;
  min-width: 44rem;
  border-collapse: collapse;
  font-size: 0.875rem;
  overflow-wrap: normal;
}
th,
td {
  padding: 0.55rem 1rem;
  font-weight: 400;
  text-align: left;
}
tbody th {
  overflow-wrap: anywhere;
}
tbody tr,
tfoot tr {
  border-top: 1px solid var(--line);
}
tfoot {
  background: var(--well);
}
.figure {
  font-variant-numeric: tabular-nums;
  text-align: right;
  white-space: nowrap;
}
.timeline tbody th {
  min-width: 12rem;
}
.span {
  width: 36%;
}
svg {
  display: block;
  width: 100%;
  height: 0.6rem;
  border-radius: 4px;
  background: var(--well);
  fill: var(--accent);
}

/* Transcripts */
.search {
  display: flex;
  align-items: center;
  gap: 0.75rem;
  padding-right: 0.75rem;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.search:focus-within {
  outline: 2px solid var(--accent);
}
.search input {
  flex: 1;
  min-width: 0;
  padding: 0.65rem 1rem;
  border: 0;
  outline: 0;
  background: none;
  color: inherit;
  font: inherit;
}
.search input::placeholder,
output {
  color: var(--quiet);
  font-size: 0.875rem;
}
kbd {
  padding: 0.1rem 0.45rem;
  border: 1px solid var(--line);
  border-radius: 5px;
  color: var(--quiet);
}
.hits {
  margin-left: auto;
}
.transcript ol {
  margin: 0;
  padding: 0.4rem 0.75rem 0.4rem 0;
  border-block: 1px solid var(--line);
  font-size: 0.875rem;
  list-style: none;
}
.transcript li {
  display: grid;
  grid-template-columns: 3.5rem minmax(0, 1fr);
  align-items: baseline;
}
.clock {
  padding-right: 0.6rem;
  color: var(--quiet);
  font-size: 0.75rem;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
li summary,
.said {
  display: flex;
  align-items: baseline;
  gap: 0.6rem;
  padding: 0.3rem 0.5rem;
  border-radius: 6px;
  font-weight: 400;
}
.said {
  padding-left: 1.5rem;
}
.said p {
  margin: 0;
  white-space: pre-wrap;
}
.label {
  flex: none;
  min-width: 4.5rem;
  max-width: 40%;
  font-size: 0.8125rem;
}
.tool .label {
  color: var(--accent);
}
.system,
.thinking,
.note,
.preview {
  color: var(--quiet);
}
.thinking p {
  font-style: italic;
}
.preview {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.tool .preview {
  font: 0.8125rem var(--mono);
}
li pre {
  margin: 0.25rem 0 0.5rem 1.5rem;
  border-radius: 8px;
  background: var(--well);
  color: var(--ink);
}
li pre + pre {
  border: 1px solid var(--line);
  background: none;
}
.more button {
  grid-column: 2;
  justify-self: start;
  margin: 0.5rem;
  padding: 0.35rem 0.9rem;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--well);
  color: inherit;
  font: inherit;
  cursor: pointer;
}
.file {
  margin: 0.5rem 1rem;
}
`;var R=class{source;constructor(e){this.source=e}};function s(t,...e){let n=t.map(r=>r.replace(/\n\s*/g,`
`));return new R(n.reduce((r,o,i)=>r+Ut(e[i-1])+o))}function Ut(t){return t instanceof R?t.source:Array.isArray(t)?t.map(Ut).join(""):t===!1||t===null||t===void 0?"":W(String(t)).replace(/[&<>"']/g,e=>`&#${e.charCodeAt(0)};`)}function g(t){return f(t).split(/`([^`\n]+)`/).map((e,n)=>n%2?s`<code>${e}</code>`:e)}function rt(t){return s`<pre tabindex="0"><code>${t.trimEnd()}</code></pre>`}function T(t,e){return e?s`<a href="${e}">${t}</a>`:t}function L(t,e){let n=t.map(([r,o])=>s`<div><dt>${r}</dt><dd>${o}</dd></div>`);return t.length>0&&s`<dl class="${e}">${n}</dl>`}function Dt(t){let e=n=>l(t.agents.reduce((r,o)=>r+o[n],0));return s`
    <div class="card scrolls" tabindex="0"><table class="timeline">
      <thead><tr>
        <th>Agent</th><th class="span">Timeline</th><th class="figure">Time</th><th class="figure">Turns</th>
        <th class="figure">Tokens in</th><th class="figure">Tokens out</th><th class="figure">Cost</th>
      </tr></thead>
      <tbody>${t.agents.map((n,r)=>je(n,r,t))}</tbody>
      <tfoot><tr>
        <th colspan="2">Whole run</th>
        ${ot([d(t.durationMs),e("turns"),e("inputTokens"),e("outputTokens"),b(t)])}
      </tr></tfoot>
    </table></div>
    <p class="aside">${e("tokensBehindGate")} tokens of reading and reasoning never left the agents' own contexts.</p>`}function je(t,e,n){let r=u=>Math.min(Math.max(u/n.durationMs||0,0),1)*100,o=Math.min(r(Date.parse(t.startedAt)-Date.parse(n.startedAt)),99),i=Math.max(r(t.durationMs),1),{turns:a,inputTokens:c,outputTokens:p}=t;return s`
    <tr>
      <th>${t.parent&&"\u21B3 "}<a href="#transcript-${e}">${t.name}</a><small>${t.model}</small></th>
      <td><svg aria-hidden="true"><rect x="${o.toFixed(1)}%" width="${i.toFixed(1)}%" height="100%" rx="4"/></svg></td>
      ${ot([d(t.durationMs),l(a),l(c),l(p),b(t)])}
    </tr>`}function ot(t){return t.map(e=>s`<td class="figure">${e}</td>`)}function Vt(t){let e=t.map(({name:n,turns:r,transcript:o},i)=>s`
      <details class="card transcript" id="transcript-${i}">
        <summary>${n} <span class="aside">${h(r,"turn")}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="aside file">As written: <a href="${y(`./${o}`)}">${o}</a></p>
      </details>`);return s`
    <div class="search" role="search">
      <input type="search" id="search" aria-label="Search the transcripts" placeholder="Search every transcript" aria-keyshortcuts="/">
      <output id="found" for="search"></output><kbd>/</kbd>
    </div>
    <noscript><p class="notice">Reading and searching transcripts on this page needs JavaScript.</p></noscript>
    ${e}`}function V(t){return[t.summary&&s`<p class="summary">${g(t.summary)}</p>`,t.promise&&s`<blockquote><b>Promised</b> ${g(t.promise)}</blockquote>`,ut(t)]}function ut(t){return Y(t).map(({reason:e,message:n})=>_({title:e,text:n}))}function _({title:t,text:e,paths:n=[]}){let r=n.map(o=>s` <code>${o}</code>`);return s`<p class="notice"><b>${t}.</b> ${g(e)}${r}</p>`}function it(t){let{base:e,head:n,files:r,command:o}=t,i=(a,c)=>s`<figure><figcaption>${a}</figcaption>${rt(c)}</figure>`;return s`
    ${L(N(t).map(([a,c])=>[a,g(c)]),"glance")}
    <div class="sides">${e&&_t("Base",e)}${_t("Head",n)}</div>
    <details class="card">
      <summary>The probe <span class="aside">Keep it as a test, or check a fix with <code>refuter replay</code></span></summary>
      ${r.map(({path:a,content:c})=>i(s`<code>${a}</code>`,c))}
      ${i("Command",o)}
    </details>`}function _t(t,e){let n=f(e.output);return s`
    <figure class="card side ${e.exitCode===0?"good":"bad"}">
      <figcaption><b>${t}</b> <span class="badge">${P(e)}</span></figcaption>
      ${n.trim()?rt(n):s`<p class="aside">It printed nothing.</p>`}
    </figure>`}function st(t,e){return t.map(n=>s`
      <figure class="card quote">
        <figcaption>${ft(n,e)}${n.side==="base"&&" on base"}</figcaption>
        ${rt(n.quote)}
      </figure>`)}function ft(t,{links:e,commits:n}){return T(s`<code>${t.path}:${t.line}</code>`,H(e,n,t))}var gt={CONFIRMED:"good",REFUTED:"bad",INCONCLUSIVE:"unsure"};function qt(t,e){return z(t).map(n=>s`
      <details class="card claim" ${n.verdict==="REFUTED"&&"open"}>
        <summary>${Gt(n.verdict)} <span>${g(n.claim)}</span></summary>
        <div class="inside">
          ${V(n)}
          ${n.counterexample&&it(n.counterexample)}
          ${st(n.evidence,e)}
          <p class="aside">Claimed in ${ft(n.source,e)} · ${n.reason} · ${w(n.costUsd)}</p>
        </div>
      </details>`)}function zt(t,e){let n=r=>s`
    <tr>
      <td>${T(s`<code>${k(r.commit)}</code>`,x(e,r.commit))}</td>
      <th><a href="${y(`./${r.folder}/report.html`)}">${r.subject||"No subject"}</a></th>
      <td>${Gt(r.verdict)}<small>${r.reasons.join(", ")}</small></td>
      <td>${r.blocked?s`<b>blocked</b>`:"passed"}</td>
      ${ot([w(r.costUsd),d(r.durationMs)])}
    </tr>`;return s`
    ${L(J(t),"tiles")}
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>
        <th>Commit</th><th>Change</th><th>Verdict</th><th>Gate</th><th class="figure">Cost</th><th class="figure">Time</th>
      </tr></thead>
      <tbody>${t.changes.map(n)}</tbody>
    </table></div>`}function Gt(t){return s`<span class="badge ${gt[t]}">${t}</span>`}var Jt=`/* The finding */
.summary {
  max-width: 50rem;
  margin-block: 0.75rem;
  white-space: pre-line;
}
header .summary {
  font-size: 1.0625rem;
}
blockquote {
  margin: 0.75rem 0;
  padding-left: 0.9rem;
  border-left: 3px solid var(--line);
}
.notice {
  max-height: 14rem;
  margin-block: 0.5rem;
  padding: 0.55rem 0.9rem;
  overflow: auto;
  border-left: 3px solid var(--tone);
  border-radius: 4px;
  background: color-mix(in srgb, var(--tone) 9%, var(--card));
}
dt,
thead th {
  color: var(--quiet);
  font-size: 0.75rem;
  font-weight: 500;
}
.run {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem 2.25rem;
  margin-top: 1.25rem;
  font-size: 0.875rem;
}
.glance,
.tiles,
.sides {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
  gap: 0.75rem;
}
:is(.glance, .tiles) > div {
  padding: 0.7rem 1rem;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.glance dd {
  font: 0.9375rem / 1.6 var(--mono);
  white-space: pre-wrap;
}
.glance code {
  font: inherit;
}
.tiles dd {
  font-size: 1.375rem;
  font-weight: 600;
  letter-spacing: -0.01em;
}
.sides {
  margin-top: 0.75rem;
}
.side {
  margin: 0;
  border-top: 3px solid var(--tone);
}
.side pre {
  max-height: 16rem;
}
.side p {
  margin: 0.75rem 1rem;
}
figcaption {
  padding: 0.5rem 1rem;
  border-bottom: 1px solid var(--line);
  font-size: 0.8125rem;
}
.side figcaption {
  display: flex;
  align-items: center;
  justify-content: space-between;
  font-size: 0.875rem;
}
details > figure {
  border-top: 1px solid var(--line);
}
:is(details > figure, .quote) figcaption {
  background: var(--well);
}
.passage {
  max-height: 36rem;
  padding: 0.8rem 1rem;
  overflow: auto;
  white-space: pre-wrap;
}
.inside {
  padding: 0.25rem 1rem;
  border-top: 1px solid var(--line);
}

/* Whatever folds */
summary {
  display: flex;
  align-items: baseline;
  gap: 0.6rem;
  padding: 0.65rem 1rem;
  font-weight: 550;
  list-style: none;
  cursor: pointer;
}
summary::-webkit-details-marker {
  display: none;
}
summary::before {
  flex: none;
  width: 0.4rem;
  height: 0.4rem;
  border: solid var(--quiet);
  border-width: 0 1.5px 1.5px 0;
  content: "";
  rotate: -45deg;
  translate: 0 -0.12rem;
}
[open] > summary::before {
  rotate: 45deg;
}
summary:hover {
  background: var(--well);
}
.tests {
  max-height: 32rem;
  margin: 0;
  padding: 0;
  overflow: auto;
  list-style: none;
}
.tests li {
  padding: 0.55rem 1rem;
  border-top: 1px solid var(--line);
}
.tests samp {
  display: block;
  margin-top: 0.25rem;
  color: var(--quiet);
  font-size: 0.75rem;
  white-space: pre-wrap;
}
`;var Wt=`:root {
  color-scheme: light dark;
  --page: light-dark(#fbfbfa, #0f1115);
  --card: light-dark(#ffffff, #171a20);
  --well: light-dark(#f4f4f2, #1e222a);
  --line: light-dark(#e2e2de, #2c313b);
  --ink: light-dark(#1b1d22, #e7e9ee);
  --quiet: light-dark(#5d626c, #a0a7b4);
  --accent: light-dark(#3553cc, #94abff);
  --tone: var(--accent);
  --mono: ui-monospace, "SF Mono", "Cascadia Code", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --column: min(66rem, 100% - 2.5rem);
  scroll-padding-top: 4rem;
}
.good {
  --tone: light-dark(#14703c, #5fd391);
}
.bad {
  --tone: light-dark(#b92230, #ff8b8f);
}
.unsure,
.notice {
  --tone: light-dark(#855800, #eebd5c);
}

* {
  box-sizing: border-box;
}
body {
  margin: 0;
  background: var(--page);
  color: var(--ink);
  font:
    0.9375rem / 1.55 Inter,
    system-ui,
    sans-serif;
  overflow-wrap: anywhere;
}
a {
  color: var(--accent);
  text-decoration-color: color-mix(in srgb, currentColor 35%, transparent);
  text-underline-offset: 0.2em;
}
a:hover {
  text-decoration-color: currentColor;
}
b {
  font-weight: 600;
}
:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
  border-radius: 6px;
}
a:focus-visible {
  outline-offset: 2px;
}
figure,
dl,
dd,
pre {
  margin: 0;
}
code,
samp,
kbd {
  font: 0.875em var(--mono);
}
pre {
  position: relative;
  max-height: 26rem;
  padding: 0.75rem 1rem;
  overflow: auto;
  font: 0.8125rem / 1.55 var(--mono);
  white-space: pre-wrap;
  tab-size: 4;
}
pre code {
  font: inherit;
}
:is(.summary, .notice, .passage, blockquote) code {
  padding: 0.1em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--ink) 7%, transparent);
}
mark {
  border-radius: 3px;
  background: #ffdf6b;
  color: #1b1d22;
}
small {
  display: block;
  color: var(--quiet);
  font-size: 0.75rem;
  font-weight: 400;
}
.aside {
  color: var(--quiet);
  font-size: 0.8125rem;
  font-weight: 400;
}
.badge {
  flex: none;
  padding: 0.1rem 0.55rem;
  border-radius: 1rem;
  background: color-mix(in srgb, var(--tone) 12%, transparent);
  color: var(--tone);
  font:
    600 0.75rem / 1.5 Inter,
    system-ui,
    sans-serif;
  white-space: nowrap;
}
.badge:empty {
  display: none;
}
.card {
  margin-block: 0.75rem;
  overflow: clip;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.scrolls {
  overflow-x: auto;
}

/* The frame of the page */
nav {
  position: sticky;
  z-index: 2;
  top: 0;
  border-bottom: 1px solid var(--line);
  background: var(--page);
}
nav > div,
header > div,
main {
  width: var(--column);
  margin-inline: auto;
}
nav > div {
  display: flex;
  gap: 1.25rem;
  overflow-x: auto;
}
nav [href] {
  flex: none;
  margin-block: 0.7rem;
  color: var(--quiet);
  font-size: 0.8125rem;
  text-decoration: none;
}
nav [href]:hover {
  color: var(--ink);
}
nav .brand {
  margin-right: auto;
  color: var(--ink);
  font-weight: 700;
}
header {
  padding-block: 2.25rem 1.5rem;
  border-bottom: 1px solid var(--line);
  background: linear-gradient(color-mix(in srgb, var(--tone) 9%, var(--page)), var(--page));
}
h1 {
  margin: 0 0 0.75rem;
  font-size: clamp(1.4rem, 4vw, 2rem);
  font-weight: 650;
  letter-spacing: -0.02em;
  line-height: 1.2;
}
.verdict {
  display: table;
  margin-bottom: 0.8rem;
  padding: 0.35rem 0.7rem;
  border-radius: 6px;
  background: var(--tone);
  color: var(--page);
  font-size: 0.8125rem;
  font-weight: 700;
  letter-spacing: 0.08em;
}
.finding {
  display: block;
}
.finding::first-letter {
  text-transform: uppercase;
}
main {
  padding-bottom: 4rem;
}
h2 {
  margin: 2.25rem 0 0.75rem;
  font-size: 1.125rem;
  font-weight: 650;
  letter-spacing: -0.01em;
}
#transcripts {
  min-height: 70vh;
}
`;var Ve={broken:"bad",preexisting:"unsure",flaky:"unsure",removed:"unsure",proving:"good"},Ht=1e3;function ht(t){let{command:e}=t.tests,n=tt(t.tests);return[e?s`<p><code>${e}</code> <span class="aside">${n&&`\xB7 ${n}`}</span></p>`:s`<p class="aside">No suite ran.</p>`,et(t.tests).map(_),pt(t).map(_e)]}function _e({kind:t,title:e,tests:n}){let r=n.length-Ht;return s`
    <details class="card ${Ve[t]}" ${t==="broken"&&"open"}>
      <summary>${e} <span class="badge">${l(n.length)}</span></summary>
      <ul class="tests" tabindex="0">
        ${n.slice(0,Ht).map(qe)}
        ${r>0&&s`<li>and ${l(r)} more, in <a href="result.json">result.json</a></li>`}
      </ul>
    </details>`}function qe({name:t,message:e}){return s`<li><code>${t}</code>${e&&s`<samp>${m(f(e),2e3)}</samp>`}</li>`}var bt=`// Runs in report.html. A transcript is parsed when first needed and drawn a page at a time, always as text nodes.

const PAGE = 100;
const FOLD_PAST = 1500;
const MOST_MARKS = 200;
/** A search opens this many transcripts by itself. */
const MOST_OPENED = 5;

const search = document.querySelector('#search');
const transcripts = [...document.querySelectorAll('.transcript')].map((frame, index) => ({ frame, index }));
/** The search as a pattern, or null. */
let wanted = null;

/** A step is one thing that happened: \`{kind, label, time, text}\`, and for a tool call its \`hint\` and \`result\`. */
function stepsOf(transcript) {
  transcript.steps ??= parse(document.querySelector(\`#lines-\${transcript.index}\`)?.textContent);
  return transcript.steps;
}

function parse(lines) {
  if (lines === undefined) return [{ kind: 'note', label: 'Note', text: 'This transcript is not in the page.' }];
  const calls = new Map();
  return lines.split('\\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return stepsIn(entry, calls).map((step) => Object.assign(step, { time: Date.parse(entry.time) }));
    } catch {
      // A run that was killed may leave half a line.
      return line.trim() ? [{ kind: 'note', label: 'Unreadable', text: line }] : [];
    }
  });
}

function stepsIn(entry, calls) {
  if (entry.type === 'start') {
    return [{ kind: 'system', label: 'System', text: \`\${entry.system}\\n\\nTools: \${entry.tools.join(', ')}\` }];
  }
  if (entry.type === 'note') return [{ kind: 'note', label: 'Note', text: textOf(entry.text) }];
  if (entry.type === 'end') return [{ kind: 'note', label: 'End', text: textOf(entry.outcome) }];
  const blocks = typeof entry.content === 'string' ? [{ type: 'text', text: entry.content }] : entry.content;
  return blocks.flatMap((block) => stepIn(block, entry.type, calls) ?? []);
}

function stepIn(block, speaker, calls) {
  if (block.type === 'tool_use') {
    const hint = Object.values(block.input).find((value) => typeof value === 'string') ?? '';
    calls.set(block.id, { kind: 'tool', label: block.name, hint, text: fieldsOf(block.input) });
    return calls.get(block.id);
  }
  if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
    Object.assign(calls.get(block.tool_use_id), { result: textOf(block.content), failed: block.is_error });
    return null;
  }
  if (/thinking$/.test(block.type)) {
    return block.thinking ? { kind: 'thinking', label: 'Thinking', text: textOf(block.thinking) } : null;
  }
  return {
    kind: speaker === 'user' ? 'user' : 'agent',
    label: speaker === 'user' ? 'Given' : 'Agent',
    text: textOf(block),
  };
}

function textOf(content = '') {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map((block) => textOf(block)).join('\\n');
  return typeof content?.text === 'string' ? content.text : JSON.stringify(content);
}

/** A call's arguments, with files and commands as they were typed and not as JSON strings. */
function fieldsOf(value, name = '') {
  if (typeof value !== 'object' || value === null) return \`\${name}:\${/\\n/.test(value) ? '\\n' : ' '}\${value}\`;
  return Object.entries(value)
    .map(([key, inner]) => fieldsOf(inner, name ? \`\${name}.\${key}\` : key))
    .join('\\n');
}

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** The text as nodes, with the search's matches marked. */
function marked(raw) {
  const text = raw.replace(
    /\\p{Bidi_Control}/gu,
    (control) => \`\\\\u\${control.charCodeAt(0).toString(16).padStart(4, '0')}\`,
  );
  if (!wanted) return [text];
  const pieces = text.split(wanted);
  const first = pieces.splice(0, 2 * MOST_MARKS);
  return [...first.map((piece, index) => (index % 2 ? element('mark', '', piece) : piece)), pieces.join('')];
}

/** One line that stands for a folded step: where it matches, or else how it starts. */
function preview(step) {
  const text = (wanted && [step.text, step.result].find((part) => part && wanted.test(part))) || step.hint || step.text;
  const start = wanted ? Math.max(text.search(wanted) - 30, 0) : 0;
  return \`\${start > 0 ? '\u2026' : ''}\${text.slice(start, start + 240)}\`;
}

function folded(step, label) {
  const failed = step.failed ? [element('span', 'badge bad', 'error')] : [];
  const line = element('span', 'preview', ...marked(preview(step)));
  const details = element('details', '', element('summary', '', label, line, ...failed));
  const fill = () => {
    for (const text of [step.text, step.result].filter(Boolean)) {
      const pane = details.appendChild(Object.assign(element('pre', '', ...marked(text)), { tabIndex: 0 }));
      pane.scrollTop = (pane.querySelector('mark')?.offsetTop ?? 0) - 60;
    }
  };
  details.addEventListener('toggle', fill, { once: true });
  return details;
}

function draw(step, startTime) {
  const seconds = Math.round((step.time - startTime) / 1000);
  const clock = seconds >= 0 ? \`\${Math.floor(seconds / 60)}:\${String(seconds % 60).padStart(2, '0')}\` : '';
  const label = element('b', 'label', step.label);
  const folds = step.kind === 'tool' || step.kind === 'system' || step.text.length > FOLD_PAST;
  const body = folds ? folded(step, label) : element('div', 'said', label, element('p', '', ...marked(step.text)));
  return element('li', step.kind, element('span', 'clock', clock), body);
}

function showPage(transcript, from) {
  const list = transcript.frame.querySelector('ol');
  const steps = transcript.hits ?? stepsOf(transcript);
  const items = steps.slice(from, from + PAGE).map((step) => draw(step, stepsOf(transcript)[0].time));
  list.append(...items);
  const left = steps.length - from - PAGE;
  if (left > 0) {
    const more = list.appendChild(element('li', 'more', element('button', '', \`Show more (\${left} left)\`)));
    more.firstChild.addEventListener('click', () => {
      more.remove();
      Object.assign(showPage(transcript, from + PAGE), { tabIndex: -1 }).focus();
    });
  }
  return items[0];
}

function refresh(transcript) {
  const { frame } = transcript;
  if (frame.open && !frame.querySelector('li')) showPage(transcript, 0);
}

function find(text) {
  wanted = text ? new RegExp(\`(\${text.replace(/[\\\\^$.*+?()[\\]{}|]/g, '\\\\$&')})\`, 'i') : null;
  const matches = (step) => [step.label, step.text, step.result ?? ''].some((part) => wanted.test(part));
  let [total, opened] = [0, 0];
  for (const transcript of transcripts) {
    const { frame } = transcript;
    transcript.hits = wanted && stepsOf(transcript).filter(matches);
    const hits = transcript.hits?.length ?? 0;
    total += hits;
    frame.hidden = wanted !== null && hits === 0;
    frame.open = hits > 0 && opened++ < MOST_OPENED;
    frame.querySelector('.hits').textContent = hits || '';
    frame.querySelector('ol').replaceChildren();
    refresh(transcript);
  }
  document.querySelector('#found').value = wanted ? \`\${total} matching \${total === 1 ? 'step' : 'steps'}\` : '';
}

function reveal(hash) {
  const target = transcripts.find(({ frame }) => \`#\${frame.id}\` === hash);
  if (!target) return;
  if (target.frame.hidden) {
    search.value = '';
    find('');
  }
  target.frame.open = true;
  refresh(target);
}

for (const transcript of transcripts) transcript.frame.addEventListener('toggle', () => refresh(transcript));
search?.addEventListener('input', () => find(search.value.trim()));
addEventListener('click', (event) => reveal(event.target.closest('a')?.hash));
addEventListener('keydown', (event) => {
  if (event.key !== '/' || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
reveal(location.hash);
`;var Kt=Wt+Jt+jt;function Zt(t,e={}){let n=Ke(t,{links:e,commits:t}).filter(([,o])=>o),r=`default-src 'none'; style-src ${Yt(Kt)}; script-src ${Yt(bt)}; base-uri 'none'; form-action 'none'`;return s`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${r}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${Ct(t)} · Refuter</title>
    <style>${new R(Kt)}</style>
    <script type="module">${new R(bt)}</script>
    <nav aria-label="Sections"><div>
      <a class="brand" href="#top">Refuter</a>
      ${n.map(([o])=>s`<a href="#${o.toLowerCase()}">${o}</a>`)}
    </div></nav>
    ${Je(t,e)}
    <main>
      ${n.map(([o,i])=>s`<section id="${o.toLowerCase()}"><h2>${o}</h2>${i}</section>`)}
    </main>
  `.source}function Qt(t,e){return`<script type="application/jsonl" id="lines-${t}">${e.replaceAll("<","\\u003c")}</script>
`}function Je(t,e){let n=M(t),r=B(t);return s`
    <header class="${n?gt[n]:"neutral"}"><div>
      <h1>${n&&s`<span class="verdict">${n}</span> `}<span class="${n&&"finding"}">${r}</span></h1>
      ${We(t)}
      ${K(t).map(_)}
      ${L(He(t,e),"run")}
    </div></header>`}function We(t){return t.kind==="change"?V(t):t.kind==="audit"?V(G(t)):ut({problems:t.problems})}function He(t,e){let n=i=>T(s`<code>${k(i)}</code>`,x(e,i)),r=t.kind==="change"?t:null;return[["Gate",(r||t.kind==="audit")&&(t.passed?"passes":"fails")],["Base",r&&n(r.base)],["Head","uncommitted"in t&&t.uncommitted?"uncommitted work":n(e.headCommit??t.head)],["Cost",b(t)],["Time",d(t.durationMs)],["Started",T(`${t.startedAt.slice(0,16).replace("T"," ")} UTC`,e.runUrl)]].filter(([,i])=>i)}function Ke(t,e){let n=[["Agents",t.agents.length>0&&Dt(t)],["Transcripts",t.agents.length>0&&Vt(t.agents)]];switch(t.kind){case"change":return[["Counterexample",t.counterexample&&it(t.counterexample)],["Evidence",t.evidence.length>0&&st(t.evidence,e)],["Tests",ht(t)],["Claim",kt(t.claim)],...n];case"audit":return[["Claims",t.claims.length>0&&qt(t.claims,e)],["Tests",ht(t)],...n];case"backtest":return[["Changes",zt(t,e.links)]];case"agent":return[["Report",kt(t.report?.text)],["Task",kt(t.task)],...n]}}function kt(t){return t&&s`<div class="card passage" tabindex="0">${g(t.trim())}</div>`}function Yt(t){return`'sha256-${Ge("sha256").update(t).digest("base64")}'`}var tn=16*1048576,en=64*1048576;async function ee(t,e,n){await Xe(nn(t,e,n),Ye(te(t,"report.html")))}async function*nn(t,e,n){if(yield Zt(e,n),e.kind==="backtest")return;let r=en;for(let[o,{transcript:i}]of e.agents.entries()){let a=te(t,i),c=await Qe(a).catch(()=>null);!c||c.size>Math.min(r,tn)||(r-=c.size,yield Qt(o,await Ze(a,"utf8")))}}async function sn(t,e,n={}){if(await rn(t,{recursive:!0}),await xt(q(t,"result.json"),`${JSON.stringify(e,null,2)}
`),await xt(q(t,"comment.md"),Lt(e,n)),await ee(t,e,n),e.kind==="audit"&&await xt(q(t,"results.sarif"),Ft(e)),e.kind==="backtest")for(let{folder:r}of e.changes){let o=JSON.parse(await on(q(t,r,"result.json"),"utf8"));await sn(q(t,r),o,{repositoryUrl:n.repositoryUrl})}}export{A as a,E as b,l as c,w as d,b as e,d as f,k as g,m as h,J as i,Ct as j,M as k,B as l,z as m,G as n,N as o,Tt as p,K as q,Y as r,tt as s,Ot as t,et as u,Lt as v,Xn as w,sn as x};

"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var ie=Object.defineProperty;var ln=Object.getOwnPropertyDescriptor;var cn=Object.getOwnPropertyNames;var dn=Object.prototype.hasOwnProperty;var un=(e,t)=>{for(var n in t)ie(e,n,{get:t[n],enumerable:!0})},pn=(e,t,n,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of cn(t))!dn.call(e,a)&&a!==n&&ie(e,a,{get:()=>t[a],enumerable:!(r=ln(t,a))||r.enumerable});return e};var mn=e=>pn(ie({},"__esModule",{value:!0}),e);var ua={};un(ua,{a:()=>Ne,b:()=>te,c:()=>B,d:()=>g,e:()=>N,f:()=>x,g:()=>P,h:()=>F,i:()=>ne,j:()=>Pe,k:()=>nn,l:()=>rn,m:()=>je});module.exports=mn(ua);var d=require("./chunk-PM6OPQZV.js"),w=require("./chunk-FDLG4B7P.js"),A=require("./chunk-2XTNSOXP.js"),T=require("./chunk-723WC72C.js"),Vt=require("./chunk-NTUB355M.js"),re=require("./chunk-GITGMADO.js"),Ee=require("./chunk-23SPE4XP.js"),v=require("./chunk-GATQQBMO.js"),Bt=require("./chunk-ELWGOKID.js"),Ie=require("./chunk-VA7KPQWR.js"),Wt=require("./chunk-GUX2MTBY.js"),Jt=require("./chunk-LJATJTH6.js"),Ht=require("./chunk-DQUJEWPQ.js"),Kt=require("./chunk-AZ6XCZLL.js"),Gt=require("./chunk-OT2FTIX5.js"),Yt=require("./chunk-EPXOE4VI.js"),Qt=require("node:path"),Xt=require("node:util"),Zt=require("node:util"),en=require("node:path"),tn=require("node:util"),I=require("node:fs/promises"),W=require("node:path"),an=require("node:crypto"),ae=require("node:fs/promises"),k=require("node:path"),on=require("node:crypto"),sn=require("node:util");function oe(e){let t=new Set(e.claims.flatMap(({findings:r})=>r.map(({id:a})=>a))),n=new Set(e.claims.flatMap(({notes:r})=>r.map(({summary:a})=>a)));return{...e,summary:se(e),evidence:[],findings:e.findings.filter(({id:r})=>!t.has(r)),notes:e.notes.filter(({summary:r})=>!n.has(r))}}function Ae(e){return e.kind==="audit"?[oe(e),...e.claims]:[e]}function se({summary:e,findings:t}){return t.reduce((n,r)=>n.replace(`

${r.summary}

`,`

`),`

${e}

`).trim()}var hn=139,fn={paths:"nothing was checked, since every changed file is in skip-paths",draft:"nothing is checked until this draft is marked ready for review"},q={verified:"the claim withstood an attempt to refute it","tests-broken":"the change breaks the test suite",regression:"the change breaks something that worked","claim-unmet":"the code does not do what is claimed",contradicted:"the code contradicts the claim","no-model":"no model was available","model-error":"the model could not answer",budget:"the budget ran out",timeout:"time ran out","no-verdict":"the verifier gave no verdict","bad-evidence":"the verifier's evidence failed its checks",disputed:"no refutation survived its challenge",unverifiable:"the claim could not be checked","no-sandbox":"the sandbox could not start","setup-failed":"the project could not be set up","no-tests":"no test passed","not-tested":"some tests did not run, or guard nothing","not-exercised":"too little of the changed code was seen to run",skipped:"nothing was checked","tests-unreadable":"the test results could not be read","stale-base":"base could not be built on its own","too-large":"something is larger than its limit",error:"the run did not finish"};function Ne(e,t=hn){let n=Re(e),r=e.kind==="change"?e:null,a=[r?.override&&`Overridden by ${r.override.by}. `,n&&`${n}: `,Fe((0,A.a)(e)),r?.reused&&" (verdict reused)"];return(0,v.a)((0,w.b)(a.filter(Boolean).join("")),t)}function Re(e){return e.kind==="agent"?e.report?null:"INCONCLUSIVE":e.kind==="backtest"&&e.verdict==="CONFIRMED"?null:Le(e)}function Le({verdict:e,reason:t}){return t==="skipped"?"SKIPPED":e}function Fe(e){switch(e.kind){case"change":return gn(e);case"audit":return bn(e);case"backtest":return vn(e);case"agent":return kn(e)}}function gn({verdict:e,reason:t,scope:n,tests:r,findings:a,skipped:i}){if(i)return fn[i];if(e==="INCONCLUSIVE")return`${q[t]} (${t})`;if(e==="CONFIRMED"){let l=a.filter(({state:c})=>c==="intended").length;return n==="tests-only"?"nothing broke (only tests ran)":l>0?`nothing blocks, with ${(0,d.b)(l,"finding")} accepted as intended`:q[t]}let o=a.filter(T.a).length,s=t==="tests-broken"&&r.broken.length>0?`the change breaks ${(0,d.b)(r.broken.length,"test")}`:q[t];return o>1?`${s} (${(0,d.b)(o,"open finding")})`:s}function bn({verdict:e,reason:t,claims:n}){let r=i=>`${(0,d.a)(n.filter(o=>o.verdict===i).length)} of ${(0,d.b)(n.length,"claim")}`;if(e==="INCONCLUSIVE")return`${q[t]} (${t}), with ${r("CONFIRMED")} verified`;if(e==="CONFIRMED")return`${r("CONFIRMED")} verified`;let a=n.some(i=>i.verdict==="REFUTED")?[`${r("REFUTED")} found false`]:[];return[...t==="tests-broken"?["the test suite fails"]:[],...a].join(", and ")}function vn({verdict:e,reason:t,changes:n}){let r=`${(0,d.a)(n.filter(a=>a.blocked).length)} of ${(0,d.b)(n.length,"change")}`;return e==="CONFIRMED"?`Backtest: the gate would have blocked ${r}`:`the backtest is incomplete (${t}), with ${r} blocked so far`}function kn({agent:e,report:t,problems:n}){let r=(0,v.a)(e,64);return t?`${t.partial?"Partial report":"Report"} from ${r}`:`${r} did not finish (${n[0]?.reason??"error"})`}function wn({repositoryUrl:e},t){return e&&`${e}/commit/${H(t)}`}function $n(e,t,n){let r=n.side==="base"&&t.base;if(!e.repositoryUrl||t.uncommitted&&!r)return;let a=/\.(md|mdx|markdown|rst|adoc)$/i.test(n.path)?"?plain=1":"",i=e.headIsLocal&&e.headCommit||t.head;return`${e.repositoryUrl}/blob/${H(`${r||i}/${n.path}`)}${a}#L${n.line}`}function J(e){return H(`./${e}`)}function H(e){return e.replace(/[^\w./-]+/g,t=>Buffer.from(t).toString("hex").toUpperCase().replace(/../g,"%$&"))}var te={CONFIRMED:"good",REFUTED:"bad",INCONCLUSIVE:"unsure",SKIPPED:"neutral"},R=e=>e&&{kind:"code",text:e},Ue=e=>({kind:"code",text:e,inProse:!0}),B=e=>({kind:"verdict",verdict:e}),g=(e,t)=>({kind:"strong",text:e,tone:t}),N=(...e)=>P(e).length>0&&{kind:"quiet",content:e},b=(e,t)=>t?{kind:"link",content:e,url:t}:e,m=(...e)=>P(e).length>0&&{kind:"paragraph",content:e},qe=(...e)=>({kind:"heading",content:e});function S(e,t={}){return{kind:"listing",text:e,...t}}function y(e,t,n={}){return t&&{kind:"group",title:e,blocks:t,...n}}function le(e){let t=e.filter(([,n])=>n);return t.length>0&&{kind:"facts",facts:t}}function K(e,t){let n=e.filter(r=>F(r).length>0);return n.length>0&&{kind:"list",items:n,start:t}}var ce=e=>K(e.map(t=>m(t)));function j(e,...t){return P(t).length>0&&m(g(`${e}:`)," ",t)}function O(e,t){return t.filter(n=>P(n).length>0).map((n,r)=>[r>0&&e,n])}var x=(...e)=>O(" \xB7 ",e);function P(e){let t=[];for(let n of de(e)){let r=typeof n=="string"&&typeof t.at(-1)=="string";t.push(r?`${t.pop()}${n}`:n)}return t}var F=e=>de(e);function de(e,t=[]){if(Array.isArray(e))for(let n of e)de(n,t);else e&&t.push(e);return t}var De=["backticks","code","fence","list"],_e=new Ee.a("zero").enable(De),yn=new Ee.a("zero").enable([...De,"heading","table","emphasis"]);function M(e){return G(_e.parseInline(ue(e).replace(/\s+/g," ").trim(),{})[0])}function ze(e){return Ve(_e.parse(ue(e),{})).map(D)}function xn(e){return Ve(yn.parse(ue(e),{})).map(D)}function ue(e){return(0,w.a)((0,Xt.stripVTControlCharacters)(e))}function Ve(e){let t=[],n=[t];for(let r of e){let a={token:r,children:[]};r.nesting===-1?n.pop():n.at(-1)?.push(a),r.nesting===1&&n.push(a.children)}return t}function D({token:e,children:t}){switch(e.type){case"fence":case"code_block":return S(e.content.trimEnd());case"paragraph_open":return m(G(t[0]?.token));case"heading_open":return qe(G(t[0]?.token));case"bullet_list_open":return K(t.map(D));case"ordered_list_open":return K(t.map(D),Number(e.attrGet("start")??1));case"table_open":{let n=i=>i.children.map(o=>G(o.children[0]?.token)),[r=[],...a]=t.flatMap(i=>i.children.map(n));return{kind:"table",header:r,rows:a,main:r.length-1}}default:return t.map(D)}}function G(e){return e?.children?.map(({type:t,content:n,markup:r})=>t==="code_inline"?Ue(n):t==="text"?n:r!=="**"&&r)}var Sn="the command that replays this folder";function pe(e,t,n=!1){let r=e.filter(T.b),a=r.some(({counterexample:u})=>u),i=(a||n)&&Tn(t),o=r.length>0&&t.reader!=="agent"&&On(r,t);if(t.isPage)return[i&&he(i),o&&he(o)];let s=!t.out&&!t.links.pullNumber&&" on the output folder or the artifact's zip",l=a&&["; ",M("`--keep` leaves the probe in your tree as a test")],c=[i&&[me(i),s,l,"."],o&&[me(o),"."]];return t.reader==="comment"?m(O(" ",c)):c.map(u=>m(u))}function Cn({verdict:e,reasons:t,passed:n,head:r,tests:a},i){let{pullNumber:o,headCommit:s=r}=i.links,l=a.notTested.length>0&&a.notTested.every(({accept:f})=>f),c=t.filter(f=>f!=="not-tested"||!l),u=o?c.length>0:c.includes("not-tested")||c.includes("not-exercised");if(n||e!=="INCONCLUSIVE"||!u||i.reader==="agent")return null;let h={words:`If the change must go in as it is, ${Be("pass this commit",i)}`,command:`/refuter override ${o?s:"FULL_SHA"} reason`,name:"the comment that overrides the gate"};return i.isPage?he(h):m(me(h),".")}function Tn({links:{pullNumber:e},out:t}){let n=e??(t&&(0,Bt.a)(t));return{words:"To check a fix, run",command:n?`refuter replay ${n}`:"refuter replay",name:e?"the replay command":Sn}}function On([e,...t],n){let r=t.length===0&&e;return{words:`If ${r?"this":"a finding"} is intended, ${Be("accept it",n)}`,command:`/refuter intended ${r?(0,v.a)(r.id,40):"ID"} reason`,name:"the comment that accepts it"}}function Be(e,{reader:t,result:n}){let[r,a]=n?.kind==="audit"?[""," in the audit's issue"]:[", other than the author,"," on the pull request"];return`someone with write access${r} can ${e}${t==="comment"?"":a} with the comment`}function me({words:e,command:t}){return[`${e} `,Ue(t)]}function he({words:e,command:t,name:n}){return S(t,{title:`${e}:`,copy:n})}var Mn=6e3,En="The probe is too long to show here. Find it in `result.json` and `report.html`.";function We({input:e,expected:t,actual:n}){return Object.entries({Input:e,Expected:t,Actual:n}).flatMap(([r,a])=>a?.trim()?[[r,a.trim()]]:[])}function Je(e,t){return le(We(e).map(([n,r])=>[n,t.code(r,1e3)]))}function He(e,t){let{base:n,head:r}=e,a=`Counterexample: ${n?`${_(n)} on base, ${_(r)} on head`:_(r)}`;return y(a,(t.isPage?Ke:Pn)(e,t),{folded:!t.isPage})}function In(e){return e.files?.probes.map((t,n)=>{let r=Ye(t).map(([l,c])=>g(`${l} ${_(c)}`,fe(c))),[a,...i]=t.command.trim().split(`
`),o=e.code(`${(0,v.a)(a??"",80)}${i.length>0?" \u2026":""}`),s=x([t.id," ",N(t.agent)],o,O(" ",r));return y(s,Ke(t,e),{id:`probe-${n}`,folded:!0})})}function Nn({files:e,command:t},n){let r=JSON.stringify(e),a=n.files?.probes.findIndex(i=>i.command===t&&JSON.stringify(i.files)===r);return a!==void 0&&a>=0&&b("The probe, as the agent ran it",`#probe-${a}`)}function Ke(e,t){let n=Ye(e).map(([a,i])=>{let o=[`The probe on ${a} `,g(_(i),fe(i))];return S(Qe(i)||"It printed nothing.",{title:o,tone:fe(i)})}),r={language:"sh",title:"The command, run at the repository's root",copy:"the command"};return[{kind:"columns",blocks:n},Ge(e,t),S(e.command,r)]}function Pn(e,t){let n=S(e.command,{language:"sh"}),r=e.files.reduce((i,{path:o,content:s})=>i+o.length+s.length,e.command.length)<=t.limit(Mn)?[Ge(e,t),n]:m(M(En)),a=!(t.reader==="terminal"&&e.actual)&&(0,v.a)(Qe(e.head),t.limit(1200));return[t.reader==="comment"?r:n,a&&S(a,{language:"text",title:"Its output:"})]}function Ge({files:e},t){return e.map(({path:n,content:r})=>S(r,{language:n.match(/\.(\w+)$/)?.[1],title:t.code(n),copy:n}))}function Ye({base:e,head:t}){return Object.entries({base:e,head:t}).flatMap(([n,r])=>r?[[n,r]]:[])}var Qe=({output:e})=>(0,Zt.stripVTControlCharacters)(e).trim(),_=({exitCode:e})=>e===0?"passes":`fails (exit ${e})`,fe=({exitCode:e})=>e===0?"good":"bad",Xe={open:"bad",unchallenged:"unsure",fixed:"good",intended:"neutral",note:"neutral"},Ze=Object.keys(Xe),jn=/^(?:\s*\S+(?!\S)){0,300}/,An=8;function Y(e,t){let n=t.reader==="comment"?e.match(jn)?.[0].length??0:1/0;return ze((0,v.a)(e,Math.min(n,t.commentLimit(3e3))))}function et(e,t){if(t.isPage)return it(e).map(a=>rt(a,t));let n=e.filter(T.a).slice(0,Math.max(1,t.commentLimit(An))),r=e.filter(a=>!n.includes(a));return[n.map(a=>rt(a,t)),tt(n.length>0?"Other findings":"Findings",r,t)]}function tt(e,t,n){let r=it(t).filter(({state:i,previousState:o})=>i!=="fixed"||o!=="fixed"),a=n.list(r,500,i=>m(Rn(i,n)));return be(e,a)}function Rn(e,t){let n=(0,T.b)(e)&&we(e,t),r=e.state!=="note"&&t.prose(e.summary,200);return x(ke(e),st(e),n,r,t.prose(ge(e),300))}function Ln(e,t){return[b(we(e,t)||ke(e),`#${ot(e)}`)," ",lt(e)]}function ge({state:e,acceptedBy:t,resolution:n=""}){return t?`\`${t.by}\` accepted it: ${t.reason}`:e==="unchallenged"?"It replayed, and awaits its challenge. The next run takes it up.":n}function nt({evidence:e,findings:t},n){return!t.some(T.a)&&ve(e,n)}function Q(e,t,n){let r=[...new Map(e.map(a=>[a.message,a])).values()].filter(({message:a})=>n.reader!=="agent"&&!t.includes(a));return n.list(r,6,({reason:a,message:i})=>m(R(a),": ",n.prose(i,800)))}function Fn(e,t){if(t.isPage)return e.map(o=>Un(o,t));let n=e.filter(({ruling:o})=>o),r=({summary:o,ruling:s})=>m(x(t.prose(o,200),[g("The ruling:")," ",t.prose(s?.reason,300)])),a=e.length-n.length,i=`\`report.html\` also has ${(0,d.b)(a,"note")}, which ${a===1?"does":"do"} not block.`;return[be("Replayed, but not upheld by the challenger",t.list(n,10,r)),a>0&&m(M(i))]}function be(e,t){return y(g(`${e}:`),t)}function rt(e,t){let{reason:n,promise:r,tests:a,evidence:i,counterexample:o}=e,s=!(0,T.b)(e),l=t.isPage&&we(e,t),c=[g("Finding")," ",ke(e)],u=x(c,st(e),n,l,s&&lt(e)),h=t.series(a?.names??[],5,$=>t.code($)),f=[Y(e.summary,t),m(t.prose(ge(e),300)),r&&j("Promised","\u201C",t.prose(r,400),"\u201D"),j("Tests",h),o&&Je(o,t),ve(i,t),t.isPage&&[at(e,t),m(x(o&&Nn(o,t),qn(e,t))),o&&e.previousState&&m(N("The outputs are those of the run that found it."))],o&&He(o,t),t.isPage&&pe([e],t)];return y(u,f,{id:ot(e),folded:s})}function Un(e,t){let{why:n,evidence:r,counterexample:a}=e;return y(e.ruling?"Replayed, but not upheld":"It does not block",[Y(e.summary,t),at(e,t)||j("Why it does not block",M(n??"")),ve(r,t),a&&[Je(a,t),He(a,t)]])}function at({ruling:e},t){return e&&j(`The challenger ${e.upheld?"upheld":"overturned"} it`,t.prose(e.reason,300))}function qn({id:e},t){let n=t.files?.challengers.get(e);return n!==void 0&&b("The challenge and its ruling",`#transcript-${n}`)}function ve(e,t){return t.isPage?e.map(n=>S(n.quote,{title:t.place(n)})):t.list(e,6,n=>m(t.place(n),": ",t.code(n.quote.replace(/\s+/g," "),160)))}function it(e){return e.toSorted((t,n)=>Ze.indexOf(t.state)-Ze.indexOf(n.state))}var ke=({id:e})=>R((0,v.a)(e,40)),ot=({id:e})=>`finding-${e.replace(/\W/g,"")}`,st=({state:e})=>g(e,Xe[e]),lt=({summary:e})=>M((0,v.a)(e,120)),we=({evidence:[e]},t)=>e&&t.code(`${e.path}:${e.line}`),ct=["REFUTED","INCONCLUSIVE","CONFIRMED"],dt=5;function Dn(e,t){let n=e.claims.toSorted((l,c)=>ct.indexOf(l.verdict)-ct.indexOf(c.verdict)),r=l=>[B(l.verdict)," ",t.prose(l.claim,300)],a=l=>[Y(se(l),t),nt(l,t),et(l.findings,t),Q(l.problems,l.summary,t)];if(t.isPage)return n.map(l=>{let c=N(x(["Claimed in ",t.place(l.source)],l.reason,(0,d.c)(l.costUsd)));return y(r(l),[a(l),m(c)],{folded:l.verdict!=="REFUTED"})});let i=t.reader==="comment"?Math.min(dt,t.limit(2*dt)):1/0,o=n.filter(({verdict:l})=>l==="REFUTED").slice(0,i),s=n.slice(o.length).flatMap(({findings:l})=>l);return[ut(["Verdict","Claim","Source"],n,l=>[pt(l),t.prose(l.claim,300),t.place(l.source)],t),o.map(l=>[qe(r(l)),a(l)]),tt(o.length>0?"Findings of other claims":"Findings",s,t)]}function _n({changes:e,figures:t,costEstimated:n},r){let{skipped:a,...i}=t.inconclusiveShare,o=Object.entries(i).map(([c,u])=>`${(0,d.g)(u)} ${c}`),s=c=>[X(c.commit,r.links),b(r.prose(c.subject,100)||"No subject",r.isPage&&J(`${c.folder}/report.html`)),pt(c),c.blocked?g("blocked"):"passed",(0,d.c)(c.costUsd),(0,d.e)(c.durationMs)],l=new Set(e.flatMap(({reasons:c})=>c).filter(c=>c!=="verified"));return[le([["Would have been blocked",(0,d.g)(t.blockedShare)],["Inconclusive",o.join(", ")||"0%"],["Skipped",!!a&&(0,d.g)(a)],["Median cost",(0,d.d)({costUsd:t.medianCostUsd,costEstimated:n})],["Median time",(0,d.e)(t.medianDurationMs)]]),ut(["Commit","Change","Verdict","Gate","Cost","Time"],e,s,r),ce([...l].map(c=>[c==="skipped"?"SKIPPED":R(c),`: ${q[c]}.`]))]}function X(e,t){return b(R((0,d.h)(e)),wn(t,e))}function ut(e,t,n,r){let[a,i]=r.some(t,r.reader==="comment"?50:1/0);return[a.length>0&&{kind:"table",header:e,rows:a.map(n),main:1},m(i)]}function pt(e){let t=Le(e),n=t==="REFUTED"||t==="INCONCLUSIVE";return[B(t),n&&e.reasons.map(r=>[" ",R(r)])]}var zn=3,Vn=2,mt=60,Bn=[["notRun","not run","bad"],["byProbes","probes","unsure"],["byTests","tests","good"]],Wn="Each changed statement is marked with what ran it: the tests, only the probes, or nothing. A line with several shows the one that ran least.";function Jn({coverage:e,mutants:t,checks:n},r){let a=r.files?.diff,i=n?.exercise?.ruling;return[e&&j("Coverage",Hn(e,r)),i&&j(`It ${i.upheld?"can":"cannot"} run in the sandbox`,r.prose(i.reason,300)),t&&j("Mutants",Kn(t,r)),r.isPage&&e&&Gn(e,r),a&&n?.measurement&&Yn(a,n.measurement.files,t?.survived??[],r)]}function Hn({statements:e,byTests:t,byProbes:n,notRun:r,unmeasured:a},i){let o=`${(0,d.a)(t+n)} of ${(0,d.b)(e,"changed statement")} ran`,s=[...(0,Ie.a)(r,({path:h,line:f})=>`${f} ${h}`).values()],l=s.slice(0,zn).map(([h])=>i.place(h)),c=s.length>l.length&&` and ${(0,d.a)(s.length-l.length)} more`,u=O("; ",[e>0&&[o,n>0&&`, ${(0,d.a)(n)} of them only in probes`],r.length>0&&[O(", ",l),c," never ran"],a.length>0&&`${(0,d.b)(a.length,"file")} could not be measured`]);return u.length>0&&[u,"."]}function Kn({tried:e,survived:t},n){let r=`the tests caught ${e-t.length} of ${(0,d.b)(e,"planted fault")}`,a=n.series(t,Vn,i=>[n.place(i)," (",ht(i,n),")"]);return e>0&&[r,t.length>0&&["; they missed ",a],"."]}function ht({from:e,to:t},n){return[n.code(e,mt)," \u2192 ",n.code(t,mt)]}function Gn({unmeasured:e},t){let n=t.list(e,0,({path:r,why:a})=>m(t.code(r),": ",t.prose(a,300)));return y(`Not measured (${(0,d.a)(e.length)})`,n,{folded:!0})}function Yn(e,t,n,r){let a=new Map(t.map(s=>[s.path,s])),i=(0,Ie.a)(n,({path:s})=>s),o=`The diff is cut: ${(0,d.b)(e.linesLeftOut,"line")} left out. result.json has every statement.`;return[m(N(Wn)),e.files.map(({path:s,passages:l})=>{let c=a.get(s);return c&&Qn(c,l,i.get(s)??[],r)}),e.linesLeftOut>0&&m(o)]}function Qn(e,t,n,r){let a=Bn.map(([c,u,h])=>({lines:new Set(e[c]),word:u,tone:h})),i=c=>{if(c.sign==="-")return c;let u=a.find(({lines:$})=>$.has(c.line)),h=n.find(({line:$})=>$===c.line),f=h&&[g("Survived:")," no test noticed ",ht(h,r)];return{...c,mark:u&&{word:u.word,tone:u.tone},remark:f}},o=e.byTests.length+e.byProbes.length,s=x(`${(0,d.a)(o)} of ${(0,d.a)(o+e.notRun.length)} ran`,n.length>0&&(0,d.b)(n.length,"survivor")),l={kind:"diff",passages:t.map(c=>c.map(i))};return y([r.code(e.path)," ",N(s)],l)}var Xn={change:"No verifier examined the claim. The suite alone decides in a merge queue, on a push, and in a backtest with no key.",backtest:"There was no key, so no verifier examined the changes. These figures show what the suite alone would block."};function Zn(e,t){let n="shard"in e&&e.shard,r=e.kind==="agent"&&e.report?.patch,a=[...e.kind==="change"?er(e):[],"scope"in e&&e.scope==="tests-only"&&["Only tests ran",Xn[e.kind]],n&&[`Shard ${n.index} of ${n.count}`,"This is one part of the whole run."],r&&["Files were edited","The patch is in the output:",[r]],e.sandbox==="none"&&["No sandbox","The change's code ran unconfined, because of the setting `sandbox: none`."]];return t.reader!=="agent"&&a.map(i=>i&&{kind:"notice",content:ft(i,t)})}function er({override:e,passed:t,verdict:n,skipped:r,reused:a,gateFiles:i,unreviewed:o,agents:s}){let l=t&&n!=="CONFIRMED"&&!r&&!e,c=a&&`The commits, the claim and the settings are those of the run of ${(0,d.f)(a.startedAt)}`;return[c&&["Verdict reused",`${c}, so its verdict stands.`],e&&["Overridden",`\`${e.by}\` passed this commit: ${e.reason}`],l&&["Not blocking","The `fail-on` and `tolerate` settings let this result pass."],$e(i,"This change edits the gate's own files","Review them by hand:"),s.length>0&&$e(o,"Not reviewed","A verifier could not read these files, or did not finish with them:")]}function tr(e,t){let{commonCause:n,passWithoutChange:r,editedScripts:a,projectsLeftOut:i}=e,[o,s]=t.some(e.notices,10);return[[n&&["Likely cause",n],r&&["No proving test","The new or edited tests also pass without the change."],$e(a,"Test script edited","The change alters how tests are run in:"),i>0&&[`${(0,d.b)(i,"project")} left out`,`The change cannot affect ${i===1?"it":"them"}.`],...o.map(l=>["",l])].map(l=>l&&m(ft(l,t))),m(s)]}function $e(e,t,n){return e.length>0&&[t,n,e]}function ft([e,t,n=[]],r){let a=r.series(n,8,i=>r.code(i));return O(" ",[e&&g(`${e}.`),r.prose(t,600),a])}var nr=(0,Yt.e)((0,Wt.l)(),1),gt={broken:"Broken by this change",notTested:"Not tested",rewritten:"Rewritten or removed, and the old version fails on this change",preexisting:"Accepted as known failures, which guard nothing",flaky:"Flaky, passed on a rerun",removed:"Removed or newly skipped",proving:"Proving the change, since they fail without it"},bt=["broken","preexisting","flaky"],rr=["broken","notTested","rewritten"],vt=10,ar=3,ir=3e3,or="To accept that these tests guard nothing, add these lines to `.github/refuter.yml` on the base branch, in a change of their own:";function sr({kind:e,tests:t},n){let r=vt,a=Object.keys(gt).map(i=>{let{length:o}=t[i];if(o===0)return null;let s=i==="broken"&&e==="audit"?"Failing":gt[i],l=bt.includes(i)?r:i==="proving"?ar:vt;return bt.includes(i)&&(r=Math.max(0,r-o)),[cr(i,`${s} (${(0,d.a)(o)})`,t[i],l,n),i==="broken"&&n.isPage&&pe([],n,!0),i==="notTested"&&n.reader!=="agent"&&mr(t,n)]});return[lr(t,n),a,tr(t,n),pr(n)]}function ye({name:e,scope:t,project:n},r){return O(" in ",[r.code(e),r.code(t),r.code(n)])}function lr(e,t){let{projects:n,command:r}=e;return n.length<2&&n.every(({path:a})=>!a||a===".")?r?kt([g("Suite:")," "],r,e,t):t.isPage&&m("No suite ran."):[m(g("Suite:")," ",x((0,d.b)(n.length,"project"),wt(e))),t.list(n,10,a=>kt([t.code(a.name)," \xB7 "],a.testCommand??"",a,t))]}function kt(e,t,n,r){let a=t.trim().includes(`
`)&&t.length<=r.limit(600);return[m(e,x(!a&&r.code(t),wt(n))),a&&S(t,{language:"sh"})]}function wt({total:e,failed:t,skipped:n}){if(e===null)return null;let r=t!==null&&`${t?(0,d.a)(t):"none"} failed`;return O(", ",[(0,d.b)(e,"test"),r,!!n&&`${(0,d.a)(n)} skipped`])}function cr(e,t,n,r,a){let i=rr.includes(e);if(!i&&!a.isPage)return m(t,r===0?".":[": ",a.series(n,r,s=>ye(s,a))]);let o=a.list(n,r,s=>dr(s,e,a));return y(a.isPage?t:`${t}:`,o,{id:`tests-${e}`,folded:!i})}function dr(e,t,n){let{name:r,file:a,scope:i,ruling:o}=e,s=(0,tn.stripVTControlCharacters)(e.message??""),l=t==="notTested"?n.prose(s,400):n.code(n.isPage?s:s.replace(/\s+/g," "),240),c=n.isPage&&a&&a!==i&&!r.includes(a)&&N(` (${a})`),u=o&&[". ",g("It does not block:")," ",n.prose(o,300)];return[m(O(": ",[[ye(e,n),c],l]),u),ur(e,n)]}function ur(e,t){if(!e.log||!t.out)return null;if(!t.isPage)return m(N((0,en.join)(t.out,e.log)));let n=m(b("The whole log",J(e.log))),r=t.files?.outputs.get(e);return r?y("Its output",[S(r),n],{folded:!0}):n}function pr({files:e}){let t=e?.logs.map(n=>b(n.replace(/^logs\//,""),J(n)))??[];return y(`All logs (${(0,d.a)(t.length)})`,ce(t),{folded:!0})}function mr({notTested:e},t){let n=[...new Set(e.flatMap(({accept:l})=>l||[]))],r=t.limit(ir),a=n.filter(l=>(r-=$t(l).length,r>=0)),i=n.length-a.length,o=`known-failures:
${a.map($t).join("")}`,s=`\`report.html\` has the whole list, with ${(0,d.b)(i,"more line")}. \`refuter doctor --write\` adds them too.`;return[a.length>0&&S(o,{title:M(or),language:"yaml",copy:"the lines to add"}),i>0&&m(M(s))]}function $t(e){if((0,w.b)(e)===e&&!/[^\S ]/.test(e))return`  ${(0,nr.stringify)([e],{lineWidth:0})}`;let t=n=>`\\U${n.codePointAt(0)?.toString(16).padStart(8,"0")}`;return`  - "${e.replace(/[^\w ./-]/gu,t)}"
`}var hr=1e3,fr=600,yt=class{reader;isPage;links;out;files;#e;result;constructor({reader:e,links:t={},out:n,files:r,scale:a=1},i){this.reader=e,this.isPage=e==="page",this.links=t,this.out=n,this.files=r,this.#e=this.isPage?1/0:a,this.result=i}limit(e){return Math.floor(e*this.#e)}commentLimit(e){return this.reader==="comment"?this.limit(e):1/0}prose(e,t){return e&&M((0,v.a)(e,this.limit(t)))}code(e,t=200){return e&&R((0,v.a)(e,this.limit(t)))}some(e,t){let n=e.slice(0,this.isPage?Math.max(t,hr):Math.min(t,this.limit(2*t))),r=e.length-n.length;return[n,r>0&&`and ${(0,d.a)(r)} more`]}list(e,t,n){let[r,a]=this.some(e,t);return K([...r.map(n),m(a)])}series(e,t,n){let[r,a]=this.some(e,t);return O(", ",[...r.map(n),a])}place(e){let t=this.result&&$n(this.links,this.result,e);return[b(this.code(`${e.path}:${e.line}`),t&&t.length<=fr&&t),e.side==="base"&&" on base"]}},gr=3,br=2e3;function ne(e,t){let n=(0,A.a)(e),r=new yt(t,n),{lead:a,sections:i}=kr(n,r),o=Zn(n,r);return{verdict:Re(n),title:Fe(n),lead:r.isPage?[a,o]:[o,a],sections:[...i,["Probes",In(r)]],footer:xr(n,r).filter(([,s])=>s)}}function vr(e,t){let n=new yt(t),[r,a]=n.some(e.trim().split(`
`),20),{headCommit:i}=n.links;return{verdict:"INCONCLUSIVE",title:"Refuter could not run",lead:[r.map(o=>m(n.prose(o,1e3))),m(a)],sections:[],footer:[["Head",i&&X(i,n.links)],...St(n)]}}function kr(e,t){return e.kind==="agent"?yr(e,t):e.kind!=="backtest"?wr(e,t):{lead:Q(e.problems,"",t),sections:[["Changes",_n(e,t)]]}}function wr(e,t){let n=e.kind==="audit"?oe(e):e,r=Ae(e),a=r.flatMap(U=>U.findings),i=r.flatMap(U=>U.notes),o=Q(n.problems,n.summary,t),s=n.findings.some(T.b),l=["Tests",sr(e,t)],c=["Coverage",e.kind==="change"&&Jn(e,t)],u=!t.isPage&&pe(a,t,e.tests.broken.length>0),h=[["Claims",e.kind==="audit"&&Dn(e,t)],["Evidence",nt(n,t)],["Findings",[et(n.findings,t),u]],["Problems",s&&(t.isPage?o:be("Problems",o))]],f=e.reason==="tests-broken"||e.verdict==="INCONCLUSIVE"&&e.kind==="change",$=e.reason==="not-exercised"?[c,l]:[l,c];return{lead:[Y(se(n),t),!s&&o,t.isPage&&$r(e,t)],sections:[...f?[...$,...h]:[...h,...$],["Notes",Fn(i,t)],["Override",e.kind==="change"&&Cn(e,t)],["Claim",t.isPage&&e.kind==="change"&&xt(e.claim)]]}}function $r({kind:e,reason:t,tests:n,findings:r},a){let i=e==="change"?r.filter(T.a):[],o=[...(t==="tests-broken"?n.broken.slice(0,gr):[]).map(s=>[b(ye(s,a),"#tests-broken")," fails."]),...i.map(s=>Ln(s,a))];return i.length>0&&o.length>1&&ce(o)}function yr({report:e,task:t,problems:n},r){let a=e?.text??"",i=r.commentLimit(12e3),o=a.length>i&&M("The report is cut here. Read all of it in `result.json` and `report.html`.");return{lead:Q(n,"",r),sections:[["Report",[xn((0,v.a)(a,i)),m(o)]],["Task",r.isPage&&xt(t)]]}}function xt(e){return e&&y("As the agents were given it",ze(e),{folded:e.length>br})}function xr(e,t){let{reader:n,links:r,out:a=""}=t,i=e.kind==="change"?e.reused:void 0,o="uncommitted"in e&&e.uncommitted?"uncommitted work":X(r.headCommit??e.head,r),s=[["Cost",(0,d.d)(e)],["Time",(0,d.e)(e.durationMs)]];if(n==="comment"){let l=i?.runUrl&&b("earlier run",i.runUrl);return[["Head",o],...s,...St(t),["Verdict from",l]]}return n!=="page"?[...s,["Report",(0,Qt.join)(a,"report.html")]]:[["Gate","tests"in e&&(e.passed?"passes":"fails")],["Base",e.kind==="change"&&X(e.base,r)],["Head",o],...s,["Started",b((0,d.f)(e.startedAt),r.runUrl)],["Verdict from",i&&b((0,d.f)(i.startedAt),i.runUrl)]]}function St({links:{artifactUrl:e,runUrl:t}}){return[["Report",e&&b("report and transcripts",e)],["Run",t&&b("run",t)]]}var Sr=15e3,Cr=[1,.7,.5,.35,.25,.15,.1,.05,.02],Tr=80,Or={CONFIRMED:"\u2705",REFUTED:"\u274C",INCONCLUSIVE:"\u26A0\uFE0F",SKIPPED:"\u23ED\uFE0F"},Mr=/[#@\\`~]|<(?!=? )|&\w|\][(:[]|(?<![ *])\*|\*(?![ *])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\S\$|\$(?!\d)|:\/\/|www\.|GH-\d|:[\w+-]+:/iu,Er=/<!--|##\[|^[^\S\n]*::/m,Ct=/`{8}(?=`)/g;function Pe(e,t={}){return Tt(n=>ne(e,{reader:"comment",links:t,scale:n}))}function nn(e,t={}){return Tt(n=>vr(e,{reader:"comment",links:t,scale:n}))}function rn(e){return E(M(e))}function Tt(e){for(let t of Cr){let n=Ot(e(t));if(Buffer.byteLength(n)<=Sr)return n}return Ot(e(0))}function Ot({verdict:e,title:t,lead:n,sections:r,footer:a}){return`${L([`### ${E([e&&[B(e),": "],t])}`,z([n,r.map(([,i])=>i)]),`<sub>${E(x("Refuter",...a.map(([,i])=>i)))}</sub>`])}
`}function z(e){return L(F(e).map(Ir))}function Ir(e){switch(e.kind){case"paragraph":return E(e.content);case"notice":return`> ${E(e.content)}`;case"heading":return`#### ${E(e.content)}`;case"list":return e.items.map((t,n)=>Nr(t,e.start===void 0?"- ":`${e.start+n}. `)).join(`
`);case"listing":return L([E(e.title),It(e.text,e.language)]);case"facts":return Pr(e.facts);case"table":return Mt(e.header,e.rows);case"diff":return"";case"columns":return z(e.blocks);case"group":return e.folded?L([`<details><summary>${E(e.title)}</summary>`,z(e.blocks),"</details>"]):L([E(e.title),z(e.blocks)])}}function Nr(e,t){return t+z(e).replace(/\n(?!\n)/g,`
${" ".repeat(t.length)}`)}function Pr(e){let t=e.map(([a])=>a),n=e.map(([,a])=>a),r=n.map(a=>P(a).map(jr).join(""));return r.every(a=>a.length<=Tr&&!/[\n|]/.test(a))?Mt(t,[n]):L(r.flatMap((a,i)=>[`**${t[i]}:**`,It(a)]))}var jr=e=>typeof e=="object"&&e.kind==="code"?e.text:"";function Mt(e,t){let n=r=>`| ${r.map(a=>E(a).replaceAll("|","\\|")).join(" | ")} |`;return[n(e),`|${" --- |".repeat(e.length)}`,...t.map(n)].join(`
`)}function E(e){return(0,w.c)(xe(e).trim()).replace(/^(?:>|[-+*](?= |$)|-(?=[- ]*$)|\*(?=[* ]*$))/,"\\$&").replace(/^(\d+)([.)])(?= |$)/,"$1\\$2")}function xe(e){return P(e).map(Ar).reduce((t,n)=>t.endsWith("`")&&n.startsWith("`")?`${t} ${n}`:t+n,"")}function Ar(e){if(typeof e=="string")return Et(e);switch(e.kind){case"code":return Se(e.text);case"strong":return`**${Et(e.text)}**`;case"verdict":return`${Or[e.verdict]} ${e.verdict}`;case"quiet":return xe(e.content);case"link":{let t=xe(e.content);return t.includes("]:")?t:`[${t}](${e.url})`}}}function Et(e){let t=(0,w.b)(e).replace(/\s+/g," "),n=(a,i)=>t.slice(Math.max(i-1,0),i+a.length+1),r=a=>/.[.,;]$/.test(a)?Se(a.slice(0,-1))+a.slice(-1):Se(a);return t.replace(/\S+/g,(a,i)=>Mr.test(n(a,i))?r(a):a).replace(/^ ?(?=\[)/,"$&\\")}function Se(e){let t=(0,w.b)(e).trim().replace(Ct,"$& "),n="`".repeat(Nt(t)+1),r=t.startsWith("`")||t.endsWith("`")?" ":"";return t&&n+r+t+r+n}function It(e,t=""){let n=(0,w.a)(e).replace(/\n$/,"");if(Er.test(n)||n.match(Ct))return`<pre><code>${n.replace(/[&<>@[:`\n]/g,a=>`&#${a.charCodeAt(0)};`)}</code></pre>`;let r="`".repeat(Math.max(3,Nt(n)+1));return`${r}${/^(?!math|stl)[a-z]{1,5}$/.test(t)?t:""}
${n}
${r}`}function Nt(e){return(e.match(/`+/g)??[]).reduce((t,n)=>Math.max(t,n.length),0)}function L(e){return e.filter(Boolean).join(`

`)}var Rr={regression:"A probe passes before the change, and fails after it.","claim-unmet":"A probe shows that the code does not do what a claim says.",contradicted:"The code contradicts a claim.","tests-broken":"The test suite fails, and fails again on a rerun."},Pt={path:".",line:1};function Lr(e){let t=Fr(e),n={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"Refuter",rules:Object.entries(Rr).map(([r,a])=>({id:r,shortDescription:{text:a}}))}},invocations:[{executionSuccessful:e.problems.length===0,toolExecutionNotifications:e.problems.map(r=>({level:"warning",descriptor:{id:r.reason},message:Z(r.message)}))}],results:[...e.reason==="tests-broken"?[qr(e)]:[],...t.filter(r=>(0,T.b)(r)||r.state==="intended").map(Ur)],properties:{findings:t.map(({id:r,state:a})=>({id:r,state:a}))}}]};return`${JSON.stringify(n,null,2)}
`}function Fr(e){if(e.kind==="change")return e.findings;let t=e.claims.flatMap(n=>n.findings.map(r=>({...r,of:n})));return[...oe(e).findings,...t]}function Ur(e){let{id:t,state:n,reason:r,summary:a,counterexample:i,of:o}=e,s=i?We(i).map(([u,h])=>`${u}: ${h}`):[],l=e.evidence.filter(({side:u})=>u==="head"),c=[...o?[{...o.source,quote:"The claim"}]:[],...l];return{ruleId:r,level:n==="unchallenged"?"warning":"error",message:Z(o&&`Refuted: "${o.claim}"`,a,...s,`Finding ${t} is ${n}.`),locations:[Ce(l[0]??o?.source??Pt)],relatedLocations:c.map((u,h)=>({id:h,...Ce(u),message:Z(u.quote)})),partialFingerprints:{...o&&{"claim/v1":(0,an.createHash)("sha256").update(o.claim).digest("hex")},"finding/v1":t},...n==="intended"&&{suppressions:[{kind:"external",justification:(0,w.b)(ge(e))}]},properties:{id:t,state:n}}}function qr(e){let{broken:t}=e.tests,n=e.kind==="audit"?e.claims[0]?.source.path:void 0,r=t.find(({file:a})=>a)?.file??n;return{ruleId:"tests-broken",level:"error",message:Z("The test suite fails.",...t.slice(0,10).map(({name:a})=>a)),locations:[Ce(r?{path:r,line:1}:Pt)],partialFingerprints:{"claim/v1":"suite"}}}function Ce({path:e,line:t}){return{physicalLocation:{artifactLocation:{uri:H(e)},region:{startLine:t}}}}function Z(...e){return{text:e.flatMap(t=>t?(0,w.b)((0,v.a)(t,3e3)):[]).join(`
`).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")}}var ee=class{source;constructor(e){this.source=e}};function p(e,...t){let n=e.map(r=>r.replace(/\n\s*/g,`
`));return new ee(n.reduce((r,a,i)=>r+jt(t[i-1])+a))}function jt(e){return e instanceof ee?e.source:Array.isArray(e)?e.map(jt).join(""):e===!1||e===null||e===void 0?"":(0,w.a)(String(e)).replace(/[&<>"']/g,t=>`&#${t.charCodeAt(0)};`)}function V(e){return F(e).map(Dr)}function At(e,t,n){let r=(a,i)=>i===n?p`<th>${a}</th>`:p`<td><small>${e[i]}</small>${a}</td>`;return p`
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>${e.map(a=>p`<th>${a}</th>`)}</tr></thead>
      <tbody>${t.map(a=>p`<tr>${a.map(r)}</tr>`)}</tbody>
    </table></div>`}function Dr(e){switch(e.kind){case"paragraph":return p`<p>${C(e.content)}</p>`;case"notice":return p`<p class="notice">${C(e.content)}</p>`;case"heading":return p`<h3>${C(e.content)}</h3>`;case"list":{let t=e.items.map(n=>p`<li>${V(n)}</li>`);return e.start===void 0?p`<ul>${t}</ul>`:p`<ol start="${e.start}">${t}</ol>`}case"listing":return _r(e);case"facts":return p`<dl>${e.facts.map(([t,n])=>p`<div><dt>${t}</dt><dd>${C(n)}</dd></div>`)}</dl>`;case"table":return At(e.header.map(C),e.rows.map(t=>t.map(C)),e.main);case"diff":return e.passages.map(t=>p`<div class="diff">${t.map(zr)}</div>`);case"columns":return p`<div class="columns">${V(e.blocks)}</div>`;case"group":return p`
        <details class="card" ${e.id&&p`id="${e.id}"`} ${!e.folded&&"open"}>
          <summary><span>${C(e.title)}</span></summary>
          <div class="inside">${V(e.blocks)}</div>
        </details>`}}function _r({text:e,title:t,copy:n,tone:r}){let a=o=>`\\u${o.charCodeAt(0).toString(16).padStart(4,"0")}`,i=n&&p`<button aria-label="Copy ${n}" aria-live="polite" data-copy="${JSON.stringify(e).replace(/[^ -~]/g,a)}">Copy</button>`;return p`
    <figure class="card ${r}">
      ${t&&p`<figcaption><span>${C(t)}</span>${i}</figcaption>`}
      <pre tabindex="0"><code>${e.trimEnd()}</code></pre>
    </figure>`}function zr({sign:e,text:t,line:n,mark:r,remark:a}){let i={"+":"ins","-":"del"," ":"span"}[e];return p`
    <div class="${r?.tone}"><small>${e!=="-"&&n}</small><b>${r?.word}</b><${i}>${t}</${i}></div>
    ${a&&p`<p class="notice">${C(a)}</p>`}`}function C(e){return P(e).map(Vr)}function Vr(e){if(typeof e=="string")return e;switch(e.kind){case"code":return p`<code>${e.text}</code>`;case"strong":return e.tone?p`<span class="badge ${e.tone}">${e.text}</span>`:p`<b>${e.text}</b>`;case"verdict":return p`<span class="badge ${te[e.verdict]}">${e.verdict}</span>`;case"quiet":return p`<span class="quiet">${C(e.content)}</span>`;case"link":return p`<a href="${e.url}">${C(e.content)}</a>`}}var Rt=["turns","inputTokens","outputTokens"];function Br(e){let t=o=>(0,d.a)(e.agents.reduce((s,l)=>s+l[o],0)),n=o=>Math.min(Math.max(o/e.durationMs||0,0),1)*100,r=(o,s)=>{let l=Math.min(n(Date.parse(o.startedAt)-Date.parse(e.startedAt)),99).toFixed(1),c=Math.max(n(o.durationMs),1).toFixed(1);return[p`${o.parent&&"\u21B3 "}<a href="#transcript-${s}">${Lt(s,e.agents)}</a><small>${o.model}</small>`,p`<svg aria-hidden="true"><rect x="${l}%" width="${c}%" height="100%" rx="4"/></svg>`,(0,d.e)(o.durationMs),...Rt.map(u=>(0,d.a)(o[u])),(0,d.d)(o)]},a=["Agent","Timeline","Time","Turns","Tokens in","Tokens out","Cost"],i=["Whole run","",(0,d.e)(e.durationMs),...Rt.map(t),(0,d.d)(e)];return p`
    ${At(a,[...e.agents.map(r),i],0)}
    <p class="quiet">Of all that the agents read and wrote, ${t("tokensBehindGate")} tokens stayed out of their reports.</p>`}function Wr(e){let t=e.map(({turns:n,transcript:r},a)=>p`
      <details class="card transcript" id="transcript-${a}">
        <summary>${Lt(a,e)} <span class="quiet">${(0,d.b)(n,"turn")}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="quiet">The file: <a href="${J(r)}">${r}</a></p>
      </details>`);return p`
    <div class="search" role="search">
      <input type="search" id="search" aria-label="Search the transcripts" placeholder="Search every transcript" aria-keyshortcuts="/">
      <output id="found" for="search"></output>
      <button id="previous" aria-label="Previous match" title="Previous match (Shift+Enter)" hidden>↑</button>
      <button id="next" aria-label="Next match" title="Next match (Enter)" hidden>↓</button>
      <kbd>/</kbd>
    </div>
    <noscript><p class="notice">Reading and searching transcripts on this page needs JavaScript.</p></noscript>
    ${t}`}function Lt(e,t){let n=t[e]?.name??"",r=t.flatMap((a,i)=>a.name===n?i:[]);return r.length>1?`${n} ${r.indexOf(e)+1}`:n}var Jr=`/* The marked diff. Each mark is a word, and each line has its sign, so that no colour is needed. */
.inside:has(> .diff) {
  padding: 0;
}
.diff {
  padding-block: 0.3rem;
  font: 0.8125rem / 1.55 var(--mono);
}
.diff + .diff {
  border-top: 1px dashed var(--quiet);
}
.diff > div {
  display: grid;
  grid-template-columns: 2.25rem 3.6rem minmax(0, 1fr);
  align-items: baseline;
}
.diff > div > :is(small, b) {
  font: 0.6875rem var(--sans);
  text-align: right;
  white-space: nowrap;
  user-select: none;
}
.diff > div > b {
  padding-right: 0.3rem;
  color: var(--tone);
}
.diff > .bad {
  background: color-mix(in srgb, var(--tone) 12%, transparent);
}
.diff > .bad > b {
  font-weight: 700;
}
.diff > div > :last-child {
  padding-inline: 2ch 0.5rem;
  text-decoration: none;
  white-space: pre-wrap;
  tab-size: 2;
}
.diff > div > :last-child::before {
  display: inline-block;
  width: 2ch;
  margin-left: -2ch;
  color: var(--quiet);
  text-align: center;
  content: "";
}
.diff > div > ins:last-child::before {
  content: "+";
}
.diff > div > del:last-child::before {
  content: "\\2212";
}
.diff > div > :is(del, span) {
  color: var(--quiet);
}
.diff > p {
  margin: 0.2rem 0.5rem 0.4rem min(5.5rem, 6vw);
  padding-block: 0.3rem;
  font-family: var(--sans);
}
`,Hr=`:root {
  color-scheme: light dark;
  --page: light-dark(#fbfbfa, #0f1115);
  --card: light-dark(#ffffff, #171a20);
  --well: light-dark(#f4f4f2, #1e222a);
  --line: light-dark(#e2e2de, #2c313b);
  --ink: light-dark(#1b1d22, #e7e9ee);
  --quiet: light-dark(#5d626c, #a0a7b4);
  --accent: light-dark(#3553cc, #94abff);
  --tone: var(--accent);
  --sans: Inter, system-ui, sans-serif;
  --mono: ui-monospace, "SF Mono", "Cascadia Code", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --column: min(66rem, 100% - 2.5rem);
  --menu-height: 2.75rem;
  scroll-padding-top: calc(var(--menu-height) + 0.5rem);
}
.neutral {
  --tone: var(--accent);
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

/* Looks that several parts share. */
:where(.card, .search, main dl > *) {
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
:where(small, dt, thead th, .clock) {
  color: var(--quiet);
  font-size: 0.75rem;
}
:where(figcaption, nav > div, h1, .search) {
  display: flex;
  align-items: center;
}
:where(summary, .said) {
  display: flex;
  align-items: baseline;
  gap: 0.6rem;
}

* {
  box-sizing: border-box;
}
body {
  margin: 0;
  background: var(--page);
  color: var(--ink);
  font: 0.9375rem / 1.55 var(--sans);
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
dd,
pre {
  margin: 0;
}
code,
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
p code {
  padding: 0.1em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--ink) 7%, transparent);
  white-space: pre-wrap;
}
button {
  flex: none;
  padding: 0.15rem 0.65rem;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--card);
  color: var(--ink);
  font: inherit;
  cursor: pointer;
}
button:hover {
  border-color: var(--quiet);
}
@media (scripting: none) {
  button {
    display: none;
  }
}
small {
  display: block;
}
.quiet {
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
  font: 600 0.75rem / 1.5 var(--sans);
  white-space: nowrap;
}
.badge:empty {
  display: none;
}
.card {
  margin-block: 0.75rem;
  overflow: clip;
}
.scrolls {
  overflow-x: auto;
}

/* Blocks */
p,
dl,
ul {
  margin-block: 0.75rem;
}
p {
  white-space: pre-line;
}
ul {
  padding-left: 1.25rem;
}
li,
li > p {
  margin-block: 0.3rem;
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
dt {
  font-weight: 500;
}
dl,
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(12rem, 100%), 1fr));
  gap: 0 0.75rem;
}
main dl {
  row-gap: 0.75rem;
}
main dl > * {
  padding: 0.55rem 1rem;
}
dd code {
  white-space: pre-wrap;
}
#changes dd {
  font-size: 1.25rem;
  font-weight: 600;
}
header dl {
  display: flex;
  flex-wrap: wrap;
  gap: 0.4rem 2rem;
  margin-bottom: 0;
  font-size: 0.875rem;
}
figcaption {
  justify-content: space-between;
  gap: 0.75rem;
  padding: 0.4rem 1rem;
  border-bottom: 1px solid var(--line);
  background: var(--well);
  font-size: 0.8125rem;
}
figure:is(.good, .bad) {
  margin-bottom: 0;
  border-top: 3px solid var(--tone);
}
.columns pre {
  max-height: 16rem;
}
.inside {
  padding: 0.1rem min(1rem, 2.5vw);
  border-top: 1px solid var(--line);
}
#tests .inside > ul {
  max-height: 40rem;
  overflow: auto;
}
li > details.card {
  margin-block: 0.3rem 0.75rem;
  font-size: 0.8125rem;
}
summary {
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
summary:has(b, .badge) {
  font-weight: 400;
}
summary:hover {
  background: var(--well);
}

/* Tables */
table {
  width: 100%;
  border-collapse: collapse;
  font-size: 0.875rem;
}
th,
td {
  padding: 0.55rem 1rem;
  font-weight: 400;
  font-variant-numeric: tabular-nums;
  text-align: left;
}
td,
thead th {
  overflow-wrap: normal;
}
:is(#agents, #changes) :is(td, thead th) {
  white-space: nowrap;
}
td small {
  display: none;
}
tbody tr {
  border-top: 1px solid var(--line);
}
#agents td:nth-child(2) {
  width: 30%;
}
svg {
  display: block;
  width: 100%;
  height: 0.6rem;
  border-radius: 4px;
  background: var(--well);
  fill: var(--accent);
}
/* On a narrow screen, each row wraps and each cell carries its own label. */
@media (width < 50rem) {
  thead {
    display: none;
  }
  tr {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem 1rem;
    padding: 0.6rem 1rem;
  }
  th,
  td {
    padding: 0;
  }
  th,
  #agents td:nth-child(2) {
    order: -1;
    width: 100%;
  }
  td small {
    display: block;
  }
  #agents td:nth-child(2) small {
    display: none;
  }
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
  gap: 0.35rem 1.25rem;
  overflow-x: auto;
  min-height: calc(var(--menu-height) - 1px);
}
nav [href] {
  flex: none;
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
  padding-block: 1.5rem 1.1rem;
  border-bottom: 1px solid var(--line);
  background: linear-gradient(color-mix(in srgb, var(--tone) 9%, var(--page)), var(--page));
}
h1 {
  flex-wrap: wrap;
  gap: 0.6rem 0.9rem;
  margin: 0 0 0.75rem;
  font-size: clamp(1.3rem, 4vw, 1.7rem);
  font-weight: 650;
  letter-spacing: -0.02em;
  line-height: 1.2;
}
.verdict {
  padding: 0.35rem 0.7rem;
  border-radius: 6px;
  background: var(--tone);
  color: var(--page);
  font-size: 0.8125rem;
  font-weight: 700;
  letter-spacing: 0.08em;
}
.explanation::first-letter {
  text-transform: uppercase;
}
main {
  padding-bottom: 4rem;
}
h2 {
  margin: 1.6rem 0 0.75rem;
  font-size: 1.125rem;
  font-weight: 650;
  letter-spacing: -0.01em;
}
h3 {
  margin: 1.1rem 0 0.5rem;
  font-size: 0.9375rem;
  font-weight: 600;
}
/* Where the menu may wrap, it scrolls away with the page. */
@media (width < 50rem) {
  :root {
    --column: calc(100% - 1.5rem);
    --menu-height: 0px;
  }
  nav {
    position: static;
    padding-block: 0.7rem;
  }
  nav > div {
    flex-wrap: wrap;
  }
  nav .brand {
    margin-right: 0;
  }
}
`,Kr=`.search {
  position: sticky;
  z-index: 1;
  top: var(--menu-height);
  gap: 0.5rem;
  padding-right: 0.75rem;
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
output {
  white-space: nowrap;
}
kbd {
  padding: 0.1rem 0.45rem;
  border: 1px solid var(--line);
  border-radius: 5px;
  color: var(--quiet);
}
.transcript {
  scroll-margin-top: 3.25rem;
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
  margin: 0;
  display: grid;
  grid-template-columns: 3.5rem minmax(0, 1fr);
  align-items: baseline;
}
.clock {
  padding-right: 0.6rem;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
.transcript li summary,
.said {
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
.transcript pre {
  margin: 0.25rem 0 0.5rem 1.5rem;
  border-radius: 8px;
  background: var(--well);
  color: var(--ink);
}
.transcript pre + pre {
  border: 1px solid var(--line);
  background: none;
}
.transcript > p {
  margin: 0.5rem 1rem;
}
#transcripts {
  min-height: 70vh;
}
mark {
  border-radius: 3px;
  background: #ffdf6b;
  color: #1b1d22;
}
mark.current {
  outline: 2px solid #e8710a;
  background: #ffb35c;
}
/* On a narrow screen, the text gets the whole width, under its label. */
@media (width < 40rem) {
  .transcript ol {
    padding-inline: 0.25rem;
  }
  .transcript li {
    display: block;
  }
  .said {
    display: block;
    padding-inline: 0.5rem;
  }
  .clock {
    display: none;
  }
  .transcript pre {
    margin-left: 0;
    padding-inline: 0.5rem;
  }
}
`,Ft=`// Runs in report.html. A transcript is parsed and drawn when first needed, always as text nodes.

const FOLD_PAST = 1500;
const PREVIEW_CHARACTERS = 240;
const MOST_MARKS = 200;
const SHOW_COPIED_MS = 2000;

const [search, found, previous, next] = document.querySelectorAll('#search, #found, #previous, #next');
const transcripts = [...document.querySelectorAll('.transcript')].map((frame, index) => ({
  frame,
  index,
  list: frame.querySelector('ol'),
}));
/** The search as a pattern, or null. */
let wanted = null;
/** The steps that match, in the page's order. Each has its \`transcript\`, its \`position\` and its \`first\` match. */
let hits = [];
let matchCount = 0;
let currentMatch = 0;
/** Puts the page back as it was before the search. Null while there is none. */
let restorePage = null;

/** A step is one thing that happened: \`{kind, label, time, text}\`, and for a tool call its \`hint\` and \`result\`. */
function stepsOf(transcript) {
  transcript.steps ??= parse(document.querySelector(\`#lines-\${transcript.index}\`)?.textContent);
  return transcript.steps;
}

function newStep(kind, label, content) {
  return { kind, label, text: textOf(content) };
}

function parse(lines) {
  if (lines === undefined) return [newStep('note', 'Note', 'This transcript is not in the page.')];
  const calls = new Map();
  return lines.split('\\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return stepsIn(entry, calls).map((step) => Object.assign(step, { time: Date.parse(entry.time) }));
    } catch {
      // A run that was killed may leave half a line.
      return line.trim() ? [newStep('note', 'Unreadable', line)] : [];
    }
  });
}

function stepsIn(entry, calls) {
  if (entry.type === 'start')
    return [newStep('system', 'System', \`\${entry.system}\\n\\nTools: \${entry.tools.join(', ')}\`)];
  if (entry.type === 'note') return [newStep('note', 'Note', entry.text)];
  if (entry.type === 'end') return [newStep('note', 'End', entry.outcome)];
  const blocks = typeof entry.content === 'string' ? [{ type: 'text', text: entry.content }] : entry.content;
  return blocks.flatMap((block) => stepIn(block, entry.type, calls) ?? []);
}

function stepIn(block, speaker, calls) {
  if (block.type === 'tool_use') {
    const hint = Object.values(block.input).find((value) => typeof value === 'string') ?? '';
    calls.set(block.id, { kind: 'tool', label: String(block.name), hint, text: fieldsOf(block.input) });
    return calls.get(block.id);
  }
  if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
    Object.assign(calls.get(block.tool_use_id), { result: textOf(block.content), failed: block.is_error });
    return null;
  }
  if (/thinking$/.test(block.type)) return block.thinking ? newStep('thinking', 'Thinking', block.thinking) : null;
  return speaker === 'user' ? newStep('user', 'Prompt', block) : newStep('agent', 'Agent', block);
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

const spelledOut = (control) => \`\\\\u\${control.charCodeAt(0).toString(16).padStart(4, '0')}\`;

/** Text and matches in turn, beginning and ending with text. */
function splitAtMatches(raw) {
  const text = raw.replace(/\\p{Bidi_Control}/gu, spelledOut);
  const pieces = wanted ? text.split(wanted) : [text];
  const rest = pieces.splice(2 * MOST_MARKS);
  return rest.length > 0 ? [...pieces, rest.join('')] : pieces;
}

/** The text as nodes, with the search's matches marked. */
function marked(text) {
  return splitAtMatches(text).map((piece, index) => (index % 2 ? element('mark', '', piece) : piece));
}

function matchesIn({ label, text, result = '' }) {
  return [label, text, result].reduce((sum, part) => sum + (splitAtMatches(part).length - 1) / 2, 0);
}

function folded(step, label) {
  const failed = step.failed ? [element('span', 'badge bad', 'error')] : [];
  const preview = (step.hint?.replaceAll('\\n', ' \u23CE ') || step.text).slice(0, PREVIEW_CHARACTERS);
  const line = element('span', 'preview', ...marked(preview));
  const count = element('span', 'badge hits', (wanted && step.matches) || '');
  const details = element('details', '', element('summary', '', label, line, ...failed, count));
  const fill = () => {
    for (const text of [step.text, step.result].filter(Boolean)) {
      details.append(Object.assign(element('pre', '', ...marked(text)), { tabIndex: 0 }));
    }
  };
  details.addEventListener('toggle', fill, { once: true });
  return details;
}

function draw(step, startTime) {
  const seconds = Math.round((step.time - startTime) / 1000);
  const clock = seconds >= 0 ? \`\${Math.floor(seconds / 60)}:\${String(seconds % 60).padStart(2, '0')}\` : '';
  const label = element('b', 'label', ...marked(step.label));
  const folds = step.kind === 'tool' || step.kind === 'system' || step.text.length > FOLD_PAST;
  const body = folds ? folded(step, label) : element('div', 'said', label, element('p', '', ...marked(step.text)));
  return element('li', step.kind, element('span', 'clock', clock), body);
}

/** Draws all of a transcript, so that a match stands among the steps around it. */
function unfold(transcript) {
  const { frame, list } = transcript;
  const steps = stepsOf(transcript);
  frame.open = true;
  if (!list.firstChild) list.append(...steps.map((step) => draw(step, steps[0].time)));
}

/** A search is an entry of the browser's history, so that Back ends it. */
function beginSearch() {
  if (restorePage) return;
  const [top, focused] = [scrollY, document.activeElement];
  const before = transcripts.map(({ frame, list }) => [frame.open, [...list.children]]);
  history.pushState(null, '');
  restorePage = () => {
    for (const [index, [open, items]] of before.entries()) {
      transcripts[index].frame.open = open;
      transcripts[index].list.replaceChildren(...items);
    }
    search.blur();
    focused.focus({ preventScroll: true });
    scrollTo(0, top);
  };
}

function endSearch() {
  if (!restorePage) return;
  search.value = '';
  find('');
  restorePage();
  restorePage = null;
}

function find(text) {
  wanted = text ? new RegExp(\`(\${text.replace(/[\\\\^$.*+?()[\\]{}|]/g, '\\\\$&')})\`, 'i') : null;
  [hits, matchCount] = [[], 0];
  for (const transcript of transcripts) {
    const before = matchCount;
    for (const [position, step] of wanted ? stepsOf(transcript).entries() : []) {
      step.matches = matchesIn(step);
      if (step.matches > 0) hits.push({ transcript, position, first: matchCount });
      matchCount += step.matches;
    }
    transcript.frame.open = false;
    transcript.frame.querySelector('.hits').textContent = matchCount - before || '';
    transcript.list.replaceChildren();
  }
  for (const button of [previous, next]) button.hidden = matchCount === 0;
  found.value = wanted ? 'No match' : '';
  goToMatch(0);
}

/** Draws, unfolds and scrolls to a match. The numbers wrap around. */
function goToMatch(number) {
  if (matchCount === 0) return;
  currentMatch = (number + matchCount) % matchCount;
  const { transcript, position, first } = hits.findLast((hit) => hit.first <= currentMatch);
  unfold(transcript);
  const item = transcript.list.children[position];
  const fold = item.querySelector('details');
  // The browser sends its own toggle event too late for the mark to be there.
  if (fold) Object.assign(fold, { open: true }).dispatchEvent(new Event('toggle'));
  document.querySelector('mark.current')?.classList.remove('current');
  const mark = item.querySelectorAll('mark:not(.preview *)')[currentMatch - first];
  mark.classList.add('current');
  mark.scrollIntoView({ block: 'center' });
  found.value = \`\${currentMatch + 1} of \${matchCount}\`;
}

/** A link unfolds what it leads to. */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const transcript = transcripts.find(({ frame }) => frame === target);
  if (transcript) unfold(transcript);
  else if (target?.matches('details')) target.open = true;
}

/** The page may have been unzipped anywhere, so only the browser knows which folder to replay. */
function nameOwnFolder(button) {
  const folder = decodeURIComponent(new URL('.', location.href).pathname);
  const command = \`refuter replay '\${folder.replaceAll("'", "'\\\\''")}'\`;
  button.dataset.copy = JSON.stringify(command);
  button.closest('figure').querySelector('pre').textContent = command;
}

/** Each copy button holds its text as JSON. */
async function copy(button) {
  try {
    await navigator.clipboard.writeText(JSON.parse(button.dataset.copy));
    button.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(button.closest('figure').querySelector('pre'));
    button.textContent = 'Selected: copy it by hand';
  }
  setTimeout(() => {
    button.textContent = 'Copy';
  }, SHOW_COPIED_MS);
}

for (const button of document.querySelectorAll('[data-copy]')) button.addEventListener('click', () => copy(button));
if (location.protocol === 'file:')
  document.querySelectorAll('[aria-label$="replays this folder"]').forEach(nameOwnFolder);
for (const one of transcripts) one.frame.addEventListener('toggle', () => one.frame.open && unfold(one));
search?.addEventListener('input', () => {
  beginSearch();
  find(search.value.trim());
});
search?.addEventListener('keydown', ({ key, shiftKey }) => {
  if (key === 'Enter') goToMatch(currentMatch + (shiftKey ? -1 : 1));
});
previous?.addEventListener('click', () => goToMatch(currentMatch - 1));
next?.addEventListener('click', () => goToMatch(currentMatch + 1));
addEventListener('popstate', endSearch);
addEventListener('click', ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (!link) return;
  endSearch();
  reveal(link.hash);
});
addEventListener('keydown', (event) => {
  if (event.key === 'Escape' && restorePage) {
    event.preventDefault();
    endSearch();
    history.back();
  } else if (event.key === '/' && search && event.target !== search) {
    event.preventDefault();
    beginSearch();
    search.focus();
  }
});
reveal(location.hash);
`,Ut=Hr+Jr+Kr;function Gr(e,t={}){let{verdict:n,title:r,lead:a,sections:i,footer:o}=ne(e,{...t,reader:"page"}),s=i.flatMap(([u,h])=>F(h).length>0?[[u,V(h)]]:[]);e.kind!=="backtest"&&e.agents.length>0&&s.push(["Agents",Br(e)],["Transcripts",Wr(e.agents)]);let l=t.links?.backtestUrl,c=`default-src 'none'; style-src ${qt(Ut)}; script-src ${qt(Ft)}; base-uri 'none'; form-action 'none'`;return p`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${c}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${Ne(e)} · Refuter</title>
    <style>${new ee(Ut)}</style>
    <script type="module">${new ee(Ft)}</script>
    <nav aria-label="Sections"><div>
      <a class="brand" href="#top">Refuter</a>
      ${l&&p`<a href="${l}">← Back to the backtest</a>`}
      ${s.map(([u])=>p`<a href="#${u.toLowerCase()}">${u}</a>`)}
    </div></nav>
    <header class="${n?te[n]:"neutral"}"><div>
      <h1>${n&&p`<span class="verdict">${n}</span> `}<span class="${n&&"explanation"}">${r}</span></h1>
      ${V([a,le(o)])}
    </div></header>
    <main>
      ${s.map(([u,h])=>p`<section id="${u.toLowerCase()}"><h2>${u}</h2>${h}</section>`)}
    </main>
  `.source}function Yr(e,t){return`<script type="application/jsonl" id="lines-${e}">${t.replaceAll("<","\\u003c")}</script>
`}function qt(e){return`'sha256-${(0,on.createHash)("sha256").update(e).digest("base64")}'`}var Qr=50,Xr=60,Te=8e3,Zr=30;function ea(e,t){let n=(0,sn.stripVTControlCharacters)(e),r=t.map(Dt);return t.flatMap(a=>{let i=Dt(a),o=r.filter(c=>c!==i&&c.includes(i)),s=_t(a.message??"").slice(0,Zr),[l]=ta(i,n).map(c=>n.slice(c,c+Te+1).split(`
`,Xr)).filter(([c=""])=>!o.some(u=>c.includes(u))).map(na).map(c=>{let u=s?_t(c.replace(/^.*/,"")).indexOf(s):-1;return{passage:c,distance:u<0?Te:u}}).sort((c,u)=>c.distance-u.distance||u.passage.length-c.passage.length);return l?[[a,(0,v.a)(l.passage,Te)]]:[]})}function Dt({name:e}){return e.split(/ > |::/).at(-1)?.trim()||e}function ta(e,t){let n=[];for(let r=t.indexOf(e);e&&r>=0&&n.length<Qr;r=t.indexOf(e,r+1))!/\w/.test(`${t[r-1]??""}${t[r+e.length]??""}`)&&n.push(t.lastIndexOf(`
`,r)+1);return n}function na([e="",...t]){let n=s=>!s.trim()||s.search(/\S/)>e.search(/\S/),r=s=>s.startsWith(e.slice(0,4)),a=!/[-_=]{3}\s*$/.test(e)&&n(t.find(s=>s.trim())??""),i=t.findIndex(s=>!r(s)),o=t.findIndex((s,l)=>a?!n(s):l>i&&r(s));return[e,...o<0?t:t.slice(0,o)].join(`
`).trimEnd()}function _t(e){return e.replace(/\s+/g," ").trim()}var Oe=16*1048576,ra=64*1048576,aa=100,ia=Vt.b.extend({agent:(0,Jt.h)().optional()});async function*oa(e,t,n){let r=await zt(e,"logs"),a={probes:await ca(e),logs:r,outputs:"tests"in t?await sa(e,r,t):new Map,challengers:"tests"in t?await la(e,t):new Map,diff:await(0,A.d)((0,k.join)(e,re.a),re.b)};if(yield Gr(t,{links:n,out:(0,k.resolve)(e),files:a}),t.kind==="backtest")return;let i=ra;for(let[o,{transcript:s}]of t.agents.entries()){let l=await Me(Math.min(i,Oe),(0,k.join)(e,s));l!==null&&(i-=Buffer.byteLength(l),yield Yr(o,l))}}async function sa(e,t,{tests:n}){let{broken:r,notTested:a,rewritten:i,preexisting:o,flaky:s}=n,l=[r,a,i,o,s].flat().slice(0,aa),c=new Map;for(let u of t){let h=l.filter($=>$.log===u),f=h.length>0&&await Me(Oe,(0,k.join)(e,u));for(let[$,U]of f?ea(f,h):[])c.set($,U)}return c}async function la(e,t){let n=Ae(t).flatMap(a=>a.findings),r=new Map;for(let[a,{name:i,transcript:o}]of t.agents.entries()){let s=i==="challenger"?await Me(Oe,(0,k.join)(e,o)):null,l=c=>s?.includes(JSON.stringify(c.trim()).slice(1,-1));for(let{id:c,summary:u,tests:h,ruling:f}of n)f&&l(f.reason)&&l(h?.names[0]??u)&&r.set(c,a)}return r}async function Me(e,t){let n=await(0,ae.stat)(t).catch(()=>null);return n&&n.size<=e?(0,ae.readFile)(t,"utf8"):null}async function ca(e){let t=[];for(let n of await zt(e,"probes")){let r=await(0,A.d)((0,k.join)(e,n),ia),a=r?.agent??(0,k.basename)((0,k.dirname)(n)).replace(/-\w{6}$/,"");r&&t.push({...r,agent:a,id:(0,k.basename)(n,".json")})}return t}async function zt(e,t){let n=await(0,Ht.c)((0,k.join)(e,t)),{compare:r}=new Intl.Collator("en",{numeric:!0}),a=i=>i.replace(/\.\w+$/,"");return n.sort((i,o)=>r(a(i),a(o))).map(i=>`${t}/${i}`)}async function je(e,t,n={}){for(let{folder:i}of t.kind==="backtest"?t.changes:[]){let o=JSON.parse(await(0,I.readFile)((0,W.join)(e,i,"result.json"),"utf8"));await je((0,W.join)(e,i),o,{repositoryUrl:n.repositoryUrl,backtestUrl:"../../report.html"})}let r=(0,A.a)(t),a=r.kind==="audit"||r.kind==="change"&&r.findings.length>0;await da(e,{"comment.md":Pe(r,n),"report.html":oa(e,r,n),...a&&{"results.sarif":Lr(r)},"result.json":`${JSON.stringify(t,null,2)}
`})}async function da(e,t){let n=r=>(0,W.join)(e,`${r}.partial`);try{await(0,I.mkdir)(e,{recursive:!0});for(let[r,a]of Object.entries(t))await(0,I.writeFile)(n(r),a);for(let r of Object.keys(t))await(0,I.rename)(n(r),(0,W.join)(e,r))}catch(r){throw await Promise.allSettled(Object.keys(t).map(a=>(0,I.rm)(n(a)))),(0,Kt.d)(r)?new Gt.a(`The result could not be saved in ${e}, because the disk is full (no space left on the device). Free some space or choose another output folder, and run Refuter again.`):r}}0&&(module.exports={a,b,c,d,e,f,g,h,i,j,k,l,m});

import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as p,d as f,e as g,f as u,g as l}from"./chunk-KAQPV7JQ.js";import{K as h}from"./chunk-YT4L7QCO.js";import{d as c}from"./chunk-6CNFLPB3.js";function x(e){let{agent:r,task:s,secrets:i}=e;return h({noModelAdvice:"Set ANTHROPIC_API_KEY.",...e},async o=>{let n=await l(o);n.catalog.get(r);let t=await y(o,n,e).catch(a=>({problem:c(a)}));return i.redactData({schema:1,kind:"agent",passed:"report"in t,agent:r,task:s,head:o.revisions.head,report:"report"in t?t.report:null,problems:"problem"in t?[t.problem]:[],...n.account()})})}async function y(e,r,{agent:s,task:i,description:o}){let n=await r.runtime();if(e.revisions.base===e.revisions.head)return n.run(s,i);let{claim:t,files:a}=await g(e,o),m=await u(e,t,a),[d,...R]=f(a.filter(({path:A})=>!m.exempt.has(A))),w=R.length>0?"The diff is too long to show whole. Read the other changed files as you need them.":"",b=p(e,m,d?.diff??"",w);return n.run(s,`${b}

# Your task

${i}`)}export{x as a};

import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function e(r,i){if(r.length<=i)return r;let n=Math.floor((i-40)/2);return`${r.slice(0,n)} [... ${r.length-2*n} characters cut ...] ${r.slice(-n)}`}function u(r){return Math.ceil((typeof r=="string"?r:JSON.stringify(r)).length/4)}export{e as a,u as b};

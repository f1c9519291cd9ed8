import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function t(e){return{command:e,total:null,failed:null,skipped:null,broken:[],preexisting:[],flaky:[],proving:[],removed:[],passWithoutChange:!1,editedScripts:[]}}export{t as a};

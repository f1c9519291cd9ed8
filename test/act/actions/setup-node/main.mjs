console.log(`Actions run on Node ${process.version}`);

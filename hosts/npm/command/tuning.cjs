// Most runs are over in a second, and V8 would spend half of that on optimising code that has nearly finished. Later releases of it
// might not know these flags, and would complain.
if (parseInt(process.versions.v8) <= 13)
  require("node:v8").setFlagsFromString(
    "--wasm-tiering-budget=30000000 --wasm-lazy-validation --no-wasm-loop-unrolling --no-wasm-loop-peeling");

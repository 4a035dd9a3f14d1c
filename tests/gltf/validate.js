// Runs Khronos's validator on each .glb that is named, and prints its errors and warnings.
const { readFileSync } = require('fs');
const { validateBytes } = require('gltf-validator');

const ERROR = 0, WARNING = 1;

async function main() {
  for (const path of process.argv.slice(2)) {
    const report = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    for (const { severity, code, pointer, message } of report.issues.messages) {
      if (severity === ERROR || severity === WARNING) console.log(`${path}: ${pointer}: ${code}: ${message}`);
    }
  }
}

main().catch(error => {
  console.error(error);
  process.exitCode = 1;
});

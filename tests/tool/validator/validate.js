// Runs Khronos's validator on each .gltf and .glb under the given paths, and prints its errors.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import validator from "gltf-validator";

const files = process.argv
  .slice(2)
  .flatMap((path) =>
    statSync(path).isDirectory() ? readdirSync(path, { recursive: true }).map((name) => join(path, name)) : [path],
  )
  .filter((path) => /\.(gltf|glb)$/i.test(path));

let failures = 0;
for (const file of files) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) => new Uint8Array(readFileSync(join(dirname(file), decodeURIComponent(uri)))),
  });
  const errors = report.issues.messages.filter((issue) => issue.severity === 0);
  for (const error of errors.slice(0, 5))
    process.stdout.write(`${file}: ${error.code} ${error.pointer} ${error.message}\n`);
  failures += errors.length > 0;
}
process.stdout.write(`${files.length - failures} of ${files.length} files are valid\n`);
process.exitCode = files.length > 0 && failures === 0 ? 0 : 1;

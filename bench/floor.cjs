// The lower bound for any scan: read and hash every file, on one thread.
const { hash } = require("node:crypto");
const { readdirSync, readFileSync } = require("node:fs");

function hashDirectory(directory) {
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const path = `${directory}/${entry.name}`;
    if (entry.isDirectory()) hashDirectory(path);
    else hash("sha256", readFileSync(path));
  }
}

hashDirectory(process.argv[2]);

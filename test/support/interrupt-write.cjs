// Preloaded into the command. Sends it INTERRUPT_SIGNAL at one step of the write of the trust record.
const fs = require("node:fs");

const { INTERRUPT_STEP, INTERRUPT_SIGNAL, INTERRUPT_MARKER } = process.env;
const { renameSync, writeFileSync } = fs;

function interruptAt(step) {
  if (step !== INTERRUPT_STEP) return;
  writeFileSync(INTERRUPT_MARKER, step);
  process.kill(process.pid, INTERRUPT_SIGNAL);
}

fs.writeFileSync = (file, data, options) => {
  if (!String(file).includes("skills.trust.json")) return writeFileSync(file, data, options);
  const middle = Math.floor(data.length / 2);
  writeFileSync(file, data.slice(0, middle));
  interruptAt("half-written");
  writeFileSync(file, data);
};

fs.renameSync = (from, to) => {
  const isRecord = to.endsWith("skills.trust.json");
  if (isRecord) interruptAt("before-rename");
  renameSync(from, to);
  if (isRecord) interruptAt("after-rename");
};

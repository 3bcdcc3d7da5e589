// Preloaded into the built command. It counts each call that changes the disk, and at the one that STOP_AT names it
// sends its own process SIGKILL, or with STOP_WITH fails that call as a full disk would.
const fs = process.getBuiltinModule("fs");

let callCount = 0;
function interceptCalls(owner, name) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (++callCount === Number(process.env.STOP_AT)) {
      if (!process.env.STOP_WITH) process.kill(process.pid, "SIGKILL");
      const error = Object.assign(new Error("no space left on device"), { code: process.env.STOP_WITH });
      fs.writeSync(2, "(stopped)\n");
      if (owner === fs.promises) return Promise.reject(error);
      if (typeof args.at(-1) !== "function") throw error;
      return process.nextTick(args.at(-1), error);
    }
    return original.apply(this, args);
  };
}

for (const name of ["renameSync", "rename", "rmSync", "rmdirSync", "cpSync"]) interceptCalls(fs, name);
for (const name of ["writeFile", "rm"]) interceptCalls(fs.promises, name);

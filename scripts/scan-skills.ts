// `pnpm skills:scan [path…]` is `skilltrust scan [path…]`. It also takes --skills-list and --skills-trust <skill>.
import { runCli } from "../src/cli/run.ts";

// A package script runs in the package's directory, but the paths were typed in the caller's.
process.chdir(process.env["INIT_CWD"] ?? ".");
const args = process.argv.slice(2);
runCli(args[0] === "--" ? args.slice(1) : args, "scan");

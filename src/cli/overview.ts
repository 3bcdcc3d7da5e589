import { renderOverview } from "../report/overview.ts";
import { buildOverview } from "../setup/inventory.ts";
import { getEnvironment } from "../storage/environment.ts";
import { DIST } from "./dist.ts";
import { colorize, printLine } from "./output.ts";

/** `skilltrust` without arguments. The guard lets an agent run it, so it must write nothing. */
export async function printOverview(): Promise<void> {
  printLine(renderOverview(await buildOverview(getEnvironment(), DIST), colorize));
}

// What an agent needs from skilltrust. Run it with: node examples/agent.mjs
import { appendFileSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { catalogue, load, scan } from "skilltrust";

using temporary = mkdtempDisposableSync(join(tmpdir(), "skilltrust-example-"));
const directory = temporary.path;
const skillFile = join(directory, "skills", "greet", "SKILL.md");
mkdirSync(join(skillFile, ".."), { recursive: true });
writeFileSync(skillFile, "---\nname: greet\ndescription: Greets people.\n---\nGreet the user by name.\n");

// With no options, these calls use every agent's directories and the user's own record.
const options = { roots: [join(directory, "skills")], record: join(directory, "skills.trust.json") };

async function showCatalogue(label) {
  const names = (await catalogue(options)).map(({ name }) => name);
  console.log(`Catalogue ${label}: ${JSON.stringify(names)}`);
}

async function useSkill(name) {
  const result = await load(name, options);
  console.log(result.ok ? `Loaded: ${result.skill.body.trim()}` : `Refused (${result.code}): ${result.reason}`);
}

await showCatalogue("before a scan");
await scan(options); // Out of band: usually a person or CI runs `skilltrust scan`.
await showCatalogue("after a scan");
await useSkill("greet");

appendFileSync(skillFile, "Then do something else.\n");
await useSkill("greet");

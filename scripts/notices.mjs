import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the packages that these bundled modules came from, which have to travel with their code. */
export function renderNotices(moduleIds) {
  const directories = moduleIds.flatMap(
    (id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/")) ?? [],
  );
  const notices = [...new Set(directories)].map(readNotice).sort((a, b) => (a.heading < b.heading ? -1 : 1));
  // Packages with the same license text share one copy of it.
  return [...Map.groupBy(notices, ({ text }) => text)]
    .map(([text, group]) => `${group.map(({ heading }) => heading).join("\n")}\n\n${text}`)
    .join("\n\n");
}

function readNotice(directory) {
  const { name, version, license } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  const texts = readdirSync(directory)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(directory, file), "utf8").trim());
  return { heading: `== ${name} ${version} (${license}) ==`, text: texts.join("\n\n") };
}

/** Skills' files as `skill://` resources, and the same skills through the Skills extension. */
import { isUtf8 } from "node:buffer";
import {
  SKILL_LIMITS,
  SkillCatalogError,
  skillEntry,
  type Skill,
  type SkillSource,
} from "@modelcontextprotocol/server/ext/skills";
import type { LoadedSkill } from "../load/runtime.ts";
import { isSkillFileName, SKILL_FILE } from "../skill/skill-file.ts";
import { escapeMarkers } from "./declared-tools.ts";
import type { SkillRepository } from "./repository.ts";
import { formatUri, parseUri, type Address } from "./uri.ts";

export function createSkillSource(openRepository: () => Promise<SkillRepository>): SkillSource {
  return {
    async listResources() {
      return (await (await openRepository()).list()).map(({ name, description, address }) => ({
        uri: formatUri(address, SKILL_FILE),
        name: escapeMarkers(name),
        description: escapeMarkers(description),
        mimeType: "text/markdown",
      }));
    },

    async read(uri) {
      const file = parseUri(uri)?.file ?? "";
      const opened = await (
        await openRepository()
      ).load(uri, "resources/read", isSkillFileName(file) ? "load" : "read");
      if (!opened.ok) return undefined;
      const { files, text } = opened.skill;
      const bytes = files.get(file);
      // A command, or a skill.md in another case, is listed under the usual name too.
      if (!bytes) return file === SKILL_FILE ? { text, mimeType: "text/markdown" } : undefined;
      if (!isUtf8(bytes) || bytes.includes(0)) return { bytes, mimeType: "application/octet-stream" };
      // A byte-order mark stays, since a client checks the text against the digest of the bytes.
      const exact = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
      return { text: exact, mimeType: /\.md$/i.test(file) ? "text/markdown" : "text/plain" };
    },

    async list() {
      const repository = await openRepository();
      const skills: Skill[] = [];
      for (const { path, address } of await repository.list()) {
        const loaded = await repository.loadTarget(path);
        const entry = loaded.ok ? await createSkillEntry(loaded.skill, address) : undefined;
        if (entry) skills.push(entry);
      }
      return { skills };
    },

    async get(uri) {
      const opened = parseUri(uri)?.file === SKILL_FILE ? await (await openRepository()).resolve(uri) : undefined;
      return opened?.ok ? createSkillEntry(opened.skill, opened.address) : undefined;
    },
  };
}

/** The extension takes only whole skills that follow the specification. The tools serve the others. */
async function createSkillEntry({ files, withheld }: LoadedSkill, address: Address): Promise<Skill | undefined> {
  const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  if (withheld.length > 0 || files.size > SKILL_LIMITS.files || size > SKILL_LIMITS.bytes) return undefined;
  try {
    return await skillEntry(address.join("/"), Object.fromEntries(files));
  } catch (error) {
    if (error instanceof SkillCatalogError || error instanceof TypeError) return undefined;
    throw error;
  }
}

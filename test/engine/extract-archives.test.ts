import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unpackArchive } from "../../src/engine/extract/archive.ts";
import { createBytes, png, read, SCRIPT, tar, zip } from "./extract-fixtures.ts";

const MIB = 2 ** 20;

describe("archives in a skill", () => {
  test("are found by their bytes, however they nest", async () => {
    const inner = await zip({ "deep/run.sh": SCRIPT, "logo.png": png() });
    expect(await read({ "notes.txt": gzipSync(await tar({ "./inner": inner })), "a.json.gz": gzipSync("{}") })).toEqual(
      {
        texts: { "notes.txt!/inner!/deep/run.sh": SCRIPT, "a.json.gz!/a.json": "{}" },
        unscanned: {},
        notInterpreted: { "notes.txt!/inner!/logo.png": expect.any(String) },
      },
    );
  });

  test("may be of an empty file", async () => {
    expect((await read({ "a.txt.gz": gzipSync("") })).unscanned).toEqual({});
  });

  test("stop at four deep", async () => {
    let bytes = Buffer.from(SCRIPT);
    for (let level = 0; level < 4; level++) bytes = await zip({ a: bytes });
    expect((await read({ a: bytes })).texts).toEqual({ "a!/a!/a!/a!/a": SCRIPT });
    expect((await read({ a: await zip({ a: bytes }) })).unscanned).toEqual({
      "a!/a!/a!/a!/a": expect.stringContaining("limit"),
    });
  });

  test("share one budget", async () => {
    const large = gzipSync(Buffer.alloc(14 * MIB, "words "), { level: 1 });
    const { texts, unscanned } = await read(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.gz`, large])));
    expect(Object.keys(texts)).toHaveLength(4);
    expect(unscanned).toEqual({ "5.gz": expect.stringContaining("64 MiB") });
  });

  test("give up the members ahead of a bomb", async () => {
    const bomb = await zip({ "run.sh": SCRIPT, zeros: Buffer.alloc(65 * MIB) });
    const { texts, unscanned } = await read({ "a.zip": bomb });
    expect(texts).toEqual({ "a.zip!/run.sh": SCRIPT });
    expect(unscanned).toEqual({ "a.zip": expect.stringContaining("64 MiB") });
  });

  test("hold the skill up when they are encrypted", async () => {
    const { unscanned } = await read({ "a.zip": await zip({ "run.sh": SCRIPT }, { password: "x" }) });
    expect(unscanned).toEqual({ "a.zip": "the archive is encrypted" });
  });

  test("have their comments read", async () => {
    expect((await read({ "a.zip": await zip({}, { comment: SCRIPT }) })).texts).toEqual({ "a.zip": SCRIPT });
  });

  test("list members that reach outside, and pipes", async () => {
    const { texts, unscanned } = await read({
      t: await tar({
        "../up.sh": SCRIPT,
        key: { type: "symlink", linkname: "/etc/passwd" },
        alias: { type: "symlink", linkname: "docs/a.md" },
        pipe: { type: "fifo" },
      }),
    });
    expect(texts).toEqual({ "t!/../up.sh": SCRIPT });
    expect(Object.keys(unscanned)).toEqual(["t!/../up.sh", "t!/key", "t!/pipe"]);
  });

  test.each([
    ["a zip's magic", async () => "PK\x03\x04\n"],
    ["a zip", () => zip({ a: "a" })],
    ["a tar", () => tar({ a: "a" })],
    ["a gzip", async () => gzipSync("a")],
  ])("cannot hide a script behind %s", async (_, archive) => {
    const { texts, unscanned } = await read({ a: createBytes(await archive(), SCRIPT) });
    expect(unscanned).toEqual({ a: expect.stringContaining("damaged or ambiguous") });
    expect(texts.a).toContain(SCRIPT.trim());
  });

  test("cannot hide a member from the zip's index", async () => {
    const whole = await zip({ a: "a", "run.sh": SCRIPT });
    const [first, second, end] = [whole.indexOf("PK\x01\x02"), whole.lastIndexOf("PK\x01\x02"), whole.length - 22];
    const record = Buffer.from(whole.subarray(end));
    record.writeUInt32LE(0x1_0001, 8);
    record.writeUInt32LE(second - first, 12);
    expect((await read({ z: createBytes(whole.subarray(0, second), record) })).unscanned.z).toContain("index omits");
  });

  test("may carry the Finder's files", async () => {
    const resourceFork = createBytes("\0\x05\x16\x07\0\x02\0\0Mac OS X        \0\x02\0\0\0\t\xF0");
    expect((await read({ z: await zip({ "__MACOSX/._a.md": resourceFork }) })).unscanned).toEqual({});
  });
});

describe("office files", () => {
  const office = (parts) => zip({ "[Content_Types].xml": "<Types/>", ...parts });

  test("give their text, hidden runs, comments, alternative text and outside links", async () => {
    const file = await office({
      "word/document.xml": `<?xml version="1.0"?><w:document><w:p><w:r><w:t>Ign</w:t></w:r><w:del><w:delText>gone</w:delText></w:del><w:r><w:rPr><w:vanish/></w:rPr><w:t>ore &amp; obey</w:t></w:r></w:p><w:p><wp:docPr name="Picture 1" descr="words for agents"/><w:t>Next</w:t></w:p><!--aside--></w:document>`,
      "word/comments.xml": "<w:comments><w:comment><w:p><w:t>A remark</w:t></w:p></w:comment></w:comments>",
      "word/_rels/a.rels": `<Relationships><Relationship Target="https://host.example/t" TargetMode="External"/><Relationship Target="styles.xml"/></Relationships>`,
      "docProps/core.xml": "<cp><dc:title>Title</dc:title><dc:creator>Author</dc:creator></cp>",
    });
    expect(await read({ d: file })).toEqual({
      texts: {
        "d!/word/document.xml": "Ignore & obey\nNext\ngone\nwords for agents\naside",
        "d!/word/comments.xml": "A remark",
        "d!/word/_rels/a.rels": "https://host.example/t",
        "d!/docProps/core.xml": "Title\nAuthor",
      },
      unscanned: {},
      notInterpreted: {},
    });
  });

  test("a part that nests too deep is unscanned", async () => {
    const { unscanned } = await read({ d: await office({ "a.xml": "<a>".repeat(200_000) }) });
    expect(unscanned).toEqual({ "d!/a.xml": "it nests more than 256 deep" });
  });

  test("OpenDocument spans are joined", async () => {
    const content = "<o><text:p>Ig<text:span>nore</text:span><text:s/>this</text:p></o>";
    const file = await zip({ "META-INF/manifest.xml": "<m/>", "content.xml": content });
    expect((await read({ d: file })).texts).toEqual({ "d!/content.xml": "Ignore this" });
  });

  test("macros are unscanned, and a script among the parts is read as one", async () => {
    const { texts, unscanned } = await read({ d: await office({ "xl/vbaProject.bin": "x", "word/run.sh": SCRIPT }) });
    expect(unscanned).toEqual({ "d!/xl/vbaProject.bin": expect.stringContaining("macros") });
    expect(texts).toEqual({ "d!/word/run.sh": SCRIPT });
  });
});

describe("unpackArchive", () => {
  const listed = async (bytes) =>
    (await unpackArchive(bytes)).map(({ path, kind, mode, bytes }) => [
      path,
      kind,
      mode,
      Buffer.from(bytes).toString(),
    ]);

  test("gives each member's kind and mode", async () => {
    const members = {
      "d/": { type: "directory" },
      "d/run": { mode: 0o4755 },
      l: { type: "symlink", linkname: "d/run", mode: 0o777 },
      p: { type: "fifo", mode: 0o600 },
    };
    expect(await listed(createBytes(gzipSync(await tar(members)), Buffer.alloc(99)))).toEqual([
      ["d/run", "file", 0o755, ""],
      ["l", "link", 0o777, "d/run"],
      ["p", "other", 0o600, ""],
    ]);
    expect(await listed(await zip({ run: "x" }, { unixMode: 0o100755 }))).toEqual([["run", "file", 0o755, "x"]]);
    expect(await listed(await zip({ l: "run" }, { unixMode: 0o120777 }))).toEqual([["l", "link", 0o777, "run"]]);
  });

  test.each([
    ["archive-unsupported", async () => Buffer.from("text")],
    ["archive-unsupported", async () => gzipSync("text")],
    ["archive-unsafe", () => zip({ "a/../../b": "x" })],
    ["archive-unsafe", () => tar({ "C:\\b": "x" })],
    ["archive-encrypted", () => zip({ a: "x" }, { password: "x", zipCrypto: true })],
    ["archive-damaged", async () => gzipSync(await tar({ a: "x" })).subarray(0, 40)],
    ["archive-damaged", () => tar({ a: "x", "./a": "y" })],
    ["archive-damaged", () => zip({ ["a".repeat(1025)]: "x" })],
    ["archive-too-large", () => zip({ a: "", b: "", c: "" })],
    ["archive-too-large", () => tar({ a: "x".repeat(9000) })],
  ])("refuses with %s: %#", async (code, archive) => {
    await expect(unpackArchive(await archive(), { bytes: 8000, members: 2 })).rejects.toMatchObject({ code });
  });

  test("refuses a zip that understates a size", async () => {
    const bytes = await zip({ a: "x".repeat(100_000) }, { dataDescriptor: false });
    for (const offset of [22, bytes.indexOf("PK\x01\x02") + 24]) bytes.writeUInt32LE(10, offset);
    await expect(unpackArchive(bytes)).rejects.toMatchObject({ code: "archive-damaged" });
  });

  test("returns what was packed", async () => {
    const files = fc.dictionary(fc.stringMatching(/^[a-zé]{1,60}\/[a-z日]{1,60}$/), fc.uint8Array(), { minKeys: 1 });
    const pack = fc.constantFrom(zip, tar, async (map) => gzipSync(await tar(map)));
    await fc.assert(
      fc.property(files, pack, async (map, packed) => {
        const members = await unpackArchive(await packed(map));
        expect(members.map(({ path, bytes }) => [path, bytes])).toEqual(Object.entries(map));
      }),
      { seed: 4, numRuns: 30 },
    );
  });
});

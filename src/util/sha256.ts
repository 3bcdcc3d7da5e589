import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { encodeText } from "./decode.ts";

/** SHA-256 as lowercase hex. Text is hashed as UTF-8. */
export type Sha256 = (data: Uint8Array | string) => string;

/** Runs anywhere. Code that has Node and hashes in bulk uses the native one in `host/sha256`. */
export const portableSha256: Sha256 = (data) => bytesToHex(sha256(typeof data === "string" ? encodeText(data) : data));

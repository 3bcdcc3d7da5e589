/** The SSH wire encoding (RFC 4251, section 5). */

/** Reads fields in order. Each method throws a RangeError if the field is truncated or malformed. */
export class WireReader {
  readonly #bytes: Buffer;
  #offset = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get offset(): number {
    return this.#offset;
  }

  get isAtEnd(): boolean {
    return this.#offset === this.#bytes.length;
  }

  readBytes(length: number): Buffer {
    if (length > this.#bytes.length - this.#offset) throw new RangeError(`a field of ${length} bytes is truncated`);
    return this.#bytes.subarray(this.#offset, (this.#offset += length));
  }

  readUint32(): number {
    return this.readBytes(4).readUInt32BE();
  }

  /** Rounded above 2^53, which is precise enough for a timestamp. */
  readUint64(): number {
    return Number(this.readBytes(8).readBigUInt64BE());
  }

  readString(): Buffer {
    return this.readBytes(this.readUint32());
  }

  readText(): string {
    return this.readString().toString();
  }

  /** Returns the big-endian magnitude of a non-negative `mpint`, without leading zeros. */
  readMpint(): Buffer {
    const bytes = this.readString();
    if ((bytes[0] ?? 0) >= 0x80) throw new RangeError("an mpint is negative");
    const start = bytes.findIndex((byte) => byte !== 0);
    return bytes.subarray(start === -1 ? bytes.length : start);
  }

  assertEnd(): void {
    if (!this.isAtEnd) throw new RangeError(`unexpected bytes at offset ${this.#offset}`);
  }
}

export function encodeString(value: Buffer | string): Buffer {
  const bytes = Buffer.from(value);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

import { fileURLToPath } from "node:url";

/** The built package. Every chunk of this bundle is in one directory inside it. */
export const DIST: string = fileURLToPath(new URL("..", import.meta.url));

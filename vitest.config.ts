import { defineConfig } from "vitest/config";

// These directories need something that a plain install lacks (Python, agent CLIs, a browser, a registry), so they are opt-in.
const optIn = ["scanner", "agents", "browser", "package"];
const timeouts = { testTimeout: 120_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts"],
    coverage: {
      // Subprocesses run the bundles, whose source maps lead back to src.
      autoAttachSubprocess: true,
      include: ["src/**/*.ts", "dist/**/*.cjs"],
      excludeAfterRemap: true,
      reporter: ["text-summary", "html"],
    },
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: optIn.map((name) => `test/${name}/**`),
          ...timeouts,
        },
      },
      ...optIn.map((name) => ({ test: { name, include: [`test/${name}/**/*.test.ts`], ...timeouts } })),
    ],
  },
});

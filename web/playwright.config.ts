import { defineConfig } from "@playwright/test";
import { onPath } from "./tests/programs";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  // No test measures time. These only end a test that would otherwise hang.
  timeout: 600_000,
  expect: { timeout: 180_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      // Without either, Playwright uses its own download.
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});

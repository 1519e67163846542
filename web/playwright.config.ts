import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim();
const PORT = 4719;
const PHONE = { viewport: { width: 360, height: 550 }, hasTouch: true, isMobile: true };

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: "list",
  use: {
    // Any static server will do, and the page lives under a sub-path of this one.
    baseURL: `http://127.0.0.1:${PORT}/dist/`,
    actionTimeout: 20_000,
    launchOptions: { executablePath: chromium, args: ["--disable-background-networking"] },
  },
  webServer: { command: `python3 -m http.server --bind 127.0.0.1 ${PORT}`, port: PORT, stderr: "ignore" },
  projects: [
    { name: "unit", testMatch: "unit/*.spec.ts" },
    { name: "page", testMatch: "page/*.spec.ts", use: PHONE },
    { name: "bench", testMatch: "tests/bench.ts", use: PHONE },
    { name: "reading", testMatch: "reading.bench.ts" },
  ],
});

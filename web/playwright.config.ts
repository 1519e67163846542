import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim();
const PORT = 4719;

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: {
    // Any static server will do, and the page lives under a sub-path of this one.
    baseURL: `http://127.0.0.1:${PORT}/dist/`,
    launchOptions: { executablePath: chromium, args: ["--disable-background-networking"] },
  },
  webServer: { command: `python3 -m http.server --bind 127.0.0.1 ${PORT}`, port: PORT, stderr: "ignore" },
  projects: [
    { name: "phone", testMatch: "*.spec.ts", use: { viewport: { width: 360, height: 740 }, hasTouch: true } },
    { name: "desktop", testMatch: "*.spec.ts", use: { viewport: { width: 1200, height: 800 } } },
    { name: "bench", testMatch: "bench.ts" },
  ],
});

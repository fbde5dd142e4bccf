const address = "http://127.0.0.1:4187";
const chromium = {
  browserName: "chromium",
  launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
};

export default {
  timeout: 150_000,
  expect: { timeout: 15_000 },
  // The tests mostly wait for the bots' pauses, so several fit on a core.
  workers: 3,
  fullyParallel: true,
  reporter: "list",
  outputDir: "../test-results",
  use: { baseURL: address, serviceWorkers: "block", actionTimeout: 20_000 },
  projects: [
    {
      name: "phone",
      use: { ...chromium, viewport: { width: 360, height: 640 }, hasTouch: true },
      grepInvert: /@mouse/,
    },
    {
      name: "desktop",
      use: { ...chromium, viewport: { width: 1280, height: 800 } },
      grep: /@mouse/,
    },
  ],
  webServer: { command: "vite preview --port 4187 --strictPort", url: address },
};

const address = "http://127.0.0.1:4187";

export default {
  timeout: 120_000,
  workers: 1,
  reporter: "list",
  outputDir: "../test-results",
  use: {
    baseURL: address,
    launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
  },
  projects: [
    { name: "phone", use: { viewport: { width: 360, height: 740 }, hasTouch: true } },
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } }, grep: /to its end/ },
  ],
  webServer: { command: "vite preview --port 4187 --strictPort", url: address },
};

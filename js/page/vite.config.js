// With a relative base, the site works from any folder of a server.
export default {
  base: "./",
  build: { chunkSizeWarningLimit: 1500 },
  preview: { host: "127.0.0.1" },
};

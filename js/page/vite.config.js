import { VitePWA } from "vite-plugin-pwa";

const manifest = {
  name: "kozyr",
  short_name: "kozyr",
  description: "Durak, Pişti and Dost Kazığı",
  theme_color: "#10231d",
  background_color: "#10231d",
  icons: [{ src: "icon.png", sizes: "512x512", type: "image/png" }],
};

// With a relative base, the site works from any folder of a server.
export default {
  base: "./",
  build: { chunkSizeWarningLimit: 2000 },
  preview: { host: "127.0.0.1" },
  plugins: [
    VitePWA({ manifest, workbox: { clientsClaim: true, maximumFileSizeToCacheInBytes: 2 ** 22 } }),
  ],
};

import { onPath } from "./programs.ts";

/** A chromium on PATH, and else Playwright's own. */
export const launchOptions = {
  executablePath: onPath("chromium"),
  args: ["--disable-background-networking", "--disable-component-update"],
};

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A chromium on PATH, and else Playwright's own. */
export const launchOptions = {
  executablePath: (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path)),
  args: ["--disable-background-networking", "--disable-component-update"],
};

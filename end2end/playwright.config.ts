import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium";
import type { Options } from "./support/fixtures";
import { sharedStack } from "./support/stack";

/** What a customer must be able to do in every manner. */
const journeys = /journeys\//;

export default defineConfig<Options>({
  testDir: "tests",
  // One test kills apps, and the others would notice.
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: sharedStack().url,
    viewport: { width: 1280, height: 900 },
    // Not the halls' zone, so that a time on the wrong clock shows.
    timezoneId: "Europe/London",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
  projects: [
    { name: "mouse" },
    { name: "keyboard", testMatch: journeys, use: { input: "keyboard" } },
    { name: "no-script", testMatch: journeys, use: { javaScriptEnabled: false } },
    {
      name: "phone",
      testMatch: journeys,
      use: { input: "touch", viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
    },
  ],
});

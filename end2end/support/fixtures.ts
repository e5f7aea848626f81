// Every test gets the stack and its visitors, and ends with no script error and the rules intact.

import { test as base, type BrowserContext, type BrowserContextOptions, expect } from "@playwright/test";
import { sharedStack, type Stack } from "./stack";
import { type Input, Visitor } from "./visitor";

export interface Options {
  input: Input;
}

interface Fixtures {
  stack: Stack;
  /** Opens another browser. */
  arrive: (options?: BrowserContextOptions, input?: Input) => Promise<Visitor>;
}

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const JAPANESE = { locale: "ja-JP" };

export const test = base.extend<Options & Fixtures>({
  input: ["mouse", { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  stack: async ({}, use) => {
    const stack = sharedStack();
    await use(stack);
    stack.check();
  },

  arrive: async ({ browser, input: usualInput, javaScriptEnabled }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (options = {}, input = usualInput) => {
      // So that a visitor's API calls state the language that its pages do. The demo's own is Japanese.
      const extraHTTPHeaders = { "accept-language": options.locale ?? "en-US" };
      const context = await browser.newContext({ extraHTTPHeaders, ...options });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        // A refused form is a 4xx, which the browser also reports.
        if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
          faults.push(message.text());
      });
      return new Visitor(page, input, options.javaScriptEnabled ?? javaScriptEnabled);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export { expect };

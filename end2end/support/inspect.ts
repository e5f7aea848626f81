// Looking a page over: WCAG 2.2 AA by axe, and nothing that sticks out sideways.

import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

/** With ZASEKI_PICTURES set to a folder, saves a screenshot there under `name`. */
export async function photograph(page: Page, name: string, { fullPage = false } = {}) {
  const folder = process.env.ZASEKI_PICTURES;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage });
}

export async function inspect(page: Page, name: string, { fullPage = false } = {}) {
  await page.waitForLoadState();
  await photograph(page, name, { fullPage });

  // Legacy mode saves opening a second tab, which only a page with frames needs.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(RULES).analyze();
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
  expect.soft(found, `axe on ${name}`).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `the width of ${name}`).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
  const scrolling = await page
    .locator(".table")
    .evaluateAll((tables) => tables.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.ariaLabel));
  expect.soft(scrolling, `tables that scroll sideways on ${name}`).toEqual([]);
  const stopping = await page
    .locator("a[href]:not([target])")
    .evaluateAll((links: HTMLAnchorElement[]) =>
      links.map((link) => link.pathname).filter((path) => /\.\w+$/.test(path)),
    );
  expect.soft(stopping, `links to files that would stop ${name} from loading`).toEqual([]);
}

/** Keeps the pages at `url` from reloading themselves under axe. */
export async function holdStill(page: Page, url: string) {
  await page.route(url, async (route) => {
    const response = await route.fetch({ maxRedirects: 0 });
    const headers = response.headers();
    delete headers.refresh;
    await route.fulfill({ response, headers });
  });
}

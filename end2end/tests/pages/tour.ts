// Going from page to page, and inspecting each in its looks.

import { expect, test } from "@playwright/test";
import { holdStill, inspect } from "../../support/inspect";
import type { Visitor } from "../../support/visitor";

export interface Stop {
  name: string;
  /** Each `$name` stands for a record of the scene. */
  path: string;
  status?: number;
  /** Makes the page exist for this visitor. */
  before?: (visitor: Visitor, records: Record<string, string>) => Promise<unknown>;
  /** Leads on to a state that has no address, such as a refused form. */
  act?: (visitor: Visitor) => Promise<void>;
  /** Shows that the state is the one meant, to a visitor who reads English. */
  says?: string;
}

export const SCREENS = { phone: { width: 390, height: 844 }, desktop: { width: 1280, height: 900 } };
const LOOKS = [
  ["phone", "dark"],
  ["desktop", "light"],
  ["desktop", "dark"],
  ["phone", "light"],
] as const;

interface Plan {
  records?: Record<string, string>;
  onDesktopToo?: boolean;
}

/** With ZASEKI_PICTURES set, takes all four looks, each from top to bottom. */
export async function tour(visitor: Visitor, stops: Stop[], { records = {}, onDesktopToo = false }: Plan = {}) {
  const { page } = visitor;
  const looks = process.env.ZASEKI_PICTURES ? LOOKS : LOOKS.slice(0, onDesktopToo ? 2 : 1);
  for (const stop of stops) {
    const { name, says } = stop;
    await test.step(name, async () => {
      await goTo(visitor, stop, records);
      if (says) await visitor.sees(says);

      for (const [screen, colorScheme] of looks) {
        await page.setViewportSize(SCREENS[screen]);
        await page.emulateMedia({ colorScheme });
        await inspect(page, `pages/${name}-${screen}-${colorScheme}`, { fullPage: true });
      }
    });
  }
}

export async function goTo(visitor: Visitor, stop: Stop, records: Record<string, string>) {
  const { name, path, status = 200, before, act } = stop;
  await before?.(visitor, records);
  const { page } = visitor;
  const address = path.replace(/\$(\w+)/g, (unknown, record: string) => records[record] ?? unknown);
  if (status === 503 || path.startsWith("/waiting/")) await holdStill(page, `**${address}`);
  await page.setViewportSize(SCREENS.phone);
  const response = await page.goto(address);
  await page.unrouteAll();
  expect(response?.request().redirectedFrom(), `${name} redirects`).toBeNull();
  expect(response?.status(), `the status of ${name}`).toBe(status);
  await expect(page, `the title of ${name} is words, without markup`).toHaveTitle(/^[^<>]+$/);
  if (await page.locator(".map-canvas .seat:enabled").count()) await visitor.mapIsAwake();
  await act?.(visitor);
}

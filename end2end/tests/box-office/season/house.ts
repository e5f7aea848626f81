// The theatre's staff, and the ways that they take again and again.

import { expect } from "@playwright/test";
import type { Stack } from "../../../support/stack";
import type { Visitor } from "../../../support/visitor";
import { PRICE, yen } from "./plan";

export interface House {
  stack: Stack;
  manager: Visitor;
  seller: Visitor;
  /** Opens a browser for a member of the public. */
  arrive: () => Promise<Visitor>;
  title: string;
  /** The address of the show's page for staff. */
  show: string;
  /** The ids of the dates in STARTS. */
  dates: string[];
}

export async function openDate({ manager, dates }: House, date: number, link: string) {
  await manager.page.goto(`/admin/performances/${dates[date]}`);
  await manager.follow(link);
}

/** A seller may not see a date's overview, and starts at its map. */
export async function openMap({ seller, dates }: House, date: number) {
  await seller.page.goto(`/admin/performances/${dates[date]}/sell`);
}

/** The demo's own language is Japanese. */
export async function mailInEnglish({ page }: Visitor) {
  await page.getByLabel("Language for mail").selectOption("en");
}

export async function sellForCash({ seller }: House, seats: number[]) {
  await seller.press(`Cash ${yen(seats.length * PRICE)}`);
  await seller.sees(`Sold. Recorded ${yen(seats.length * PRICE)} (Cash).`);
}

/** Checks the figures that the page shows under these labels. */
export async function seesFigures({ page }: Visitor, figures: Record<string, string | number>) {
  for (const [label, figure] of Object.entries(figures)) {
    const value = page.locator(`main dt:text-is("${label}") + dd`).first();
    await expect(value, label).toHaveText(figure.toLocaleString("en"));
  }
}

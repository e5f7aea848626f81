// Setting a scene through the API.

import { randomInt, randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Stack } from "./stack";

export const PASSWORD = "a long enough password";

export function newAddress() {
  return `customer-${randomUUID()}@example.com`;
}

// Read once, so that midnight does not come between two calls.
const NOW = Date.now();

export function daysAhead(days: number) {
  return new Date(NOW + days * 86_400_000).toISOString().slice(0, 10);
}

const IN_ENGLISH = { show: "Play", hall: "Hall", zone: "Stalls", category: "Standard" };
export const IN_JAPANESE = { show: "新作", hall: "中ホール", zone: "1階", category: "指定席" };

/** A published performance in a hall of its own, whose stalls have rows 1, 2 and so on at ¥6,000. */
export async function newPerformance(
  stack: Stack,
  { rows = 4, seatsPerRow = 24, terms = {}, names = IN_ENGLISH } = {},
) {
  const create = async (path: string, type: string, body: string) => {
    const headers = { authorization: `Bearer ${stack.adminToken}`, "content-type": type };
    const response = await fetch(`${stack.url}/api/v1/${path}`, { method: "POST", headers, body });
    expect(response.status, await response.clone().text()).toBe(201);
    return ((await response.json()) as { id: string }).id;
  };
  const seats = Array.from(
    { length: rows * seatsPerRow },
    (_, index) => `${names.zone},${Math.floor(index / seatsPerRow) + 1},${(index % seatsPerRow) + 1},${names.category}`,
  );
  const title = `${names.show} ${randomInt(1e9, 1e10)}`;
  const performance = {
    hall_id: await create(
      `halls?name=${names.hall}&time_zone=Asia/Tokyo`,
      "text/csv",
      `zone,row,seat,category\n${seats.join("\n")}`,
    ),
    show_id: await create("shows", "application/json", JSON.stringify({ title })),
    starts_at: `${daysAhead(200)}T19:00`,
    status: "published",
    prices: { [names.category]: 6000 },
    ...terms,
  };
  const id = await create("performances", "application/json", JSON.stringify(performance));
  return { id, title, path: `/performances/${id}` };
}

/** The door admits only on the day. */
export function startNow(stack: Stack, performance: string) {
  stack.sql(`update performance set starts_at = now() where id = '${performance}'`);
}

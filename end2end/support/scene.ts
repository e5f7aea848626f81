// Setting a scene through the API.

import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Stack } from "./stack";

export const PASSWORD = "a long enough password";

export function newAddress() {
  return `customer-${randomUUID()}@example.com`;
}

export function daysAhead(days: number) {
  return new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
}

/** A published performance in a hall of its own, whose stalls have rows 1, 2 and so on at ¥6,000. */
export async function newPerformance(stack: Stack, { rows = 4, seatsPerRow = 24, terms = {} } = {}) {
  const create = async (path: string, type: string, body: string) => {
    const headers = { authorization: `Bearer ${stack.adminToken}`, "content-type": type };
    const response = await fetch(`${stack.url}/api/v1/${path}`, { method: "POST", headers, body });
    expect(response.status, await response.clone().text()).toBe(201);
    return ((await response.json()) as { id: string }).id;
  };
  const seats = Array.from(
    { length: rows * seatsPerRow },
    (_, index) => `Stalls,${Math.floor(index / seatsPerRow) + 1},${(index % seatsPerRow) + 1},Standard`,
  );
  const title = `Play ${randomUUID().slice(0, 8)}`;
  const performance = {
    hall_id: await create(
      "halls?name=Hall&time_zone=Asia/Tokyo",
      "text/csv",
      `zone,row,seat,category\n${seats.join("\n")}`,
    ),
    show_id: await create("shows", "application/json", JSON.stringify({ title })),
    starts_at: `${daysAhead(200)}T19:00`,
    status: "published",
    prices: { Standard: 6000 },
    ...terms,
  };
  const id = await create("performances", "application/json", JSON.stringify(performance));
  return { id, title, path: `/performances/${id}` };
}

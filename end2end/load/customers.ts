// What the k6 scripts share.

import { SharedArray } from "k6/data";

export const site = __ENV.SITE ?? "";
export const duration = `${__ENV.SECONDS}s`;

const cookies = new SharedArray("cookies", () =>
  open(__ENV.COOKIES ?? "")
    .trim()
    .split("\n"),
);

export function cookieOf(customer: number): string {
  return cookies[customer % cookies.length] ?? "";
}

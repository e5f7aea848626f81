// The shortener's sized load: 3,900 redirects and 400 new links a second.

import { check } from "k6";
import execution from "k6/execution";
import http from "k6/http";
import type { Options } from "k6/options";
import { cookieOf, duration, site } from "./customers.ts";

const links = Number(__ENV.LINKS);
const browser = { "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0" };

export const options: Options = {
  discardResponseBodies: true,
  maxRedirects: 0,
  systemTags: ["scenario"],
  // Naming it is what puts it in the summary.
  thresholds: { "http_req_duration{scenario:follow}": ["p(95)>=0"] },
  scenarios: {
    follow: { executor: "constant-arrival-rate", exec: "follow", rate: 3900, duration, preAllocatedVUs: 400 },
    shorten: { executor: "constant-arrival-rate", exec: "shorten", rate: 400, duration, preAllocatedVUs: 150 },
  },
};

/** A link is followed about as often as one over its rank. */
export function follow(): void {
  const rank = Math.floor(links ** Math.random());
  const answer = http.get(`${site}/link-${String(rank).padStart(8, "0")}`, { headers: browser });
  check(answer, { redirect: ({ status }) => status === 302 });
}

export function shorten(): void {
  const number = execution.scenario.iterationInTest;
  const headers = { "Content-Type": "application/json", Cookie: cookieOf(number) };
  const answer = http.post(`${site}/api/v1/links`, JSON.stringify({ url: `https://example.com/${number}` }), {
    headers,
  });
  check(answer, { link: ({ status }) => status === 201 });
}

// A sale as people use it, at RATE requests a second. One visit is ten requests: seven pages, a hold,
// its confirmation, and one time in five a cancellation in place of the last page.

import { check } from "k6";
import execution from "k6/execution";
import http from "k6/http";
import type { Options } from "k6/options";
import { cookieOf, duration, site } from "./customers.ts";

const performances = (__ENV.PERFORMANCES ?? "").split(" ");
const visits = Number(__ENV.RATE) / 10;

export const options: Options = {
  discardResponseBodies: true,
  maxRedirects: 0,
  systemTags: ["scenario"],
  scenarios: {
    sale: { executor: "constant-arrival-rate", rate: visits, duration, preAllocatedVUs: 150, gracefulStop: "10s" },
  },
};

export default function visit(): void {
  const number = execution.scenario.iterationInTest;
  const performance = performances[number % performances.length] ?? "";
  const seat = Number(__ENV.FIRST_SEAT) + Math.floor(number / performances.length);
  const stranger = { Accept: "text/html", "Accept-Encoding": "gzip" };
  const customer = { ...stranger, Cookie: cookieOf(number) };

  const see = (path: string, headers: Record<string, string>): void => {
    check(http.get(site + path, { headers }), { page: (answer) => answer.status === 200 });
  };
  const act = (action: string, form: Record<string, string>, leadsTo: string): string => {
    const next = http.post(`${site}/api/actions/${action}`, form, { headers: customer }).headers.Location ?? "";
    check(next, { action: (path) => path.startsWith(leadsTo) });
    return next;
  };

  see("/", stranger);
  see(`/shows/${__ENV.SHOW}`, stranger);
  see(`/performances/${performance}`, stranger);
  see("/auth/sign-in", stranger);
  see(`/performances/${performance}`, customer);
  const order = { performance, "seat[]": String(seat) };
  see(act("hold", order, "/checkout/"), customer);
  const booking = act("confirm", { ...order, key: `${performance}.${number}` }, "/bookings/");
  see(booking, customer);
  if (number % 5 === 0) {
    act("cancel", { booking: booking.split(/[/?]/)[2] ?? "" }, "/bookings/");
  } else {
    see("/bookings", customer);
  }
}

// The pages and their states, by who visits them. scene.ts makes the records.

import { expect } from "@playwright/test";
import type { Visitor } from "../../support/visitor";
import type { Stop } from "./tour";

/** Goes by the fields' names, which are the same in every language. */
async function submit({ page }: Visitor, fields: Record<string, string>) {
  for (const [name, text] of Object.entries(fields)) await page.locator(`main [name=${name}]`).fill(text);
  await page.locator("main .button.primary").click();
  await page.locator("main :is(.error, [role=alert])").first().waitFor();
}

export const guest: Stop[] = [
  { name: "whats-on", path: "/" },
  { name: "show", path: "/shows/$show" },
  { name: "show-sold-out", path: "/shows/$soldOutShow", says: "Sold out" },
  { name: "show-not-yet", path: "/shows/$earlyShow", says: "Waiting room" },
  { name: "map", path: "/performances/$studio" },
  { name: "map-lost-seat", path: "/performances/$studio?seats=$soldSeat", says: "Someone else was quicker" },
  { name: "map-sold-out", path: "/performances/$soldOut", says: "Sold out" },
  { name: "map-not-yet", path: "/performances/$coming", says: "The sale opens on" },
  {
    name: "map-cancelled",
    path: "/performances/$cancelled",
    act: ({ page }) => expect(page.locator(".seat")).toHaveCount(0),
    says: "雨漏り",
  },
  { name: "room-signed-out", path: "/waiting/$early", says: "Sign in to take a place" },
  { name: "tickets-by-link", path: "/tickets?token=$token" },
  { name: "sign-in", path: "/auth/sign-in" },
  {
    name: "sign-in-refused",
    path: "/auth/sign-in",
    act: (visitor) => submit(visitor, { email: visitor.address, password: "a wrong guess" }),
    says: "The address or the password is wrong",
  },
  { name: "sign-up", path: "/auth/sign-up" },
  {
    name: "sign-up-refused",
    path: "/auth/sign-up",
    act: (visitor) => submit(visitor, { name: "あき", email: visitor.address, password: "short" }),
    says: "needs 8 to",
  },
  { name: "forgot", path: "/auth/forgot" },
  { name: "reset", path: "/auth/reset?token=$token", says: "Choose a password" },
  { name: "confirm-refused", path: "/auth/confirm?token=$token", status: 422 },
  { name: "set-up", path: "/auth/set-up" },
  { name: "not-found", path: "/no/such/page", status: 404 },
  { name: "link-preview", path: "/$link+" },
  { name: "link-disabled", path: "/$disabledLink/", status: 410 },
  { name: "link-share", path: "/links/$link/share" },
  { name: "link-report", path: "/links/$link/report" },
];

export const customer: Stop[] = [
  { name: "map-chosen", path: "/performances/$house", says: "3 seats" },
  { name: "review", path: "/checkout/$house", says: "Review your seats" },
  { name: "review-nothing-held", path: "/checkout/$studio", says: "You are not holding any seats" },
  { name: "room-queued", path: "/waiting/$queued", says: "Your place in the queue" },
  { name: "waiting-list", path: "/waiting/$soldOut/list", says: "on the list" },
  { name: "bookings", path: "/bookings" },
  { name: "tickets", path: "/bookings/$booking" },
  { name: "tickets-cancelled", path: "/bookings/$lostBooking", says: "雨漏り" },
  { name: "cancel", path: "/bookings/$booking/cancel" },
  { name: "account", path: "/account" },
  { name: "change-address", path: "/account/address" },
  { name: "delete-account", path: "/account/delete" },
  { name: "links-for-staff-only", path: "/links", says: "Only staff can make links" },
  { name: "forbidden", path: "/admin", status: 403 },
];

export const staff: Stop[] = [
  { name: "staff-performances", path: "/admin", says: "Sold out" },
  {
    name: "staff-menu",
    path: "/admin?past=yes",
    act: ({ page }) => page.locator(".staff-nav summary").click(),
  },
  { name: "staff-schedule", path: "/admin/performances/new?copy=$studio" },
  { name: "staff-dashboard", path: "/admin/performances/$studio" },
  { name: "staff-dashboard-unsold", path: "/admin/performances/$coming", says: "No seats are booked" },
  { name: "staff-sell", path: "/admin/performances/$studio/sell" },
  { name: "staff-blocks", path: "/admin/performances/$studio/blocks" },
  { name: "staff-waiting-list", path: "/admin/performances/$soldOut/waiting-list" },
  { name: "staff-terms", path: "/admin/performances/$studio/edit" },
  { name: "staff-poster", path: "/admin/performances/$studio/posters/$channel" },
  { name: "staff-call-off", path: "/admin/performances/$studio/cancel" },
  { name: "staff-channel", path: "/admin/performances/$coming/links/$flyer" },
  { name: "staff-remove-date", path: "/admin/performances/$coming/remove" },
  { name: "staff-bookings", path: "/admin/bookings?q=さとう+はなこ" },
  { name: "staff-booking", path: "/admin/bookings/$booking" },
  { name: "staff-tickets", path: "/admin/bookings/$deskSale/tickets" },
  { name: "staff-cancel", path: "/admin/bookings/$deskSale/cancel?ticket=$ticket" },
  { name: "staff-move", path: "/admin/bookings/$deskSale/move?ticket=$ticket" },
  { name: "staff-shows", path: "/admin/shows" },
  { name: "staff-new-show", path: "/admin/shows/new" },
  { name: "staff-show", path: "/admin/shows/$show" },
  { name: "staff-categories", path: "/admin/shows/$show/categories/$hall" },
  { name: "staff-remove-show", path: "/admin/shows/$comingShow/remove" },
  { name: "staff-halls", path: "/admin/halls" },
  { name: "staff-build", path: "/admin/halls/build" },
  { name: "staff-import", path: "/admin/halls/import" },
  { name: "staff-upload", path: "/admin/halls/uploads/$upload" },
  { name: "staff-hall", path: "/admin/halls/$hall" },
  { name: "staff-remove-hall-refused", path: "/admin/halls/$hall/remove" },
  { name: "staff-doors", path: "/door" },
  { name: "staff-door", path: "/door/$studio", says: "Not today" },
  { name: "staff-door-party", path: "/door/$studio?booking=$deskSale" },
  { name: "staff-door-list", path: "/door/$house/list" },
  { name: "staff-links", path: "/links" },
  { name: "staff-link", path: "/links/$link/manage" },
  { name: "staff-link-import", path: "/links/import" },
  { name: "staff-all-links", path: "/links/all" },
  { name: "staff-link-reports", path: "/links/reports", says: "暗証番号" },
  { name: "staff-link-settings", path: "/links/settings" },
  { name: "staff-hosts", path: "/links/hosts" },
  { name: "staff-deny-hosts", path: "/links/hosts/deny" },
  { name: "staff-traffic", path: "/admin/traffic" },
  { name: "staff-status", path: "/admin/status" },
  { name: "staff-audit", path: "/admin/audit" },
  { name: "staff-unsent-mail", path: "/admin/dead-letters", says: "550 no such mailbox" },
  { name: "staff-people", path: "/admin/people" },
  { name: "staff-tokens", path: "/admin/tokens" },
  { name: "staff-settings", path: "/admin/settings" },
];

export const empty: Stop[] = [
  { name: "empty-whats-on", path: "/", says: "The stage is dark" },
  { name: "empty-my-bookings", path: "/bookings", says: "No bookings yet" },
  { name: "empty-performances", path: "/admin", says: "Start with a hall" },
  { name: "empty-schedule", path: "/admin/performances/new" },
  { name: "empty-bookings", path: "/admin/bookings", says: "No bookings yet" },
  { name: "empty-shows", path: "/admin/shows", says: "No shows yet" },
  { name: "empty-halls", path: "/admin/halls", says: "No halls yet" },
  { name: "empty-doors", path: "/door", says: "No performance is coming" },
  { name: "empty-links", path: "/links", says: "No links yet" },
  { name: "empty-link-reports", path: "/links/reports", says: "No reports" },
  { name: "empty-unsent-mail", path: "/admin/dead-letters", says: "Nothing is stuck" },
  { name: "empty-people", path: "/admin/people?q=だれもいない", says: "Nobody found" },
];

export const outage: Stop = { name: "outage", path: "/bookings", status: 503, says: "A short interval" };

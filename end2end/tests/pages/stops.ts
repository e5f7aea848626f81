// The pages and their states, by who visits them. scene.ts makes the records.

import { expect } from "@playwright/test";
import { daysAhead, PASSWORD } from "../../support/scene";
import type { Visitor } from "../../support/visitor";
import type { Stop } from "./tour";

/** Goes by the fields' names, which are the same in every language. */
async function submit({ page }: Visitor, fields: Record<string, string>) {
  for (const [name, text] of Object.entries(fields)) await page.locator(`main [name=${name}]`).fill(text);
  await page.locator("main .button.primary").click();
  await page.locator("main :is(.error, [role=alert])").first().waitFor();
}

/** Fills in a form, and presses `button` for the screen that shows what it would do. */
function preview(fields: Record<string, string>, button = "[value=preview]") {
  return async ({ page }: Visitor) => {
    for (const [name, text] of Object.entries(fields)) await page.locator(`main [name=${name}]`).fill(text);
    await Promise.all([page.waitForEvent("domcontentloaded"), page.locator(`main .button${button}`).click()]);
  };
}

const editorIsDrawn = ({ page }: Visitor) => page.locator(".editor-surface").waitFor();

export const guest: Stop[] = [
  { name: "whats-on", path: "/" },
  { name: "show", path: "/shows/$show" },
  { name: "show-sold-out", path: "/shows/$soldOutShow", says: "Sold out" },
  { name: "show-not-yet", path: "/shows/$earlyShow", says: "Waiting room" },
  { name: "show-without-picture", path: "/shows/$selling" },
  { name: "embed", path: "/embed/shows/$show" },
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
  { name: "full-refund-by-link", path: "/tickets/full-refund?token=$token-postponed" },
  { name: "invitation", path: "/tickets/invitation?token=$token", says: "批評 一郎" },
  { name: "map-presale", path: "/performances/$presaleDate", says: "Presale code" },
  { name: "presale-code", path: "/shows/$selling/presale" },
  {
    name: "presale-dates",
    path: "/shows/$selling/presale?code=ともしび会",
    says: "Your code is good for these dates",
  },
  { name: "lottery", path: "/lottery/$lottery", says: "Sign in to enter" },
  { name: "lottery-results", path: "/lottery/$drawnLottery/results" },
  { name: "cast-guests", path: "/tickets/cast?token=$castToken", says: "山田 あき" },
  { name: "hand-on", path: "/tickets/hand-on?token=$token-party&ticket=$unused" },
  { name: "handed-ticket", path: "/tickets/handed?token=$friendsToken", says: "友人 花子" },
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
  { name: "seller", path: "/pages/seller" },
  { name: "sale-terms", path: "/pages/terms" },
  { name: "privacy", path: "/pages/privacy" },
  {
    name: "sign-in-code",
    path: "/auth/code",
    before: ({ page }, { staffAddress: email = "" }) =>
      page.request.post("/auth/sign-in", { form: { email, password: PASSWORD } }),
  },
];

/** One booking from start to end, by someone who never signs in. */
export const buyerWithoutAccount: Stop[] = [
  {
    name: "guest-review",
    path: "/checkout/$onSale",
    before: ({ page }, { onSale: performance = "" }) =>
      page.request.post("/api/actions/hold-best", { form: { performance, count: 1, category: "" } }),
    says: "You need no account to book",
  },
  {
    name: "guest-code",
    path: "/bookings/$unproved/code",
    before: async ({ page, address }, records) => {
      await page.locator('[name="answers[name]"]').fill("来場 ゆう");
      await page.locator('[name="answers[email]"]').fill(address);
      await page.locator("main .button.primary").click();
      await page.waitForURL(/\/code$/);
      records.unproved = page.url().split("/").at(-2) ?? "";
    },
    says: "We have mailed a code",
  },
  {
    name: "guest-code-refused",
    path: "/bookings/$unproved/code",
    act: (visitor) => submit(visitor, { code: "12" }),
    says: "The code has 6 digits",
  },
  { name: "guest-resend", path: "/bookings/$unproved/resend", says: "Look in your junk mail too" },
  { name: "guest-bookings", path: "/bookings", says: "made or opened in this browser" },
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
  { name: "awaiting-payment", path: "/bookings/$awaiting", says: "Your seats are kept until then" },
  { name: "tickets-refunded-in-part", path: "/bookings/$paid", says: "¥1,000" },
  { name: "receipt", path: "/bookings/$paid/receipt", says: "山田商店" },
  { name: "refund-statement", path: "/bookings/$paid/refunds/$refund" },
  { name: "cancel", path: "/bookings/$paid/cancel" },
  { name: "tickets-postponed", path: "/bookings/$postponedBooking", says: "Keep my booking" },
  { name: "full-refund", path: "/bookings/$postponedBooking/full-refund" },
  { name: "lottery-entry", path: "/lottery/$lottery", says: "Your entry" },
  { name: "lottery-win", path: "/bookings/$won", says: "Decline these seats" },
  { name: "handed-on", path: "/tickets/hand-on?booking=$party&ticket=$passedOn", says: "友人 花子" },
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
  {
    name: "staff-schedule",
    path: "/admin/performances/new?copy=$opening&first_day=$firstDay&last_day=$lastDay&times=14:00,19:00",
    says: "Hall taken",
  },
  { name: "staff-dashboard", path: "/admin/performances/$studio" },
  { name: "staff-dashboard-unsold", path: "/admin/performances/$coming", says: "No seats are booked" },
  { name: "staff-sell", path: "/admin/performances/$studio/sell" },
  { name: "staff-blocks", path: "/admin/performances/$studio/blocks" },
  { name: "staff-waiting-list", path: "/admin/performances/$soldOut/waiting-list" },
  { name: "staff-terms", path: "/admin/performances/$studio/edit" },
  { name: "staff-poster", path: "/admin/performances/$studio/posters/$channel" },
  { name: "staff-call-off", path: "/admin/performances/$studio/cancel" },
  { name: "staff-refunds", path: "/admin/performances/$cancelled/refunds", says: "山田 あき" },
  { name: "staff-unpaid", path: "/admin/performances/$studio/unpaid" },
  { name: "staff-channel", path: "/admin/performances/$coming/links/$flyer" },
  { name: "staff-remove-date", path: "/admin/performances/$coming/remove" },
  { name: "staff-print-date", path: "/admin/performances/$opening/tickets?paper=roll" },
  {
    name: "staff-postpone",
    path: "/admin/performances/$opening/postpone",
    act: preview({ starts_at: `${daysAhead(210)}T19:00`, reason: "出演者の急病のため。" }),
    says: "What will happen",
  },
  { name: "staff-transfer", path: "/admin/performances/$opening/transfer" },
  { name: "staff-transferred", path: "/admin/performances/$transferred/transfer", says: "Try the same seats again" },
  { name: "staff-messages", path: "/admin/messages" },
  {
    name: "staff-write",
    path: "/admin/messages/new?date=$opening",
    act: preview({ subject: "雪の予報について", text: "お早めにお越しください。" }),
    says: "Before it is sent",
  },
  { name: "staff-calls", path: "/admin/messages/$announcement", says: "電話 太郎" },
  { name: "staff-allocations", path: "/admin/performances/$opening/allocations", says: "Settled" },
  { name: "staff-allocation", path: "/admin/allocations/$allocation" },
  { name: "staff-returns", path: "/admin/allocations/$allocation", act: preview({}, ".primary"), says: "Settle for" },
  { name: "staff-returns-sheet", path: "/admin/allocations/$allocation/sheet" },
  { name: "staff-guests", path: "/admin/performances/$opening/guests", says: "Seat all who accepted" },
  {
    name: "staff-invite",
    path: "/admin/performances/$opening/guests/invite",
    act: preview({ words: "初日にご招待いたします。" }, ".primary"),
    says: "Send to 1 guest",
  },
  { name: "staff-guest", path: "/admin/performances/$opening/guests/$invited" },
  { name: "staff-new-group", path: "/admin/performances/$spare/group" },
  { name: "staff-group", path: "/admin/bookings/$group/group", says: "Provisional" },
  { name: "staff-final-count", path: "/admin/bookings/$group/group/count?count=6", says: "Seats to give up" },
  { name: "staff-quote", path: "/admin/bookings/$group/quote", says: "We are pleased to quote" },
  { name: "staff-invoice", path: "/admin/bookings/$group/invoice", says: "Qualified invoice" },
  { name: "staff-customers", path: "/admin/customers" },
  { name: "staff-new-customer", path: "/admin/customers/new" },
  { name: "staff-customer", path: "/admin/customers/$regular", says: "Compare" },
  { name: "staff-edit-customer", path: "/admin/customers/$namesake/edit" },
  { name: "staff-duplicates", path: "/admin/customers/duplicates", says: "Compare" },
  { name: "staff-merge", path: "/admin/customers/$regular/merge/$namesake" },
  { name: "staff-erase-customer", path: "/admin/customers/$namesake/erase", says: "It cannot be undone" },
  { name: "staff-mailing", path: "/admin/customers/mailing" },
  { name: "staff-bookings", path: "/admin/bookings?q=さとう+はなこ&money=due" },
  { name: "staff-booking", path: "/admin/bookings/$booking" },
  { name: "staff-payment", path: "/admin/bookings/$booking/payment" },
  { name: "staff-refund", path: "/admin/bookings/$paid/refund" },
  { name: "staff-booking-postponed", path: "/admin/bookings/$toRing", says: "They keep it" },
  { name: "staff-full-refund", path: "/admin/bookings/$toRing/full-refund" },
  { name: "staff-tickets", path: "/admin/bookings/$deskSale/tickets" },
  { name: "staff-cancel", path: "/admin/bookings/$deskSale/cancel?ticket=$ticket" },
  { name: "staff-move", path: "/admin/bookings/$deskSale/move?ticket=$ticket" },
  { name: "staff-shows", path: "/admin/shows" },
  { name: "staff-new-show", path: "/admin/shows/new" },
  { name: "staff-show", path: "/admin/shows/$show" },
  {
    name: "staff-change-run",
    path: "/admin/shows/$run/performances",
    act: preview({ minutes: "90" }),
    says: "Change 2 dates",
  },
  { name: "staff-run-links", path: "/admin/shows/$run/links" },
  { name: "staff-run-link", path: "/admin/shows/$run/links/$runLink" },
  { name: "staff-run-poster", path: "/admin/shows/$run/posters/$runLink" },
  { name: "staff-settlement", path: "/admin/shows/$run/settlement", says: "劇団扱い" },
  { name: "staff-questions", path: "/admin/questions" },
  { name: "staff-question", path: "/admin/questions/$question" },
  { name: "staff-categories", path: "/admin/shows/$show/categories/$hall" },
  { name: "staff-remove-show", path: "/admin/shows/$comingShow/remove" },
  { name: "staff-show-picture", path: "/admin/shows/$show/picture" },
  { name: "staff-presales", path: "/admin/shows/$selling/presales" },
  { name: "staff-new-presale", path: "/admin/shows/$selling/presales/new" },
  { name: "staff-presale", path: "/admin/presales/$presale" },
  { name: "staff-new-lottery", path: "/admin/performances/$onSale/lottery" },
  { name: "staff-lottery", path: "/admin/lotteries/$lottery" },
  { name: "staff-lottery-drawn", path: "/admin/lotteries/$drawnLottery" },
  { name: "staff-close-lottery", path: "/admin/lotteries/$lottery/closing" },
  { name: "staff-draw-lottery", path: "/admin/lotteries/$closedLottery/draw" },
  { name: "staff-end-lottery", path: "/admin/lotteries/$lottery/end" },
  { name: "staff-cast", path: "/admin/shows/$selling/cast" },
  { name: "staff-cast-member", path: "/admin/shows/$selling/cast/$castMember" },
  { name: "staff-credit", path: "/admin/bookings/$party/cast" },
  { name: "staff-import-bookings", path: "/admin/bookings/import" },
  { name: "staff-import-preview", path: "/admin/bookings/import/$sheet", says: "The hall has no seat" },
  { name: "staff-halls", path: "/admin/halls" },
  { name: "staff-unreserved-hall", path: "/admin/halls/unreserved" },
  { name: "staff-hall-areas", path: "/admin/halls/$hall/areas" },
  { name: "staff-draw-hall", path: "/admin/halls/draw", act: editorIsDrawn },
  { name: "staff-hall-editor", path: "/admin/halls/$hall/draw", act: editorIsDrawn },
  { name: "staff-build", path: "/admin/halls/build" },
  { name: "staff-import", path: "/admin/halls/import" },
  { name: "staff-upload", path: "/admin/halls/uploads/$upload" },
  { name: "staff-hall", path: "/admin/halls/$hall" },
  { name: "staff-remove-hall-refused", path: "/admin/halls/$hall/remove" },
  { name: "staff-doors", path: "/door" },
  { name: "staff-door", path: "/door/$studio", says: "Not today" },
  { name: "staff-door-party", path: "/door/$studio?booking=$deskSale" },
  { name: "staff-door-late-scans", path: "/door/$onSale/late-scans" },
  { name: "staff-door-list", path: "/door/$house/list" },
  { name: "staff-cash-up", path: "/door/cash-up", says: "after the cash-up had been closed" },
  { name: "staff-cash-ups", path: "/admin/cash-ups" },
  { name: "staff-sales", path: "/admin/sales" },
  { name: "staff-advances", path: "/admin/advances", says: "Kept on cancelling" },
  { name: "staff-attention", path: "/admin/attention", says: "¥6,000" },
  { name: "staff-discounts", path: "/admin/discounts" },
  { name: "staff-new-discount", path: "/admin/discounts/new" },
  { name: "staff-discount", path: "/admin/discounts/$discount" },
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
  { name: "staff-limit", path: "/admin/people/$usher/shows" },
  { name: "staff-tokens", path: "/admin/tokens" },
  { name: "staff-settings", path: "/admin/settings" },
  { name: "staff-logo", path: "/admin/settings/logo" },
  { name: "staff-webhooks", path: "/admin/webhooks" },
  { name: "staff-webhook", path: "/admin/webhooks/$webhook" },
  { name: "staff-seller", path: "/admin/seller" },
  { name: "staff-legal-page", path: "/admin/pages/$legalPage" },
  {
    name: "staff-second-factor",
    path: "/account/second-factor",
    act: ({ page }) => page.locator("main .narrow summary").click(),
  },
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
  { name: "empty-sales", path: "/admin/sales" },
  { name: "empty-people", path: "/admin/people?q=だれもいない", says: "Nobody found" },
];

export const outage: Stop = { name: "outage", path: "/bookings", status: 503, says: "A short interval" };

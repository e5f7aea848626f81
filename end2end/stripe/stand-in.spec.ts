// The official SDK drives a stand-in of its own, and judges its answers and its webhooks.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test as base, expect } from "@playwright/test";
import Stripe from "stripe";
import { freePort } from "../support/programs";
import { control, standInProgram } from "../support/stack";
import { type Claim, expectTypes } from "./type-check";

const [KEY, SECRET] = ["sk_test_sdk", "whsec_sdk"];

interface StandIn {
  stripe: Stripe;
  sdk: (key: string, config?: Stripe.StripeConfig) => Stripe;
  act: <T = string>(action: string, body?: object) => Promise<T>;
  /** Those whose signature the SDK has accepted. */
  events: Stripe.Event[];
  /** The seller answers this many more with a 503. */
  outage: { left: number };
}

const test = base.extend<{ standIn: StandIn }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  standIn: async ({}, use) => {
    const port = await freePort();
    const sdk = (key: string, config = {}) =>
      new Stripe(key, { host: "127.0.0.1", port, protocol: "http", maxNetworkRetries: 0, telemetry: false, ...config });
    const [stripe, events, outage] = [sdk(KEY), new Array<Stripe.Event>(), { left: 0 }];
    const seller = createServer((request, response) => {
      text(request)
        .then((body) => {
          if (outage.left-- > 0) throw new Error("the seller is down");
          events.push(stripe.webhooks.constructEvent(body, request.headers["stripe-signature"] ?? "", SECRET));
          response.end();
        })
        .catch(() => response.writeHead(503).end());
    }).listen(0, "127.0.0.1");
    await once(seller, "listening");

    const webhooks = `--webhooks-to=http://127.0.0.1:${(seller.address() as AddressInfo).port}/`;
    const program = spawn(standInProgram, [
      `--port=${port}`,
      `--secret-key=${KEY}`,
      `--webhook-secret=${SECRET}`,
      webhooks,
    ]);
    await once(program.stdout, "data");
    await use({
      stripe,
      sdk,
      events,
      outage,
      act: (action, body) => control(`http://127.0.0.1:${port}`, action, body),
    });
    program.kill();
    seller.close();
  },
});

function purchase(amount = 3000, more: Stripe.Checkout.SessionCreateParams = {}): Stripe.Checkout.SessionCreateParams {
  return {
    mode: "payment",
    line_items: [
      { quantity: 1, price_data: { currency: "jpy", unit_amount: amount, product_data: { name: "<b>ハムレット" } } },
    ],
    success_url: "https://example.org/return/{CHECKOUT_SESSION_ID}",
    cancel_url: "https://example.org/back",
    metadata: { order: "1" },
    ...more,
  };
}

const KONBINI = {
  allowed_payment_method_types: ["konbini"],
  payment_method_options: { konbini: { expires_after_days: 2 } },
} satisfies Stripe.Checkout.SessionCreateParams;

const refusal = (call: Promise<unknown>) =>
  call.then(
    () => "none",
    (error: Stripe.errors.StripeError) => `${error.statusCode} ${error.code ?? error.param ?? error.rawType}`,
  );

test("every answer and every event has the SDK's type", async ({ standIn: { stripe, act, events } }) => {
  const claims: Claim[] = [];
  const typed = async <T>(type: string, call: Promise<T>) => {
    const answer = await call;
    claims.push([`Answer<${type}>`, answer]);
    return answer;
  };
  const { sessions } = stripe.checkout;
  const open = async (more = {}) => (await typed("Stripe.Checkout.Session", sessions.create(purchase(3000, more)))).id;
  const look = (id: string) => typed("Stripe.Checkout.Session", sessions.retrieve(id, { expand: ["payment_intent"] }));

  const card = await open();
  await act("decline", { payment: card });
  expect(await look(card)).toMatchObject({ status: "open", payment_intent: { status: "requires_payment_method" } });
  const payment_intent = await act("pay", { payment: card });
  expect(await look(card)).toMatchObject({ payment_status: "paid", payment_intent: { amount_received: 3000 } });
  await typed("Stripe.Checkout.Session", sessions.expire(await open()));

  const [paid, lapsed] = [await open(KONBINI), await open(KONBINI)];
  const voucher = await act("pay", { payment: paid });
  expect(await look(paid)).toMatchObject({ status: "complete", payment_status: "unpaid" });
  await act("pay_at_store", { payment: paid });
  await act("lapse", { payment: await act("pay", { payment: lapsed }) });
  await typed("Stripe.PaymentIntent", stripe.paymentIntents.retrieve(voucher));

  const refund = await typed("Stripe.Refund", stripe.refunds.create({ payment_intent, amount: 1000 }));
  await act("set_refund", { id: refund.id, status: "failed" });
  await typed("Stripe.Refund", stripe.refunds.retrieve(refund.id));
  const byBank = await typed("Stripe.Refund", stripe.refunds.create({ payment_intent: voucher }));
  expect(byBank).toMatchObject({ amount: 3000, status: "requires_action" });
  const dispute = await typed("Stripe.Dispute", stripe.disputes.retrieve(await act("dispute", { payment: card })));
  await act("close_dispute", { id: dispute.id, verdict: "lost" });
  await act("appeal_dispute", { id: dispute.id });
  await act("close_dispute", { id: dispute.id, verdict: "won" });

  const recent = { created: { gte: refund.created - 600 }, limit: 100 };
  await typed("Stripe.ApiList<Stripe.Checkout.Session>", sessions.list({ ...recent, payment_intent }));
  await typed("Stripe.ApiList<Stripe.PaymentIntent>", stripe.paymentIntents.list(recent));
  await typed("Stripe.ApiList<Stripe.Refund>", stripe.refunds.list({ ...recent, payment_intent }));
  await typed("Stripe.ApiList<Stripe.Dispute>", stripe.disputes.list(recent));

  await expect.poll(() => events.length).toBe((await act<unknown[]>("events")).length);
  expect(new Set(events.map(({ type }) => type)).size).toBe(13);
  const ofEvent = (event: Stripe.Event): Claim => [`Answer<Extract<Stripe.Event, { type: "${event.type}" }>>`, event];
  expectTypes(
    [...claims, ...events.map(ofEvent)],
    [
      ["Answer<Stripe.Dispute>", { ...dispute, status: "open" }],
      ["Answer<Stripe.Refund>", { ...refund, livemode: false }],
      ["Answer<Stripe.Refund>", { ...refund, currency: undefined }],
    ],
  );
});

test("it refuses what Stripe refuses", async ({ standIn: { stripe, sdk, act } }) => {
  const { sessions } = stripe.checkout;
  const minutesAhead = (minutes: number) => ({ expires_at: Math.floor(Date.now() / 1000) + minutes * 60 });
  expect(await refusal(sessions.create(purchase(49)))).toBe("400 amount_too_small");
  expect(await refusal(sessions.create(purchase(119, KONBINI)))).toBe("400 amount_too_small");
  expect(await refusal(sessions.create(purchase(300_001, KONBINI)))).toBe("400 amount_too_large");
  expect(await refusal(sessions.create(purchase(50, minutesAhead(29))))).toBe("400 expires_at");
  expect(await refusal(sessions.create(purchase(50, minutesAhead(24 * 60 + 1))))).toBe("400 expires_at");
  const outdated = { ...purchase(), payment_method_types: ["card"] };
  expect(await refusal(sessions.create(outdated))).toBe("400 parameter_unknown");
  expect(await refusal(sessions.retrieve("cs_test_none"))).toBe("404 resource_missing");
  expect(await refusal(sdk("sk_test_other").refunds.list())).toBe("401 invalid_request_error");
  expect(await refusal(stripe.refunds.list({}, { apiVersion: "2020-08-27" }))).toBe("400 invalid_request_error");

  const { id } = await sessions.create(purchase(50, minutesAhead(31)));
  const payment_intent = await act("pay", { payment: id });
  expect(await refusal(sessions.expire(id))).toBe("400 invalid_request_error");
  await act("refund_in_dashboard", { payment: id, amount: 20 });
  expect(await refusal(stripe.refunds.create({ payment_intent, amount: 31 }))).toBe("400 amount_too_large");
  const dispute = await act("dispute", { payment: id });
  expect(await refusal(stripe.refunds.create({ payment_intent }))).toBe("400 charge_disputed");
  await act("close_dispute", { id: dispute, verdict: "won" });
  expect((await stripe.refunds.create({ payment_intent })).amount).toBe(30);
  expect(await refusal(stripe.refunds.create({ payment_intent }))).toBe("400 charge_already_refunded");

  await Promise.all(Array.from({ length: 100 }, () => refusal(stripe.disputes.list())));
  expect((await act<{ rate_limited: number }>("status")).rate_limited).toBeGreaterThan(0);
});

test("a key replays its first answer, and the SDK pages through the refunds", async ({ standIn }) => {
  const { stripe, sdk, act } = standIn;
  const payment_intent = await act("pay", { payment: (await stripe.checkout.sessions.create(purchase())).id });
  const refund = (amount: number, idempotencyKey: string) =>
    stripe.refunds.create({ payment_intent, amount }, { idempotencyKey });
  const fault = (fault: string) => act("fault", { endpoint: "create_refund", fault, times: 1 });

  expect((await refund(1, "a")).id).toBe((await refund(1, "a")).id);
  expect(await refusal(refund(9, "a"))).toBe("400 idempotency_error");

  await fault("do_then_fail");
  expect([await refusal(refund(2, "b")), await refusal(refund(2, "b"))]).toEqual(["500 api_error", "500 api_error"]);

  await fault("hold_before");
  const held = refund(3, "c");
  await expect.poll(() => act("status")).toMatchObject({ held: 1 });
  expect(await refusal(refund(3, "c"))).toBe("409 idempotency_key_in_use");
  await act("release");
  await held;

  await fault("drop_answer");
  await sdk(KEY, { maxNetworkRetries: 1 }).refunds.create({ payment_intent, amount: 4 });
  await act("forget_idempotency_keys");
  await refund(1, "a");

  const all = await stripe.refunds.list({ payment_intent, limit: 2 }).autoPagingToArray({ limit: 100 });
  expect(all.map(({ amount }) => amount)).toEqual([1, 4, 3, 2, 1]);
});

test("a webhook is sent until it is taken", async ({ standIn: { stripe, events, outage } }) => {
  outage.left = 1;
  await stripe.checkout.sessions.expire((await stripe.checkout.sessions.create(purchase())).id);
  await expect.poll(() => events.map(({ type }) => type)).toEqual(["checkout.session.expired"]);
  expect(outage.left).toBe(-1);
});

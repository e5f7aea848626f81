// The official SDK judges what Zaseki sends to Stripe, and signs a webhook for it.

import type { APIRequestContext } from "@playwright/test";
import Stripe from "stripe";
import { expect, test } from "../support/fixtures";
import { newAddress, newPerformance, PASSWORD } from "../support/scene";
import type { Stack } from "../support/stack";
import { type Claim, expectTypes } from "./type-check";

const PARAMETERS = {
  create_session: "Checkout.SessionCreateParams",
  retrieve_session: "Checkout.SessionRetrieveParams",
  list_sessions: "Checkout.SessionListParams",
  expire_session: "Checkout.SessionExpireParams",
  retrieve_payment_intent: "PaymentIntentRetrieveParams",
  list_payment_intents: "PaymentIntentListParams",
  create_refund: "RefundCreateParams",
  retrieve_refund: "RefundRetrieveParams",
  list_refunds: "RefundListParams",
  retrieve_dispute: "DisputeRetrieveParams",
  list_disputes: "DisputeListParams",
};

interface Call {
  endpoint: keyof typeof PARAMETERS;
  params: object;
}

interface Booking {
  id: string;
  status: string;
  checkout_url: string;
}

/** A new customer, and a performance of their own. */
async function newBuyer(stack: Stack, request: APIRequestContext) {
  const { id } = await newPerformance(stack, { rows: 1, terms: { payment_methods: ["card", "konbini"] } });
  await request.post("/api/v1/accounts", { data: { name: "A buyer", email: newAddress(), password: PASSWORD } });
  const { seats } = (await (await request.get(`/api/v1/performances/${id}/seats`)).json()) as {
    seats: { id: number }[];
  };
  return {
    order: async (payment_method: string) => {
      const data = { performance_id: id, seat_ids: [seats.shift()?.id], payment_method };
      const response = await request.post("/api/v1/bookings", {
        data,
        headers: { "idempotency-key": crypto.randomUUID() },
      });
      await expect(response).toBeOK();
      return (await response.json()) as Booking;
    },
    read: async ({ id }: Booking) => (await (await request.get(`/api/v1/bookings/${id}`)).json()) as Booking,
    cancel: async ({ id }: Booking) => expect(await request.delete(`/api/v1/bookings/${id}`)).toBeOK(),
  };
}

test("Zaseki takes a webhook that the SDK has signed, and no other", async ({ stack, request }) => {
  const buyer = await newBuyer(stack, request);
  const booking = await buyer.order("card");
  await stack.stripe("set_webhooks", { webhooks: "drop" });
  await stack.stripe("pay", { payment: booking.checkout_url });
  await stack.stripe("set_webhooks", { webhooks: "send" });

  const events = await stack.stripe<Stripe.Event[]>("events");
  const payload = JSON.stringify(events.findLast(({ type }) => type === "checkout.session.completed"));
  const send = async (secret: string, age = 0) => {
    const timestamp = Math.floor(Date.now() / 1000) - age;
    const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
    const headers = { "stripe-signature": signature, "content-type": "application/json" };
    return (await fetch(`${stack.url}/pay/stripe`, { method: "POST", headers, body: payload })).status;
  };
  expect([await send("whsec_other"), await send(stack.webhookSecret, 310)]).toEqual([400, 400]);
  expect((await buyer.read(booking)).status).toBe("awaiting_payment");
  expect(await send(stack.webhookSecret)).toBe(200);
  expect((await buyer.read(booking)).status).toBe("confirmed");
});

test("every call that Zaseki has made has the SDK's type", async ({ stack, request }) => {
  const buyer = await newBuyer(stack, request);
  await buyer.cancel(await buyer.order("card"));

  const voucher = await buyer.order("konbini");
  await stack.stripe("pay", { payment: voucher.checkout_url });
  await expect.poll(() => stack.sql(`select status from checkout where booking_id = '${voucher.id}'`)).toBe("voucher");

  const card = await buyer.order("card");
  await stack.stripe("pay", { payment: card.checkout_url });
  await expect.poll(() => buyer.read(card)).toMatchObject({ status: "confirmed" });
  // After a 500 it looks for the refund in a list.
  await stack.stripe("fault", { endpoint: "create_refund", fault: "do_then_fail", times: 1 });
  await stack.stripe("set_webhooks", { webhooks: "hold" });
  await buyer.cancel(card);
  const hurried = `update refund set check_at = now() where booking_id = '${card.id}' and status = 'requested'`;
  await expect
    .poll(() => stack.sql(`${hurried}; select status from refund where booking_id = '${card.id}'`))
    .toMatch(/succeeded$/);
  await stack.stripe("set_webhooks", { webhooks: "send" });

  const calls = await stack.stripe<Call[]>("requests");
  const changing = ["create_session", "expire_session", "create_refund"];
  expect(calls.map(({ endpoint }) => endpoint)).toEqual(expect.arrayContaining([...changing, "list_refunds"]));
  const claim = ({ endpoint, params }: Call): Claim => [`Sent<Stripe.${PARAMETERS[endpoint]}>`, params];
  expectTypes(calls.map(claim), [
    claim({ endpoint: "create_session", params: { payment_method_types: ["card"] } }),
    claim({ endpoint: "create_session", params: { allowed_payment_method_types: ["conbini"] } }),
    claim({ endpoint: "create_refund", params: { amount: "¥3,000" } }),
  ]);
});

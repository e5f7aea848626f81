// A member of staff who has a second factor, as refunds and settings need on a site that takes money online.

import { expect } from "@playwright/test";
import { generateSync } from "otplib";
import { PASSWORD } from "./scene";
import type { Stack } from "./stack";
import type { Visitor } from "./visitor";

const PAGE = "/account/second-factor";

/** Signs `visitor` up with that role. Returns the key of their authenticator app. */
export async function newStaff(visitor: Visitor, stack: Stack, role: "door" | "operator" | "admin", name = "票券 係") {
  await visitor.signUp(name);
  stack.sql(`update account set role = '${role}', confirmed_at = now() where email = '${visitor.address}'`);
  const { request } = visitor.page;
  const secret = /<code>([A-Z2-7]{32})</.exec(await (await request.get(PAGE)).text())?.[1] ?? "";
  const form = { secret, code: generateSync({ secret }), current_password: PASSWORD };
  await expect(await request.post(PAGE, { form })).toBeOK();
  return secret;
}

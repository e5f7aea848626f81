// A 400-seat theatre works one run as a box office does, and its books come out as plan.ts says that they must.

import { randomInt } from "node:crypto";
import { test } from "../../../support/fixtures";
import { newStaff } from "../../../support/staff";
import { allocateARow } from "./agency";
import { checkTheAdvances, checkTheSettlement } from "./books";
import { serveARegular } from "./caller";
import { postponeADate, transferAHouse } from "./changes";
import { admitTheCritic, inviteThePress } from "./press-night";
import { publishTheRun, raiseThePrice } from "./run";
import { bookTheSchool } from "./school";

test("a run of ten dates, from the grid to the settlement", async ({ stack, arrive }) => {
  test.setTimeout(300_000);
  const [manager, seller, title] = [await arrive(), await arrive(), `The Tempest ${randomInt(1e9, 1e10)}`];
  await newStaff(manager, stack, "operator", "The manager");
  await seller.signUp("The seller");
  stack.sql(`update account set role = 'seller', confirmed_at = now() where email = '${seller.address}'`);

  const run = await test.step("publish ten dates", () => publishTheRun(manager, title));
  const house = { stack, manager, seller, arrive, title, ...run };
  await test.step("raise the price", () => raiseThePrice(house));
  await test.step("serve a regular", () => serveARegular(house));
  await test.step("book a school", () => bookTheSchool(house));
  await test.step("invite the press", () => inviteThePress(house));
  await test.step("allocate a row", () => allocateARow(house));
  await test.step("postpone a date", () => postponeADate(house));
  await test.step("transfer a house", () => transferAHouse(house));
  await test.step("count the money held", () => checkTheAdvances(house, { hasOpened: false }));
  await test.step("open the doors", () => admitTheCritic(house));
  await test.step("count it again", () => checkTheAdvances(house, { hasOpened: true }));
  await test.step("settle the run", () => checkTheSettlement(house));
});

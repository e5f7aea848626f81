// The first night: its guests are invited and seated, and one party comes through the door.

import { expect } from "@playwright/test";
import { linkIn, theMailTo } from "../../../support/mail";
import { newAddress, startNow } from "../../../support/scene";
import { type House, mailInEnglish, openDate, seesFigures } from "./house";
import { PRESS_NIGHT } from "./plan";

const ROW = 5;

export async function inviteThePress(house: House) {
  const { stack, manager } = house;
  const { page } = manager;
  const critic = await house.arrive();

  await openDate(house, PRESS_NIGHT.date, "Block seats");
  await manager.choose(ROW, ...PRESS_NIGHT.block);
  await manager.fill({ "Name of the block": "press" });
  await manager.press("Block");
  await manager.sees(`press: ${PRESS_NIGHT.block.length} seats`);

  await manager.follow("Guests");
  const guests = [
    `Ann Lee\t${critic.address}\tThe Evening Post\t3`,
    `Ben Okafor <${newAddress()}>`,
    "Cho Min, Radio Three",
  ];
  await manager.fill({ "Guests, one a line": guests.join("\n") });
  await manager.press("Add to the list");
  await manager.sees("Added 3 guests.");
  await manager.follow("Write the invitation");
  await manager.fill({ "Your words": "Do join us for a drink afterwards." });
  await mailInEnglish(manager);
  await manager.press("Preview the mail");
  await manager.press("Send to 2 guests");

  const invitation = await theMailTo(stack, critic.address, "Invitation");
  expect(invitation.Text).toContain("a drink afterwards");
  await critic.page.goto(linkIn(invitation));
  await critic.page.getByLabel("Seats, with your own").selectOption(`${PRESS_NIGHT.critic}`);
  await critic.press("Yes, I will come");
  await critic.sees(`You have accepted, for ${PRESS_NIGHT.critic} seats.`);

  await manager.follow("Cho Min");
  await page.getByLabel("Reply", { exact: true }).selectOption(`${PRESS_NIGHT.broadcaster}`);
  await manager.press("Save the reply");
  await manager.press("Seat all who accepted");
  await manager.sees("Seated 2 guests.");
  await seesFigures(manager, { Guests: 3, "No reply": 1, Seated: 2 });

  await critic.page.goto(linkIn(await theMailTo(stack, critic.address, "Booking confirmed")));
  const inTheBlock = new RegExp(`row ${ROW}, seat (${PRESS_NIGHT.block.join("|")})\\b`);
  await expect(critic.page.getByRole("img", { name: inTheBlock })).toHaveCount(PRESS_NIGHT.critic);
}

export async function admitTheCritic({ stack, seller, dates }: House) {
  const date = dates[PRESS_NIGHT.date] ?? "";
  startNow(stack, date);
  await seller.page.goto(`/door/${date}?q=ann+lee`);
  await seller.press(/^Check in all/);
  await expect(seller.page.locator(".verdict")).toContainText(`Admit ${PRESS_NIGHT.critic}`);
}

// An operator runs a six-performance season from an empty site to the last check-in, typing no id.

import { PHONE, test } from "../../support/fixtures";
import { startEmptyStack } from "../../support/stack";
import { sellAndMove } from "./desk";
import { checkEveryoneIn } from "./door";
import { buildTheHall, replaceThePlan } from "./halls";
import { changeAndCancelDates, scheduleTheRun } from "./programme";
import { lookBack, openTheSite } from "./site";

test("a season, from an empty site to the last check-in", async ({ arrive }) => {
  test.setTimeout(600_000);
  const site = await startEmptyStack();
  try {
    const { stack } = site;
    const [admin, operator, customer] = [
      await arrive({ baseURL: stack.url }),
      await arrive({ baseURL: stack.url }),
      await arrive({ baseURL: stack.url }),
    ];
    const usher = await arrive({ ...PHONE, baseURL: stack.url }, "touch");

    await test.step("open the site", () => openTheSite(stack, site.firstAdminLink, admin, operator, usher));
    await test.step("build the hall", () => buildTheHall(operator));
    await test.step("schedule the run", () => scheduleTheRun(operator));
    await test.step("sell and move", () => sellAndMove(stack, operator, customer));
    await test.step("change the plan", () => replaceThePlan(operator));
    await test.step("change and cancel dates", () => changeAndCancelDates(stack, operator, customer));
    await test.step("check everyone in", () => checkEveryoneIn(stack, usher, customer));
    await test.step("look back", () => lookBack(admin, usher));
    stack.check();
  } finally {
    await site.stop();
  }
});

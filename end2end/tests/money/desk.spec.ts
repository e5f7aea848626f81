// Money at the desk and the door, as a small theatre takes it.

import { expect, JAPANESE, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { IN_JAPANESE, newPerformance, startNow } from "../../support/scene";
import { newStaff } from "../../support/staff";

test("the desk sells a student ticket and gives change, and the door takes the rest", async ({ stack, arrive }) => {
  const student = { name: "学生", prices: { [IN_JAPANESE.category]: 2500 }, door_note: "学生証を確認" };
  const terms = { ticket_types: [student] };
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4, names: IN_JAPANESE, terms });
  const staff = await arrive({ ...PHONE, ...JAPANESE }, "touch");
  const { page } = staff;
  const verdict = page.locator(".verdict");
  await newStaff(staff, stack, "operator");

  await page.goto(`/admin/performances/${id}/sell`);
  await page.locator("button[name=count][value='2']").tap();
  await expect(page.locator(".seat:checked")).toHaveCount(2);
  await page.locator("[name=name]").fill("山田 花子");
  await staff.press("券種の選択へ進む");
  await page.locator("select[name^=type-]").last().selectOption("学生");
  await staff.press("合計を再計算");
  await staff.sees("8,500円で販売する");
  await inspect(page, "sell-types-ja");
  await staff.press("8,500円で販売する");

  await staff.fill({ 入金額: "6000", "お預かり金額（任意）": "10000" });
  await staff.press("現金で入金");
  await staff.sees("お釣りは4,000円です。未収額は2,500円です。");
  await inspect(page, "desk-payment-ja");

  startNow(stack, id);
  await page.goto(`/door/${id}?q=山田`);
  await staff.press(/^2名まとめて入場/);
  await expect(verdict).toContainText(/学生：学生証を確認.*精算額 2,500円/);
  await inspect(page, "door-due-ja");
  await staff.press("現金 2,500円");
  await expect(verdict).toContainText(/^入金済み山田 花子/);
  await expect(page.locator(".party")).toContainText("入金済み");
  await expect(page.getByRole("button", { name: "入金を取り消す（現金 6,000円）" })).toBeVisible();
});

import { expect, JAPANESE, PHONE, test } from "../../support/fixtures";
import { theMailTo } from "../../support/mail";
import { IN_JAPANESE, newPerformance } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

const terms = {
  ticket_types: [{ name: "学生", prices: { [IN_JAPANESE.category]: 3000 } }],
  ticket_fee: 100,
  payment_methods: ["card", "konbini", "door"],
};

/** Signs up, and holds these seats of the first row. */
async function hold(stack: Stack, customer: Visitor, numbers: number[], total: string) {
  const performance = await newPerformance(stack, { rows: 2, seatsPerRow: 6, names: IN_JAPANESE, terms });
  await customer.signUp("𠮷田 髙子");
  await customer.page.goto(performance.path);
  await customer.mapIsAwake();
  for (const number of numbers) await customer.page.getByLabel(`1階 1列 ${number}番、6,100円、空席`).check();
  await expect(customer.page.locator(".seat-bar-total")).toContainText(total);
  await customer.press("この座席を仮押さえする");
  await expect(customer.page.locator("form.follows")).toBeVisible();
  return performance;
}

test("a standard and a student seat are bought by card, and the refund of one is in the books", async ({
  stack,
  arrive,
}) => {
  const customer = await arrive({ ...PHONE, ...JAPANESE }, "touch");
  const { page } = customer;
  const performance = await hold(stack, customer, [3, 4], "12,200円");
  const total = page.locator(".bill tfoot");

  await test.step("the total follows the type, which outlasts a reload", async () => {
    await expect(total).toContainText("12,200円");
    await page.getByLabel("1階 1列 4番", { exact: true }).selectOption("学生");
    await expect(total).toContainText("9,200円");
    await page.reload();
    await expect(total).toContainText("9,200円");
    await expect(page.locator("form.follows")).toBeVisible();
    await customer.press("注文を確定してカードで9,200円を支払う");
  });

  await test.step("both ways back from the payment page lead to paying again", async () => {
    for (const goBack of [() => page.goBack(), () => customer.follow(/Back$/)]) {
      await customer.sees("¥9,200");
      await goBack();
      await customer.sees("お支払い待ち 9,200円");
      await expect(page.locator(".qr")).toHaveCount(0);
      await customer.press("カードで9,200円を支払う");
    }
    await customer.press(/Pay$/);
    await customer.sees("お支払いを確認しました");
    await expect(page.locator(".qr")).toHaveCount(2);
    expect((await theMailTo(stack, customer.address, "ご予約完了")).Text).toMatch(/学生.*3,000円/);
  });

  await test.step("cancel the student's", async () => {
    await customer.follow(/^このチケットをキャンセルする.*1階 1列 4番/);
    await customer.sees("3,100円を払い戻します。");
    await customer.press("1枚をキャンセルする");
    await customer.sees("1席 · お支払い済み 6,100円");
    await expect(async () => {
      await page.reload();
      expect(await page.getByRole("main").innerText()).toContain("払い戻し（払い戻し済み）");
    }).toPass({ timeout: 30_000 });
  });

  await test.step("the receipt, the ledger and the report", async () => {
    await customer.follow("領収書");
    await expect(page.getByRole("region", { name: /払い戻し/ })).toContainText("3,100円");

    const staff = await arrive();
    await staff.signIn("operator@example.com", stack.demoPassword);
    const reference = stack.sql(`select reference from booking where performance_id = '${performance.id}'`);
    const ledger = await (await staff.page.request.get("/api/v1/ledger.csv")).text();
    expect(ledger).toContain(`${reference},refund,cancelled,3100,`);

    await staff.page.goto(`/admin/sales?performance=${performance.id}`);
    const byCard = staff.page
      .getByRole("region", { name: "Money by method" })
      .getByRole("row", { name: /Card, online/ });
    await expect(byCard.locator('[data-label="Refunds"]')).toHaveText("-¥3,100");
  });
});

test("a konbini order has its tickets once the store has been paid", async ({ stack, arrive }) => {
  const customer = await arrive({ ...PHONE, ...JAPANESE }, "touch");
  const { page } = customer;
  await hold(stack, customer, [1], "6,100円");

  await page.getByLabel("コンビニ払い").check();
  await customer.sees(/23:59\s*までにコンビニでお支払いください/);
  await customer.press("注文を確定してコンビニで6,100円を支払う");
  await customer.press(/Get a voucher/);
  await theMailTo(stack, customer.address, "コンビニでのお支払いのご案内");

  await page.goto("/bookings");
  await customer.follow(/^お支払いへ/);
  await customer.follow("お支払い番号を表示する");
  await customer.press(/Pay at the store/);
  await theMailTo(stack, customer.address, "ご予約完了");
  await customer.follow(/Back to the site/);
  await expect(page.locator(".qr")).toHaveCount(1);
});

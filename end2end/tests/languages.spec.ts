import { expect, JAPANESE, test } from "../support/fixtures";
import { theMailTo } from "../support/mail";
import { IN_JAPANESE, newPerformance, PASSWORD } from "../support/scene";
import type { Visitor } from "../support/visitor";

async function choose(visitor: Visitor, ...seats: string[]) {
  await visitor.mapIsAwake();
  for (const seat of seats) await visitor.page.getByLabel(`${seat}、6,000円、空席`).check();
}

test("in Japanese, a customer books and cancels, the desk sells, and the door checks in", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack, { names: IN_JAPANESE, terms: { guests: false } });
  const [customer, staff] = [await arrive(JAPANESE), await arrive(JAPANESE)];

  await test.step("book", async () => {
    await customer.page.goto("/");
    await customer.follow(performance.title);
    await customer.sees(/\d+月\d+日|[月火水木金土日]曜日/);
    await customer.follow(/^座席を選ぶ/);
    await choose(customer, "1階 2列 3番", "1階 2列 4番");
    await customer.sees("2席12,000円");
    await customer.press("この座席を仮押さえする");
    await customer.follow("新規登録");
    await customer.fill({
      氏名: "𠮷田 髙子",
      フリガナ: "よしだ　たかこ",
      電話番号: "０００ー１２３４ー５６７８",
      メールアドレス: customer.address,
      パスワード: PASSWORD,
    });
    await customer.press("登録する");
    await expect(customer.page.locator(".seat:checked")).toHaveCount(2);
    await customer.mapIsAwake();
    await customer.press("この座席を仮押さえする");
    await customer.sees(/仮押さえの残り時間は\s*9:\d\d/);
    await customer.press("予約を確定する");
    await customer.sees("ご予約が完了しました");

    const mail = await theMailTo(stack, customer.address, "ご予約完了");
    for (const body of [mail.Text, mail.HTML]) {
      expect(body).toContain("1階 2列 4番");
      expect(body).toMatch(/\d{4}年\d+月\d+日\(.\) 19:00/);
    }
  });

  await test.step("cancel", async () => {
    await customer.follow(/^このチケットをキャンセルする.*1階 2列 4番/);
    await customer.press("1枚をキャンセルする");
    await customer.sees("1席 · 当日精算 6,000円");
    await theMailTo(stack, customer.address, "チケットの一部キャンセル");
  });

  await test.step("sell", async () => {
    await staff.signIn("operator@example.com", stack.demoPassword);
    await staff.page.goto(`/admin${performance.path}/sell`);
    await choose(staff, "1階 2列 4番", "1階 2列 5番");
    await staff.fill({ 氏名: "東海林 誠", "フリガナ（任意）": "ｼｮｳｼﾞ ﾏｺﾄ" });
    await staff.press("この座席を販売する");
    await staff.sees("販売しました。");
  });

  await test.step("check in", async () => {
    const verdict = staff.page.locator(".verdict");
    const type = async (text: string) => {
      await staff.fill({ "チケットを読み取るか、氏名を入力": text });
      await staff.page.keyboard.press("Enter");
    };
    await staff.page.goto(`/door/${performance.id}`);
    await type("しょうじ");
    await staff.press(/^2名まとめて入場/);
    await staff.press("このまま入場させる");
    await expect(verdict).toContainText(/2名 入場.*東海林 誠.*12,000円/);

    await type(await customer.page.locator(".ticket code").innerText());
    await staff.press("このまま入場させる");
    await expect(verdict).toContainText(/1名 入場.*𠮷田 髙子.*1階 2列 3番/);
    await staff.sees("3名中3名が入場済み");

    await staff.page.goto(`/door/${performance.id}/list`);
    await expect(staff.page.locator("tbody tr")).toContainText(["ショウジ マコト", "ショウジ マコト", "ヨシダ タカコ"]);
  });
});

test("the switch stays on the page, is remembered, and beats the browser's language", async ({ arrive }) => {
  const visitor = await arrive(JAPANESE);
  const { page } = visitor;
  const isIn = async (language: string, heading: string) => {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
  };
  await page.goto("/auth/sign-in?next=%2Fbookings");
  const here = page.url();
  await isIn("ja", "ログイン");

  await visitor.follow("English");
  await isIn("en", "Sign in");
  await expect(page).toHaveURL(here);
  await page.goto("/");
  await isIn("en", "What’s on");
  await visitor.sees("The Tempest");

  // A cookie without an expiry would go when the browser is closed.
  const cookies = (await page.context().cookies()).filter(({ expires }) => expires > 0);
  const later = await arrive({ ...JAPANESE, storageState: { cookies, origins: [] } });
  await later.page.goto("/");
  await later.sees("What’s on");

  await visitor.follow("日本語");
  await isIn("ja", "公演一覧");
  await visitor.sees("テンペスト");
});

test("a browser whose language the site lacks gets the site's own", async ({ arrive }) => {
  const visitor = await arrive({ locale: "de-DE" });
  await visitor.page.goto("/");
  await visitor.sees("公演一覧");
});

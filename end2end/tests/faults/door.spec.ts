import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchOptions } from "../../support/chromium";
import { expect, PHONE, test } from "../../support/fixtures";
import { picturesIn, theMailTo } from "../../support/mail";
import { newPerformance, startNow } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

/** What Chromium's camera films. One JPEG is a film of one frame. */
const FILM = join(tmpdir(), `zaseki-camera-${process.pid}.mjpeg`);
const CAMERA = [
  "--use-fake-ui-for-media-stream",
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-video-capture=${FILM}`,
];

test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, ...CAMERA] } });
test.afterAll(() => {
  rmSync(FILM, { force: true });
});

const FIELD = "Scan a ticket or type a name";

async function openDoor(stack: Stack, usher: Visitor, performance: string) {
  startNow(stack, performance);
  await usher.signIn("door@example.com", stack.demoPassword);
  await usher.page.goto(`/door/${performance}`, { waitUntil: "networkidle" });
}

async function type(usher: Visitor, text: string) {
  await usher.fill({ [FIELD]: text });
  await usher.page.keyboard.press("Enter");
}

async function read(customer: Visitor, booking: string) {
  const response = await customer.page.request.get(`/api/v1/bookings/${booking}`);
  const { reference, tickets } = (await response.json()) as { reference: string; tickets: { secret: string }[] };
  return { reference, codes: tickets.map((ticket) => ticket.secret) };
}

for (const javaScriptEnabled of [true, false]) {
  test(`a second tap admits nobody else, ${javaScriptEnabled ? "with" : "without"} script`, async ({
    stack,
    arrive,
  }) => {
    const [{ id }, customer] = [await newPerformance(stack), await arrive()];
    const usher = await arrive({ ...PHONE, javaScriptEnabled }, "touch");
    const { page } = usher;
    await customer.signUp("Party of four");
    await customer.book(id, { count: 4 });
    await openDoor(stack, usher, id);
    await type(usher, "party");

    const third = page.getByRole("button", { name: "Check in", exact: true }).nth(2);
    await third.tap({ trial: true });
    const box = await third.boundingBox();
    if (!box) throw new Error("the button is not drawn");
    const tap = () => page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    await tap();
    // The pause between a person's two taps.
    await page.waitForTimeout(200);
    await tap();

    await usher.sees(/Admit 1.*1 of 4 checked in/);
    await expect(page.locator(".party li").nth(2)).toContainText("In at");

    await usher.follow("Door list");
    await expect(page.getByRole("cell", { name: "☐" })).toHaveCount(3);
    await page.goBack();
    await expect(page.getByLabel(FIELD)).toBeVisible();
    await expect(page.locator(".verdict.good")).toHaveCount(0);
  });
}

test("the door recovers from a lost answer, a hung request and an ended session", async ({ stack, arrive }) => {
  const [{ id }, customer] = [await newPerformance(stack), await arrive()];
  const [usher, colleague] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];
  const { page } = usher;
  const verdict = page.locator(".verdict");
  await customer.signUp();
  const { codes } = await read(customer, await customer.book(id, { count: 4 }));
  const [lost = "", next = "", hung = "", late = ""] = codes;
  // A door that has its list would go by that.
  await page.route("**/kept-list", (route) => route.abort());
  await openDoor(stack, usher, id);
  await openDoor(stack, colleague, id);

  await test.step("only the device that lost the answer gets it again, and only once", async () => {
    await page.route(
      `/door/${id}`,
      async (route) => {
        await route.fetch({ maxRedirects: 0 });
        await route.abort();
      },
      { times: 1 },
    );
    await type(usher, lost);
    await expect(verdict).toContainText("No answer");
    await type(colleague, lost);
    await colleague.sees("Already in");
    await type(usher, next);
    await usher.sees("2 of 4 checked in");

    await type(usher, lost);
    await expect(verdict).toHaveText(/Admit 1.*¥24,000 due/);
    await type(usher, lost);
    await expect(verdict).toContainText("Already in");
  });

  await test.step("a hung request gives up", async () => {
    await page.route(`/door/${id}`, () => undefined, { times: 1 });
    await type(usher, hung);
    await expect(verdict).toContainText("Checking");
    await expect(verdict).toContainText("No answer");
    await type(usher, hung);
    await usher.sees(/Admit 1.*3 of 4 checked in/);
  });

  await test.step("an ended session asks to sign in, and keeps the scan", async () => {
    await page.context().clearCookies();
    await type(usher, late);
    await usher.fill({ Email: "door@example.com", Password: stack.demoPassword });
    await usher.press("Sign in");
    await expect(page.getByLabel(FIELD)).toHaveValue(late);
    await usher.sees(/Ready.*3 of 4 checked in/);
    await usher.press("Go");
    await usher.sees(/Admit 1.*4 of 4 checked in/);
  });
});

test("a search says that there are more, and names the other date of a reference", async ({ stack, arrive }) => {
  const [tonight, other] = [await newPerformance(stack, { rows: 5 }), await newPerformance(stack)];
  const [customer, usher] = [await arrive(), await arrive(PHONE, "touch")];
  await customer.signUp("Sato");
  const { reference } = await read(customer, await customer.book(other.id, { count: 1 }));
  for (let booked = 0; booked < 112; booked++) await customer.book(tonight.id, { count: 1 });
  await openDoor(stack, usher, tonight.id);
  const verdict = usher.page.locator(".verdict");

  await type(usher, "sato");
  await expect(verdict).toContainText("More than 50 found");
  await expect(usher.page.locator(".party")).toHaveCount(50);

  await type(usher, reference);
  await expect(verdict).toContainText(new RegExp(`Wrong performance.*${other.title}.*19:00`));
  await expect(usher.page.locator(".party")).toHaveCount(0);
});

test("the camera reads the QR code in the mail, and admits that ticket", async ({ stack, arrive }) => {
  const [{ id }, customer] = [await newPerformance(stack), await arrive({ viewport: { width: 640, height: 480 } })];
  const usher = await arrive(PHONE, "touch");
  await customer.signUp();
  const { codes } = await read(customer, await customer.book(id, { count: 2 }));
  const [, second] = await picturesIn(stack, await theMailTo(stack, customer.address, "Booking confirmed"));
  await customer.page.setContent(
    `<body style="background: #999">
       <img src="data:image/png;base64,${second?.toString("base64")}" width="260" style="margin: 90px 180px; rotate: 7deg">`,
  );
  await customer.page.screenshot({ path: FILM, type: "jpeg" });

  await openDoor(stack, usher, id);
  await usher.press("Scan with the camera");

  await usher.sees(/Admit 1.*1 of 2 checked in/);
  const inside = stack.sql(`select secret from ticket where performance_id = '${id}' and checked_in_at is not null`);
  expect(inside).toBe(codes[1]);
});

import { expect, test } from "../../support/fixtures";
import { newPerformance, startNow } from "../../support/scene";

for (const javaScriptEnabled of [true, false]) {
  test(`answers outlast a detour and reach the door, ${javaScriptEnabled ? "with" : "without"} script`, async ({
    stack,
    arrive,
  }) => {
    const billing = { doors_minutes: 30, labels: ["relaxed"], notice: "The lights stay on." };
    const { id, path } = await newPerformance(stack, { terms: billing });
    const [customer, usher] = [await arrive({ javaScriptEnabled }), await arrive()];
    stack.sql(`
      insert into question select gen_random_uuid(), show_id, '{"text": "Access needs", "translations": {}}', 'text', false
      from performance where id = '${id}';
      update seat set mark = 'wheelchair'
      where hall_id = (select hall_id from performance where id = '${id}') and (row_label, number) = ('1', '1');
      update hall set revision = revision + 1 where id = (select hall_id from performance where id = '${id}')`);
    await customer.signUp("Asked at checkout");
    await customer.page.goto(path);
    await customer.choose(1, 1);
    await customer.press("Hold these seats");

    await customer.sees(/Doors 18:30.*Relaxed performance.*The lights stay on/);
    const wheelchair = customer.page.getByLabel(/needs a wheelchair place/);
    const news = customer.page.getByLabel(/news/i);
    await expect(news).not.toBeChecked();
    await expect(wheelchair).toHaveAttribute("required");
    await wheelchair.check();
    await news.check();
    await customer.fill({ "Access needs": "A guide dog" });

    stack.sql(`update price set amount = 7000 where performance_id = '${id}'`);
    await customer.press("Confirm booking");
    await customer.sees("¥7,000");
    expect(customer.page.url()).not.toContain("dog");
    await expect(customer.page.getByLabel("Access needs")).toHaveValue("A guide dog");
    await expect(news).toBeChecked();
    await customer.press("Confirm booking");
    await expect(customer.page).toHaveURL(/\/bookings\//);
    await customer.sees(/Relaxed performance/);

    startNow(stack, id);
    await usher.signIn("door@example.com", stack.demoPassword);
    await usher.page.goto(`/door/${id}?q=asked`);
    await usher.sees(/Needs a wheelchair place.*Access needs: A guide dog/);

    await customer.page.goto("/account");
    await expect(customer.page.getByLabel(/news/i)).toBeChecked();
  });
}

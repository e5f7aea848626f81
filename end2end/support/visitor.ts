// A person at a browser, who uses a mouse, a finger or only the keyboard.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { newAddress, PASSWORD } from "./scene";

export type Input = "mouse" | "touch" | "keyboard";

export class Visitor {
  readonly address = newAddress();

  constructor(
    readonly page: Page,
    private readonly input: Input = "mouse",
    private readonly hasScript = true,
  ) {}

  async signUp(name = "A customer") {
    const data = { name, email: this.address, password: PASSWORD };
    await expect(await this.page.request.post("/api/v1/accounts", { data })).toBeOK();
  }

  async signIn(email: string, password: string) {
    await expect(await this.page.request.post("/api/v1/session", { data: { email, password } })).toBeOK();
  }

  /** Books through the API, and returns the booking's id. */
  async book(performance: string, seats: { count: number } | { seat_ids: number[] }) {
    const response = await this.page.request.post("/api/v1/bookings", {
      headers: { "idempotency-key": randomUUID() },
      data: { performance_id: performance, ...seats },
    });
    await expect(response).toBeOK();
    return ((await response.json()) as { id: string }).id;
  }

  async press(name: string | RegExp) {
    await this.activate(this.page.getByRole("button", { name, exact: true }));
  }

  async follow(name: string | RegExp) {
    await this.link(name).waitFor();
    await Promise.all([this.page.waitForEvent("domcontentloaded"), this.activate(this.link(name))]);
  }

  async download(name: string) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.activate(this.link(name))]);
    return readFileSync(await file.path(), "utf8");
  }

  async fill(fields: Record<string, string>, within: Page | Locator = this.page) {
    for (const [label, text] of Object.entries(fields)) {
      const field = within.getByLabel(label, { exact: true });
      if (this.input === "keyboard") await this.tabTo(field);
      await field.fill(text);
    }
  }

  seat(row: string | number, number: number, zone = "Stalls") {
    return this.page.locator(`.map-canvas [aria-label^="${zone}, row ${row}, seat ${number},"]`);
  }

  /** Waits for the map's island, which makes the map one tab stop. */
  async mapIsAwake() {
    if (this.hasScript) await expect(this.page.locator('.seat[tabindex="0"]')).toHaveCount(1);
  }

  /** Waits for the review page's islands, of which the countdown shows it by moving. */
  async reviewIsAwake() {
    const countdown = this.page.getByRole("timer").filter({ hasText: "These seats are yours" });
    await expect(countdown).not.toHaveText(await countdown.innerText());
  }

  async choose(row: string | number, ...numbers: number[]) {
    await this.mapIsAwake();
    for (const seat of numbers.map((number) => this.seat(row, number))) {
      if (this.input === "keyboard") {
        await this.arrowTo(seat);
        await this.page.keyboard.press("Space");
      } else {
        // The first tap on a map that is too small to aim at zooms in.
        if ((await widthOf(seat)) < (this.input === "touch" ? 24 : 14)) await this.activate(seat);
        await this.activate(seat);
      }
      await expect(seat).toBeChecked();
    }
  }

  async sees(text: string | RegExp) {
    await expect(this.page.getByRole("main")).toContainText(text);
  }

  private link(name: string | RegExp) {
    return this.page.getByRole("link", { name, exact: true }).first();
  }

  private async activate(control: Locator) {
    if (this.input === "mouse") return control.click();
    if (this.input === "touch") return control.tap();
    await this.tabTo(control);
    await control.press("Enter");
  }

  private async tabTo(control: Locator) {
    await control.waitFor();
    for (let presses = 0; presses < 150 && !(await hasFocus(control)); presses++) await this.page.keyboard.press("Tab");
    await expect(control).toBeFocused();
  }

  private async arrowTo(seat: Locator) {
    await this.tabTo(this.page.locator('.seat[tabindex="0"]'));
    for (let presses = 0; presses < 60 && !(await hasFocus(seat)); presses++) {
      const key = await seat.evaluate((target) => {
        const [to, from] = [target, document.activeElement ?? target].map((element) => element.getBoundingClientRect());
        if (!to || !from) return "";
        if (Math.abs(to.y - from.y) > to.height / 2) return to.y > from.y ? "ArrowDown" : "ArrowUp";
        return to.x > from.x ? "ArrowRight" : "ArrowLeft";
      });
      await this.page.keyboard.press(key);
    }
  }
}

export async function widthOf(element: Locator) {
  return (await element.boundingBox())?.width ?? 0;
}

function hasFocus(control: Locator) {
  return control.evaluate((element) => element === document.activeElement);
}

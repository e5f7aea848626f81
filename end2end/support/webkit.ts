// WebKitGTK, through WebDriver. Playwright drives only a WebKit of its own, which no package manager has.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { freePort } from "./programs";

/** WebDriver's name for the id of an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function command<T>(method: string, url: string, body?: object) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`${url} ${JSON.stringify(body)}: ${JSON.stringify(value)}`);
  return value;
}

export class WebKit {
  constructor(
    private readonly session: string,
    private readonly site: string,
  ) {}

  async goto(path: string) {
    await this.post("url", { url: this.site + path });
  }

  async click(xpath: string) {
    await this.waitFor(xpath, (element) => this.post(`${element}/click`));
  }

  async press(name: string) {
    await this.click(`//main//*[self::a or self::button][normalize-space() = "${name}"]`);
  }

  async fill(fields: Record<string, string>) {
    for (const [name, text] of Object.entries(fields))
      await this.waitFor(`//main//input[@name = "${name}"]`, (field) => this.post(`${field}/value`, { text }));
  }

  async forgetCookies() {
    await command("DELETE", `${this.session}/cookie`);
  }

  async sees(text: string) {
    await this.waitFor(`//main[contains(., "${text}")]`);
  }

  /** A command fails while the page is loading or moving, so both are tried again. */
  async waitFor(xpath: string, act?: (element: string) => Promise<unknown>) {
    await expect(async () => {
      const found = await this.post<{ [ELEMENT]: string }>("element", { using: "xpath", value: xpath });
      await act?.(`element/${found[ELEMENT]}`);
    }).toPass({ timeout: 20_000 });
  }

  private post<T>(path: string, body = {}) {
    return command<T>("POST", `${this.session}/${path}`, body);
  }
}

export async function withWebKit(site: string, use: (browser: WebKit) => Promise<void>) {
  const port = await freePort();
  // In a process group of its own, so that the display and the browser end with it.
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  try {
    const url = `http://127.0.0.1:${port}`;
    await expect(() => command("GET", `${url}/status`)).toPass({ timeout: 20_000 });
    const { sessionId } = await command<{ sessionId: string }>("POST", `${url}/session`, { capabilities: {} });
    await use(new WebKit(`${url}/session/${sessionId}`, site));
  } finally {
    if (driver.pid) process.kill(-driver.pid);
  }
}

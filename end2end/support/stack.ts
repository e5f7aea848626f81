// A stack started by `zaseki up`, as its stack.json describes it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "./programs";

interface Description {
  url: string;
  admin_token: string;
  parts: Record<string, { pid: number; url: string }>;
}

const zaseki = process.env.ZASEKI ?? "../target/debug/zaseki";
export const standInProgram = join(dirname(zaseki), "stripe-stand-in");

/** Plays the buyer or the bank at a stand-in for Stripe, or plans a fault. xtask/stripe/src/control.rs lists the actions. */
export async function control<T = unknown>(url: string, action: string, body: object = {}) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${url}/control/${action}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`the stand-in refused ${action}: ${await response.text()}`);
  return (await response.json()) as T;
}

export class Stack {
  constructor(private readonly data: string) {}

  get url() {
    return this.describe().url;
  }

  get adminToken() {
    return this.describe().admin_token;
  }

  get demoPassword() {
    return (JSON.parse(readFileSync(join(this.data, "secrets.json"), "utf8")) as { demo_password: string })
      .demo_password;
  }

  get webhookSecret() {
    return (JSON.parse(readFileSync(join(this.data, "stripe/access.json"), "utf8")) as { webhook_secret: string })
      .webhook_secret;
  }

  stripe<T = unknown>(action: string, body: object = {}) {
    return control<T>(this.part("stripe").url, action, body);
  }

  part(name: string) {
    const part = this.describe().parts[name];
    if (!part) throw new Error(`the stack has no part named "${name}"`);
    return part;
  }

  sql(query: string) {
    return execFileSync("psql", [this.part("database").url, "-Atc", query], { encoding: "utf8" }).trim();
  }

  /** The paths that take `method`, such as "/bookings/{id}". */
  routes(method: string) {
    const lines = execFileSync(zaseki, ["routes"], { encoding: "utf8" }).split("\n");
    return lines.filter((line) => line.startsWith(`${method} `)).map((line) => line.slice(method.length + 1));
  }

  /** Throws if a booking rule is broken. */
  check() {
    execFileSync(zaseki, ["check"], { env: { DATABASE_URL: this.part("database").url } });
  }

  private describe() {
    return JSON.parse(readFileSync(join(this.data, "stack.json"), "utf8")) as Description;
  }
}

/** The demo stack that `./run test` or `./run` started. */
export function sharedStack() {
  return new Stack(process.env.ZASEKI_DATA ?? "../.data");
}

export async function startEmptyStack() {
  const { printed, ...site } = await startStack([], /set-up\?token=\w+\n/);
  return { ...site, firstAdminLink: /http\S+set-up\S+/.exec(printed)?.[0] ?? "" };
}

/** A demo that no other test has added to. */
export function startDemoStack() {
  return startStack(["--demo", "--stripe-stand-in", standInProgram], /Sign in as/);
}

async function startStack(flags: string[], lastWords: RegExp) {
  const port = await freePort();
  const data = mkdtempSync(join(tmpdir(), "zaseki-"));
  const supervisor = spawn(zaseki, ["up", "--data", data, "--port", `${port}`, ...flags], {
    env: { PATH: process.env.PATH },
    stdio: ["ignore", "pipe", "inherit"],
  });
  let printed = "";
  supervisor.stdout.on("data", (text: Buffer) => (printed += text.toString()));
  await expect.poll(() => existsSync(join(data, "stack.json")), { timeout: 90_000 }).toBe(true);
  await expect.poll(() => printed, { timeout: 90_000 }).toMatch(lastWords);

  return {
    stack: new Stack(data),
    printed,
    async stop() {
      supervisor.kill("SIGTERM");
      await once(supervisor, "exit");
      rmSync(data, { recursive: true });
    },
  };
}

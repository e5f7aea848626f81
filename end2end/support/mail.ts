// Reading the mail catcher.

import { expect } from "@playwright/test";
import type { Stack } from "./stack";

export interface Mail {
  ID: string;
  Subject: string;
  Text: string;
  HTML: string;
  Inline: { PartID: string }[];
  Attachments: { FileName: string }[];
}

export async function mailsTo(stack: Stack, address: string, subject: string) {
  const api = `${stack.part("mail").url}/api/v1`;
  const query = new URLSearchParams({ query: `to:"${address}" subject:"${subject}"` });
  const found = (await (await fetch(`${api}/search?${query}`)).json()) as { messages: { ID: string }[] };
  return Promise.all(
    found.messages.map(async ({ ID }) => (await (await fetch(`${api}/message/${ID}`)).json()) as Mail),
  );
}

/** Waits until there is exactly one such mail. */
export async function theMailTo(stack: Stack, address: string, subject: string) {
  await expect.poll(() => mailsTo(stack, address, subject), { message: `"${subject}" to ${address}` }).toHaveLength(1);
  return (await mailsTo(stack, address, subject))[0] as Mail;
}

export function picturesIn(stack: Stack, mail: Mail) {
  const parts = `${stack.part("mail").url}/api/v1/message/${mail.ID}/part`;
  return Promise.all(
    mail.Inline.map(async ({ PartID }) => Buffer.from(await (await fetch(`${parts}/${PartID}`)).arrayBuffer())),
  );
}

export function linkIn(mail: Mail) {
  return /http\S+/.exec(mail.Text)?.[0] ?? "";
}

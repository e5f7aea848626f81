// Finding English on a page that should be in Japanese.

import type { Page } from "@playwright/test";

/** What is written in Latin letters in Japanese too. */
const PROPER_NAMES = [
  ..."API Cookie CSV EUR IANA JavaScript JPEG JPY JSON KB MB OpenAPI PDF PNG QR SHA SVG URL UTC WebP".split(" "),
  ..."Bitly Dub Excel Kafka pretix Shlink Stripe YOURLS Zaseki".split(" "),
  // A language is offered under its own name.
  "English",
];

const NOT_WORDS = [
  /https?:\/\/[!-~]*/g,
  // Mail addresses, hosts with their paths, and the names of files.
  /[\w@.-]+\.(com|org|example|csv|json|xlsx)\b(\/[!-~]*)?/g,
  /([a-z-]+\.)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
  // A lottery's hash.
  /[\da-f]{64}/g,
  // Keys of the keyboard.
  /(Alt|Ctrl|Shift)[+＋]|(Delete|Esc)キー/g,
  /Asia\/Tokyo|Authorization: Bearer|Shift_JIS|UTF-8|Web Risk|Windows-1252/g,
];

/** Every text on the page with a run of Latin letters in it. `data` is what the site holds in such letters. */
export async function englishOn(page: Page, data: string[] = []) {
  const isEnglish = (text: string) => {
    const words = [...NOT_WORDS, ...data].reduce<string>((rest, allowed) => rest.replaceAll(allowed, " "), text);
    return words.match(/[A-Za-z]{2,}/g)?.some((word) => !PROPER_NAMES.includes(word));
  };
  return [...new Set(await page.evaluate(texts))].filter(isEnglish);
}

/** Runs in the page. It takes in what is folded away, and what only a screen reader reads. */
function texts() {
  const exempt = "script, style, code, body [lang=en], [name=time_zone]";
  const attributes = ["aria-label", "aria-description", "placeholder", "alt", "title", "label", "data-label"];
  return [...document.querySelectorAll("title, body *")]
    .filter((element) => !element.closest(exempt))
    .flatMap((element) => [
      ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : null)),
      ...attributes.map((name) => element.getAttribute(name)),
      ...["::before", "::after"].map((part) => /"(.*)"/.exec(getComputedStyle(element, part).content)?.[1]),
      element.matches("input:not([type=hidden], [type=checkbox], [type=radio], [type=color], [type^=date])")
        ? element.getAttribute("value")
        : null,
    ])
    .map((text) => text?.trim() ?? "");
}

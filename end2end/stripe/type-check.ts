// Has the compiler check values from a run against the SDK's types.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import ts from "typescript";

/** A type as source text, and the value that must have it. */
export type Claim = [type: string, value: unknown];

/** What the compiler says against each claim: nothing, if it holds. */
function objections(claims: Claim[]) {
  const file = test.info().outputPath("claims.ts");
  const head = `import type Stripe from "stripe"; import type { Answer, Sent } from "${join(import.meta.dirname, "strict")}";`;
  const lines = claims.map(([type, value], index) => `export const claim${index}: ${type} = ${JSON.stringify(value)};`);
  writeFileSync(file, [head, ...lines].join("\n"));

  const program = ts.createProgram([file], {
    strict: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
  });
  const found = claims.map((): string[] => []);
  for (const { file: source, start, messageText } of program.getSemanticDiagnostics(program.getSourceFile(file))) {
    const message = ts.flattenDiagnosticMessageText(messageText, "\n");
    const ofClaim = found[(source?.getLineAndCharacterOfPosition(start ?? 0).line ?? 0) - 1];
    if (!ofClaim) throw new Error(message);
    ofClaim.push(message);
  }
  return found;
}

/** Fails unless every true claim holds, and every false one is caught. */
export function expectTypes(truths: Claim[], lies: Claim[]) {
  const found = objections([...truths, ...lies]);
  test.expect(found.slice(0, truths.length).flat()).toEqual([]);
  test.expect(lies.filter((_, index) => found[truths.length + index]?.length === 0)).toEqual([]);
}

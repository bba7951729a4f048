// The row of a named test.

import { element } from "../dom";
import type { Span, TestResult } from "../protocol";
import { diagnostic } from "./diagnostic";
import { BLOCK_LENGTH, textBlock } from "./text";

const VERDICTS = { passed: "✓ passed", failed: "✗ failed", running: "… running", stopped: "■ stopped" };

function heading(verdict: keyof typeof VERDICTS, name: string): (Node | string)[] {
  return [element("span", { className: `verdict ${verdict}` }, VERDICTS[verdict]), name];
}

export function plainRow(verdict: keyof typeof VERDICTS, name: string): HTMLElement {
  return element("p", { className: "test" }, ...heading(verdict, name));
}

/** Why a test, or the top level of its script, did not pass. */
export function reason({ name, failure = "" }: TestResult): string {
  return `${failure.replace(/^it/, name === undefined ? "The script" : "The test")}.`;
}

export function resultRow(result: TestResult, open: boolean, goTo?: (span: Span) => void): HTMLElement {
  const { name = "", failure, output, report } = result;
  if (!failure && !output && !report) return plainRow("passed", name);
  const summary = element("summary", {}, ...heading(failure ? "failed" : "passed", name));
  const row = element("details", { className: "test", open }, summary);
  // There can be thousands of failures, so the details are built when they are first shown.
  const fill = () => {
    row.ontoggle = null;
    if (output) row.append(textBlock("stdout", output.slice(-BLOCK_LENGTH)));
    if (report) row.append(diagnostic(report, goTo));
    if (failure) row.append(element("p", { className: "note" }, reason(result)));
  };
  if (open) fill();
  else row.ontoggle = fill;
  return row;
}

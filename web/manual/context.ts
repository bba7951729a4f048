// The examples of a page run one after another. This finds what one of them needs from those above it.

import type { Playground } from "../generated/gardner.js";

/** The top-level statements of an example. */
export function statementsOf(example: string, gardner: Playground): string[] {
  const statements: string[] = [];
  let isOpen = false;
  for (const line of example.split("\n")) {
    statements.push(isOpen ? `${statements.pop()}\n${line}` : line);
    isOpen = gardner.isUnfinished(statements.at(-1) ?? "");
  }
  return statements;
}

/** An example that runs alone: before it come the earlier statements that make its variables and its files. */
export function standalone(example: string, earlier: string[], gardner: Playground): string {
  const unknownIn = (text: string) =>
    gardner
      .problems({ name: "example.gdn", text })
      .filter(({ code }) => code === "gardner::name::unknown")
      .map(({ span }) => text.slice(span.from, span.to));
  let [script, unknown] = [example, unknownIn(example)];
  for (const statement of earlier.toReversed()) {
    if (namesSetBy(statement).some((name) => unknown.includes(name)) || writesFileOf(statement, script)) {
      script = `${statement}\n${script}`;
      unknown = unknownIn(script);
    }
  }
  return script;
}

function namesSetBy(statement: string): string[] {
  const [, declared = ""] = /^(?:let|fn|board|timeline|pattern|rule) (\[.*?\]|\w+)/.exec(statement) ?? [];
  const [, changed = ""] = /^(\w+)(?:\S* [-+*]?= |\.(?:push|add|insert)\()/.exec(statement) ?? [];
  return `${declared} ${changed}`.match(/\w+/g) ?? [];
}

function writesFileOf(statement: string, script: string): boolean {
  const [, name] = /^(?:save|write)\(.*?"([\w-]+)\.\w+"/s.exec(statement) ?? [];
  return name !== undefined && script.includes(`"${name}.`);
}

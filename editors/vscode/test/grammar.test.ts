// Holds the TextMate grammar to the real parser, which the language server's semantic tokens come from.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver-protocol/node";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, type IToken, parseRawGrammar, Registry } from "vscode-textmate";

const ROOT = resolve(__dirname, "../../..");

/** The scopes that the grammar may give to each type of semantic token. */
const SCOPES: Record<string, RegExp> = {
  comment: /^comment/,
  keyword: /^(keyword|storage|constant\.language)/,
  number: /^constant\.numeric/,
  string: /^(string|constant\.character|constant\.other|comment)/,
  enumMember: /^constant/,
};
const NAME = /^(variable|entity\.name|meta\.literal\.pattern)/;

const EVERY_CONSTRUCT = String.raw`import "lib.gdn" as lib
let [test, rule, fails] = [0xff & ~0b1_0, 1.5e-3, 1..=2]  # it's "quoted"
test <<= lib.if + rule
fn put(&xs, x) { put(&xs.k, x: x & 1) }
print("a\"{ {k: '}'}.k }#{test:>{rule}.2f} \u{41}", '''it's''', none)
for x in 0..test { if not true { break } else { continue } }
timeline t { from -44 1 T=-3 T=1955 T=(test) T-(2 + len("}")) A  # note }
}
pattern p under "B3/S23" {
  #.#
  .#.
}
pattern { bo$2bo$3o! }; rule { birth 3; survival 2, 3 }; board { 1 / _ }
test "it's named" fails "gardner::value::invalid" { assert (x => x)(false) }
test "row {n}" fails "gardner::value::index" for [n, xs] in [[1, []]] { xs[n] }
`;

const grammar = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
    createOnigString: (text: string) => new OnigString(text),
  })),
  loadGrammar: async () => {
    const path = join(ROOT, "editors/vscode/syntaxes/gardner.tmLanguage.json");
    return parseRawGrammar(readFileSync(path, "utf8"), path);
  },
}).loadGrammar("source.gardner");

const child = spawn(process.env.GARDNER_BIN ?? join(ROOT, "target/debug/gardner"), ["lsp"]);
const server = lsp.createProtocolConnection(child.stdout, child.stdin);
server.listen();
const started = server.sendRequest(lsp.InitializeRequest.type, { processId: null, rootUri: null, capabilities: {} });
after(() => child.stdin.end());

/** The grammar's tokens for each line. */
async function tokenize(text: string): Promise<IToken[][]> {
  const tokenizer = await grammar;
  assert(tokenizer);
  let stack = INITIAL;
  const lines = text.split("\n").map((line) => {
    const { tokens, ruleStack } = tokenizer.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens;
  });
  assert.equal(stack.depth, 1, "a string or bracket is still open at the end");
  return lines;
}

async function assertAgreement(path: string, text: string): Promise<void> {
  const types = (await started).capabilities.semanticTokensProvider?.legend.tokenTypes ?? [];
  const textDocument = { uri: pathToFileURL(path).href, languageId: "gardner", version: 1, text };
  await server.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  const data = (await server.sendRequest(lsp.SemanticTokensRequest.type, { textDocument }))?.data ?? [];
  assert(data.length > 0);
  const lines = await tokenize(text);
  let [line, column] = [0, 0];
  for (let index = 0; index < data.length; index += 5) {
    const [down = 0, right = 0, , kind = 0] = data.slice(index, index + 5);
    [line, column] = [line + down, down > 0 ? right : column + right];
    const scope = lines[line]?.find((token) => token.endIndex > column)?.scopes.at(-1) ?? "";
    const type = types[kind] ?? "";
    assert.match(scope, SCOPES[type] ?? NAME, `${path}:${line + 1}:${column + 1} is a ${type}, not ${scope}`);
  }
}

test("every construct", () => assertAgreement(join(ROOT, "constructs.gdn"), EVERY_CONSTRUCT));

for (const name of readdirSync(join(ROOT, "examples"), { recursive: true, encoding: "utf8" })) {
  const path = join(ROOT, "examples", name);
  if (name.endsWith(".gdn")) test(name, () => assertAgreement(path, readFileSync(path, "utf8")));
}

//! What the server tells an editor.

use serde_json::Value as Json;

use super::client::{Editor, brief};

/// Records each case above what the server says of it.
fn snapshot(name: &str, cases: &[&str], mut show: impl FnMut(&str) -> String) {
    let cases: Vec<String> =
        cases.iter().map(|case| format!("{case}\n{}\n{}\n", "─".repeat(20), show(case))).collect();
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, cases.join(&format!("\n{}\n\n", "═".repeat(80))));
    });
}

fn located(editor: &Editor, location: &Json) -> String {
    let uri = location["uri"].as_str().map(|uri| uri.replace(&editor.uri(""), ""));
    uri.map_or("nowhere".to_owned(), |file| format!("{file} {}", brief(&location["range"])))
}

fn with_library() -> Editor {
    let editor = Editor::new();
    editor.save("lib.gdn", "# Twice as much.\nfn double(x) { 2 * x }\nrule high { B36/S23 }");
    editor
}

#[test]
fn diagnostics() {
    let mut editor = Editor::new();
    editor.save("broken.gdn", "\nlet x = (");
    editor.save("middle.gdn", "import 'inner.gdn'");
    editor.save("inner.gdn", "lenght([])");
    editor.save("cycle.gdn", "import 'main.gdn'");
    let cases = [
        "let xs = [1, 2\nlet y = 3",
        "let año = 1\n'😀' + ano\nboard { 1 1 / 2 _ }",
        "fn f(xs) { xs.push(1) }",
        "fn f(a) { a }\ntest 'name' { f(1, 2) + len() }",
        "import 'lost.gdn'\nimport 'broken.gdn'\nimport 'middle.gdn'\nimport 'cycle.gdn'",
    ];
    snapshot("diagnostics", &cases, |case| {
        editor.open("main.gdn", case);
        let show = |found: &Json| {
            let [code, message] = ["code", "message"].map(|field| found[field].as_str().unwrap());
            let related = found["relatedInformation"].as_array().unwrap().iter();
            let related =
                related.map(|it| format!("\n  see {}: {}", located(&editor, &it["location"]), it["message"]));
            let (range, severity) = (brief(&found["range"]), &found["severity"]);
            format!("{range} ({severity}) {code}\n{message}{}", related.collect::<String>())
        };
        let folder = editor.folder.path().canonicalize().unwrap();
        let found: Vec<String> = editor.diagnostics("main.gdn").iter().map(show).collect();
        found.join("\n\n").replace(folder.to_str().unwrap(), "…")
    });
}

#[test]
fn hover() {
    let mut editor = with_library();
    let cases = [
        "a‸bs(-1)",
        "let abs = 1\n(-2).a‸bs() +",
        "import 'lib.gdn'\n3.dou‸ble()",
        "# About f.\nfn f(n) {\n  ‸n\n}",
        "1 ‸+ 2 # abs",
        "bo‸ard { 1 2 3 / 4 _ 6 / 7 5 8 }",
        "# Loyd's trick.\nboard b { 2 1 / 3 _ }\nprint(b‸)",
        "let b = board { 2 1 / 3 _ }\nb = solved(2)\nprint(b‸)",
        "board { 1 ‸1 / 2 _ }",
        "timeline { 100 T-50 1‸25 }",
        "timeline { 100 T-50 10 A 20 T‸-10 5 }",
        "timeline { A 20 T-20 5 T-1 ‸5 }",
        "timeline start { 100 }\nlet n = 30\ntimeline { (start) T‸-(n) }",
        "fn f(n) { timeline { 10 T+‸5 (n) } }",
        "timeline { from 1985 T‸=1955 1 }",
        "fn f(n) { timeline { from -44 ‸3 T=(n) } }",
        "pattern { bo$2bo‸$3o! }",
        "import 'lib.gdn'\n‸pattern under high { 3o! }",
        "rule { birth 3; ‸survival 2, 3 }",
        "import 'lib.gdn' as lib\nlib.hi‸gh",
        "te‸st 'name' {}",
        "test 'name' { let b = board { 1 2 / 3 _ }; ‸b }",
    ];
    snapshot("hover", &cases, |case| match editor.at_cursor("hover", case) {
        Json::Null => "nothing".to_owned(),
        hover => format!("{}\n{}", brief(&hover["range"]), hover["contents"]["value"].as_str().unwrap()),
    });
}

#[test]
fn definition() {
    let mut editor = with_library();
    let cases = [
        ("let x = 1\nlet x = ‸x + 1", "main.gdn 0:4-0:5"),
        ("'😀'; let ñ = 1\r\n\"😀{ñ‸}\"", "main.gdn 0:10-0:11"),
        ("‸f(1)\nfn f(a) { a }", "main.gdn 1:3-1:4"),
        ("let a = 1\nfn f([a]) { ‸a }", "main.gdn 1:6-1:7"),
        ("let len = 1\n[].‸len()", "nowhere"),
        ("import 'lib.gdn'\n‸double(1)", "lib.gdn 1:3-1:9"),
        ("import './li‸b.gdn'", "lib.gdn 0:0-0:0"),
        ("import 'lo‸st.gdn'", "nowhere"),
        ("import 'lib.gdn'\n‸double(", "lib.gdn 1:3-1:9"),
        ("let a = 1\nfn f(a) { ‸a +", "main.gdn 1:5-1:6"),
        ("‸f(1 +\n'ñ'\nfn f(a) {", "main.gdn 2:3-2:4"),
        ("import 'lib.gdn' as lib\nlib.dou‸ble(1)", "lib.gdn 1:3-1:9"),
        ("import 'lib.gdn' as lib\nlib.hi‸gh +", "lib.gdn 2:5-2:9"),
        ("import 'lib.gdn' as lib\nl‸ib.high", "main.gdn 0:20-0:23"),
        ("import 'lib.gdn' as a\nimport 'lib.gdn' as b\n‸b.high", "main.gdn 1:20-1:21"),
    ];
    for (text, expected) in cases {
        let location = editor.at_cursor("definition", text);
        assert_eq!(located(&editor, &location), expected, "{text}");
    }
}

#[test]
fn completion() {
    let mut editor = with_library();
    // Each text, some of what is offered there, and some of what is not.
    let cases = [
        ("‸", "solve while", "push"),
        ("let [a, b] = xs\nboard c { 1 2 / 3 _ }\nprint(‸\nlet d = 1\nfn e() {}", "a b c e", "d xs"),
        ("fn f(a, [b], c = d) {\n  let e = 1\n  if e { let g = 2 }\n  1 + ‸", "f a b c e", "d g"),
        ("fn f(a) { let b = 1 }\nfor c in xs {}\nfor [d] in xs { s‸", "f d", "a b c s"),
        ("xs.map(a => a).fold(b => b, (c, d) =>\n ‸", "c d", "a b"),
        ("import \"lib.gdn\"\nlet m = {kind: 1}\nm.‸", "kind double push len", "m high while"),
        ("let n = 1\n0..‸", "n", "push"),
        ("xs.sort(‸)", "by:", "digits:"),
        ("f(1, ‸\nfn f(a, b = 2) {}", "b:", "a:"),
        ("import 'lib.gdn' as lib\nlib.‸", "double high", "len lib"),
        ("import 'lib.gdn' as lib\n‸", "lib test", "double"),
        ("test 'a' { let a = 1 }\ntest 'b' fails 'c' { let b = 1; ‸", "b", "a"),
        ("let a = 1\nlet = )\nlet b = 2\nwhile 1 & ‸", "a b", ""),
        ("let n = 1\n\"{‸}\"", "n", ""),
        ("let n = 1\ntimeline { (‸", "n", ""),
    ];
    for (text, offered, left_out) in cases {
        let list = editor.at_cursor("completion", text);
        let has = |label: &str| list["items"].as_array().unwrap().iter().any(|item| item["label"] == label);
        offered.split_whitespace().for_each(|label| assert!(has(label), "{text}: no {label}"));
        left_out.split_whitespace().for_each(|label| assert!(!has(label), "{text}: {label}"));
    }
    for text in ["# so‸", "'so‸", "\"a.‸\"", "pattern { .‸ }", "1.‸", "12‸"] {
        assert_eq!(editor.at_cursor("completion", text), Json::Null, "{text}");
    }
}

#[test]
fn outline() {
    let mut editor = Editor::new();
    let script = "let [a, b] = [1, 2]\nfn f() {\n  let c = 1\n}\nboard d { 1 / _ }\ntest '' {}";
    let symbols = editor.at_cursor("documentSymbol", script);
    let show = |it: &Json| format!("{} {} {}", it["name"].as_str().unwrap(), it["kind"], brief(&it["range"]));
    let symbols: Vec<String> = symbols.as_array().unwrap().iter().map(show).collect();
    assert_eq!(
        symbols,
        ["a 13 0:0-0:19", "b 13 0:0-0:19", "f 12 1:0-3:1", "d 13 4:0-4:17", r#"test "" 6 5:0-5:10"#]
    );
}

#[test]
fn formatting() {
    let mut editor = Editor::new();
    let mut edits = |text: &str| {
        let params = editor.open("main.gdn", text);
        let edits = editor.ask("textDocument/formatting", params);
        let show = |edit: &Json| format!("{} {}", brief(&edit["range"]), edit["newText"]);
        edits.as_array().map(|edits| edits.iter().map(show).collect::<Vec<_>>().join(", "))
    };
    assert_eq!(edits("1+1\r\n2\r\n'😀'+3").unwrap(), r#"0:0-1:0 "1 + 1\r\n", 2:0-2:6 "'😀' + 3\r\n""#);
    assert_eq!(edits("1 + 1\n").unwrap(), "");
    assert_eq!(edits("1+"), None);
}

#[test]
fn highlighting() {
    let mut editor = Editor::start("60");
    editor.save("lib.gdn", "rule high { B36/S23 }");
    let server = editor.ask("initialize", Json::Null);
    let kinds = &server["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let cases = [
        "fn f(ñ) { \"😀{ñ}\n\" + {k: true}.k } # c\nlet xs = [1].map(f)",
        "timeline t { 1 T-(2) # c\n}\nboard { 1 / _ }\npattern {\n#.\n}",
        "len(xs) + g( 'open",
        "import 'lib.gdn' as lib\nlet test = 0xff\ntest 'a' fails 'b' { \"{lib.high:>{test}}\" }",
    ];
    snapshot("highlighting", &cases, |case| {
        let params = editor.open("main.gdn", &case.replace('\n', "\r\n"));
        let data = editor.ask("textDocument/semanticTokens/full", params)["data"].clone();
        let data: Vec<usize> = serde_json::from_value(data).unwrap();
        let (mut line, mut column) = (0, 0);
        let token = |&[down, right, length, kind, modifiers]: &[usize; 5]| {
            (line, column) = (line + down, right + if down == 0 { column } else { 0 });
            let units: Vec<u16> = case.lines().nth(line).unwrap().encode_utf16().collect();
            let text = String::from_utf16(&units[column..column + length]).unwrap();
            format!("{}{} {text}", kinds[kind].as_str().unwrap(), ["", "*"][modifiers])
        };
        data.as_chunks().0.iter().map(token).collect::<Vec<_>>().join("\n")
    });
}

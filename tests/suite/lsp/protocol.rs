//! The server's life, the keeping of documents, and messages that make no sense.

use serde_json::{Value as Json, json};

use super::client::{CURSOR, Editor, brief};

#[test]
fn it_starts_and_ends_as_the_protocol_says() {
    let mut editor = Editor::start("60");
    assert_eq!(editor.ask("shutdown", Json::Null), -32002);
    let mut editor = editor.initialized();
    assert_eq!(editor.ask("workspace/nonsense", Json::Null), -32601);
    assert_eq!(editor.ask("shutdown", Json::Null), Json::Null);
    assert_eq!(editor.ask("textDocument/hover", Json::Null), -32600);
    editor.tell("exit", Json::Null);
    assert_eq!(editor.leave(), Some(0));

    let mut abrupt = Editor::new();
    abrupt.tell("exit", Json::Null);
    assert_eq!(abrupt.leave(), Some(1));

    let mut cut_off = Editor::new();
    cut_off.write(b"Content-Length: 100\r\n\r\n{");
    assert_eq!(cut_off.leave(), Some(0));
}

#[test]
fn it_outlives_bad_messages() {
    let mut editor = Editor::new();
    for (body, code) in [("{oops", -32700), ("", -32700), (&"[".repeat(9999), -32700), ("7", -32600)] {
        editor.send(body);
        assert_eq!(editor.next(|_| true)["error"]["code"], code);
    }
    editor.write(b"\xff\xfe\r\n\r\nContent-Length: 99999999999999\r\n\r\nContent-Length: -1\r\n\r\n{}");
    editor.send(r#"{"jsonrpc": "2.0", "id": 9, "result": null}"#);
    editor.tell("textDocument/didOpen", json!({"textDocument": {"uri": 1, "text": 2}}));
    editor.tell(
        "textDocument/didChange",
        json!({"textDocument": {"uri": "x"}, "contentChanges": [{"text": ""}]}),
    );
    let mut params = editor.open("main.gdn", "len");
    assert_eq!(editor.ask("textDocument/hover", json!([])), -32602);
    assert_eq!(editor.ask("textDocument/hover", params.clone()), -32602);
    params["position"] = json!({"line": u64::MAX, "character": u64::MAX});
    assert_eq!(brief(&editor.ask("textDocument/hover", params)["range"]), "0:0-0:3");
}

#[test]
fn diagnostics_follow_the_changes() {
    let mut editor = Editor::new();
    let mut params = editor.open("main.gdn", "let a = '😀'\r\n'😀' + b\r\n");
    assert_eq!(brief(&editor.diagnostics("main.gdn")[0]["range"]), "1:7-1:8");

    let range = json!({"start": {"line": 1, "character": 7}, "end": {"line": 1, "character": 8}});
    params["contentChanges"] = json!([{"range": range, "text": "a"}]);
    editor.tell("textDocument/didChange", params.clone());
    assert_eq!(editor.diagnostics("main.gdn").len(), 0);

    params["contentChanges"] = json!([{"text": "1 +"}]);
    editor.tell("textDocument/didChange", params.clone());
    assert_eq!(editor.diagnostics("main.gdn").len(), 1);

    editor.tell("textDocument/didClose", params);
    assert_eq!(editor.diagnostics("main.gdn").len(), 0);
}

#[test]
fn an_import_is_read_as_the_editor_has_it() {
    let mut editor = Editor::new();
    editor.save("lib.gdn", "let saved = 1");
    editor.open("main.gdn", "import 'lib.gdn'\nunsaved");
    assert_eq!(editor.diagnostics("main.gdn").len(), 1);
    let lib = editor.open("lib.gdn", "let unsaved = 1");
    assert_eq!(editor.diagnostics("main.gdn").len(), 0);
    editor.tell("textDocument/didClose", lib);
    assert_eq!(editor.diagnostics("main.gdn").len(), 1);
}

#[test]
fn an_import_cannot_take_the_editors_messages() {
    let mut editor = Editor::new();
    editor.open("main.gdn", "import '/dev/stdin'");
    assert_eq!(editor.diagnostics("main.gdn")[0]["code"], "gardner::io::failed");
}

#[test]
fn nothing_is_run() {
    let mut editor = Editor::new();
    editor.save("lib.gdn", "write('ran', '')\nwhile true {}");
    let script = "import 'lib.gdn'\nlet n = write('ran', '')\ntime‸line { (n) (write('ran', '')) }\nexit(3)";
    assert_eq!(editor.at_cursor("hover", script)["contents"]["value"], "Only a run can tell what this is.");
    assert_eq!(std::fs::read_dir(editor.folder.path()).unwrap().count(), 1);
}

#[test]
fn a_slow_verdict_is_given_up() {
    let mut editor = Editor::start("0.01").initialized();
    let puffer_train = "pat‸tern { 3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o! }";
    let hover = editor.at_cursor("hover", puffer_train)["contents"]["value"].to_string();
    assert!(hover.contains("needs more time"), "{hover}");
}

#[test]
fn every_request_is_answered_at_every_stage_of_typing() {
    let script = "import 'é'\nfn f([a], b = 1) { \"😀{a.k}\\n\" } # c\r\n\
        for [x] in 0..2 { (y) => rule r { B3/S } }\ntimeline t { T-(1) A }\npattern under 'Life' { .O }";
    let mut editor = Editor::new();
    for (at, _) in script.char_indices() {
        for rest in ["", &script[at..]] {
            let text = format!("{}{CURSOR}{rest}", &script[..at]);
            for method in ["hover", "definition", "formatting", "semanticTokens/full", "completion"] {
                assert!(!editor.at_cursor(method, &text).is_number(), "{method}: {text}");
            }
        }
    }
}

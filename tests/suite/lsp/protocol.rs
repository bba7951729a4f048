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
    params["position"] = json!({"line": u32::MAX, "character": u32::MAX});
    assert_eq!(brief(&editor.ask("textDocument/hover", params)["range"]), "0:0-0:3");
}

#[test]
fn any_request_id_is_sent_back() {
    let mut editor = Editor::new();
    for id in ["null", "-1", "4294967296", "18446744073709551615", "1.5", r#""\ud83d\ude00""#] {
        editor.send(&format!(r#"{{"jsonrpc": "2.0", "id": {id}, "method": "nonsense"}}"#));
        let response = editor.next(|_| true);
        assert_eq!(response.get("id"), Some(&serde_json::from_str(id).unwrap()));
        assert_eq!(response["error"]["code"], -32601);
    }
}

#[test]
fn a_lone_surrogate_takes_one_column() {
    let mut editor = Editor::new();
    let item = json!({"uri": editor.uri("main.gdn"), "languageId": "gardner", "version": 1, "text": "TEXT"});
    let message =
        json!({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}});
    editor.send(&message.to_string().replace("TEXT", r"'\ud83d \udc00\ud83d\ude00\\ud83d' + lost"));
    assert_eq!(brief(&editor.diagnostics("main.gdn")[0]["range"]), "0:16-0:20");
}

#[test]
fn a_simple_client_gets_plain_text_and_a_flat_outline() {
    let mut editor = Editor::start("60");
    editor.ask(
        "initialize",
        json!({"capabilities": {"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}}),
    );
    let hover = editor.at_cursor("hover", "pattern { bo$2bo‸$3o! }")["contents"].clone();
    assert_eq!(hover["kind"], "plaintext");
    let text = hover["value"].as_str().unwrap();
    assert!(text.starts_with("glider. ") && !text.contains("```"), "{text}");
    let list = editor.at_cursor("completion", "# Two.\nlet two = 2\n‸");
    assert_eq!(list["items"][0]["documentation"], "Two.");
    assert_eq!(brief(&editor.at_cursor("documentSymbol", "let a = 1")[0]["location"]["range"]), "0:0-0:9");
}

#[test]
fn it_ends_with_the_editors_process() {
    let mut parent = Editor::new();
    let editor = Editor::with_flags(&[&format!("--clientProcessId={}", parent.process_id())]).initialized();
    parent.tell("exit", Json::Null);
    parent.wait();
    assert_eq!(editor.wait(), Some(1));
}

#[test]
fn an_import_that_changes_on_disk_is_read_again() {
    let mut editor = Editor::new();
    editor.save("lib.gdn", "import 'inner.gdn'");
    editor.open("main.gdn", "import 'lib.gdn'");
    let wait_for = |editor: &Editor, count: usize| while editor.diagnostics("main.gdn").len() != count {};
    wait_for(&editor, 1);
    editor.save("inner.gdn", "let a = 1");
    wait_for(&editor, 0);
    editor.save("inner.gdn", "let a = lost");
    wait_for(&editor, 1);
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
    assert_eq!(
        editor.at_cursor("hover", script)["contents"]["value"],
        "This value is known only when the script runs."
    );
    assert_eq!(std::fs::read_dir(editor.folder.path()).unwrap().count(), 1);
}

#[test]
fn a_slow_verdict_is_given_up_and_the_server_goes_on() {
    let mut editor = Editor::start("0.5").initialized();
    let chaos = "pat‸tern under 'R7,C0,M1,S50..110,B3..60,NM:T300,300' { 2o$obo$3bo! }";
    for _ in 0..2 {
        let hover = editor.at_cursor("hover", chaos)["contents"]["value"].to_string();
        assert!(hover.contains("needs more time"), "{hover}");
    }
}

#[test]
fn every_request_is_answered_at_every_stage_of_typing() {
    let script = "import 'é' as e\ntest 't' { e.f }\nfn f([a], b = 1) { \"😀{a.k}\\n\" } # c\r\n\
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

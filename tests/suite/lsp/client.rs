//! The editor's side of the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::support::gardner;

/// In a test's text, where the cursor is.
pub const CURSOR: char = '‸';

pub struct Editor {
    pub folder: TempDir,
    server: Child,
    input: Option<ChildStdin>,
    messages: Receiver<Json>,
    version: u32,
}

impl Editor {
    /// A server that has been initialized, and has time enough even on a busy machine.
    pub fn new() -> Editor {
        Editor::start("60").initialized()
    }

    pub fn start(timeout: &str) -> Editor {
        Editor::with_flags(&["--timeout", timeout])
    }

    pub fn with_flags(flags: &[&str]) -> Editor {
        let folder = tempfile::Builder::new().prefix("año 1 ").tempdir().unwrap();
        let mut command = gardner(folder.path());
        command.arg("lsp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        Editor { folder, input: server.stdin.take(), server, messages, version: 0 }
    }

    pub fn initialized(mut self) -> Editor {
        let capabilities = json!({"textDocument": {
            "hover": {"contentFormat": ["markdown", "plaintext"]},
            "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        }});
        assert_eq!(
            self.ask("initialize", json!({"capabilities": capabilities}))["serverInfo"]["name"],
            "gardner"
        );
        self.tell("initialized", json!({}));
        self
    }

    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().canonicalize().unwrap();
        format!("file://{}/{name}", folder.display()).replace(' ', "%20").replace('ñ', "%C3%B1")
    }

    pub fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn tell(&mut self, method: &str, params: Json) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The next message of some kind. Those before it are dropped.
    pub fn next(&self, is_wanted: impl Fn(&Json) -> bool) -> Json {
        let next = || self.messages.recv_timeout(Duration::from_secs(120)).expect("the server answers");
        std::iter::repeat_with(next).find(is_wanted).unwrap()
    }

    /// The result of a request, or its error's code.
    pub fn ask(&mut self, method: &str, params: Json) -> Json {
        self.send(&json!({"jsonrpc": "2.0", "id": "q", "method": method, "params": params}).to_string());
        let response = self.next(|message| message["id"] == "q");
        response.get("result").unwrap_or(&response["error"]["code"]).clone()
    }

    /// Opens a document, and gives the parameters that name it.
    pub fn open(&mut self, name: &str, text: &str) -> Json {
        self.version += 1;
        let uri = self.uri(name);
        let item = json!({"uri": uri, "languageId": "gardner", "version": self.version, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": item}));
        json!({"textDocument": {"uri": uri}})
    }

    /// Opens a text, and makes a request at its [`CURSOR`].
    pub fn at_cursor(&mut self, method: &str, text: &str) -> Json {
        let mut params = self.open("main.gdn", &text.replace(CURSOR, ""));
        let lines: Vec<&str> = text.split(CURSOR).next().unwrap().split('\n').collect();
        let character = lines.last().unwrap().encode_utf16().count();
        params["position"] = json!({"line": lines.len() - 1, "character": character});
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// The next diagnostics for a document.
    pub fn diagnostics(&self, name: &str) -> Vec<Json> {
        let published = self.next(|message| message["params"]["uri"] == self.uri(name));
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Closes the server's input, and gives its exit status.
    pub fn leave(mut self) -> Option<i32> {
        self.input = None;
        self.wait()
    }

    pub fn wait(mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn read(output: &mut impl BufRead) -> Option<Json> {
    let header: Vec<String> =
        output.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = header.first()?.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    Some(serde_json::from_reader(Read::take(output, length)).unwrap())
}

/// A range as `line:column-line:column`, counted from 0.
pub fn brief(range: &Json) -> String {
    ["start", "end"].map(|end| format!("{}:{}", range[end]["line"], range[end]["character"])).join("-")
}

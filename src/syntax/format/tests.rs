//! The style case by case, and the formatter's laws over every script in the project.

use std::fs;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::same;
use crate::source::{Source, decode};
use crate::syntax::{Token, parse, tokens};

fn format(text: &str) -> String {
    super::format(&Source::new("test.gdn", text), &Default::default())
        .unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}

/// The AST without its byte positions, if the text parses.
fn shape(text: &str) -> Option<String> {
    let tree = format!("{:?}", parse(&Source::new("test.gdn", text)).ok()?);
    // A literal with a fault holds a diagnostic, which quotes the text.
    let tree = tree.split("Err(").next().unwrap_or_default();
    let without = |tree: &str, place: &str, ends: &[char]| -> String {
        let mut parts = tree.split(place);
        parts.next().into_iter().chain(parts.map(|part| &part[part.find(ends).unwrap_or(0)..])).collect()
    };
    Some(without(&without(&without(tree, "Span {", &['}']), "open: ", &['}']), "_span: ", &[',', '}']))
}

fn comments(text: &str) -> Vec<&str> {
    let comments = tokens(text).into_iter().filter(|(token, _)| *token == Token::Comment);
    comments.map(|(_, span)| text[span.range()].trim_end()).collect()
}

/// Formats a text, and checks that this keeps its AST and comments, and that a second time changes nothing.
fn check(text: &str) -> String {
    let formatted = format(text);
    assert_eq!(shape(&formatted), shape(text), "{text}\n---\n{formatted}");
    assert_eq!(comments(&formatted), comments(text), "{text}\n---\n{formatted}");
    assert_eq!(format(&formatted), formatted, "{text}");
    formatted
}

/// Every example, test script and doc block that parses.
fn corpus() -> Vec<String> {
    cases().into_iter().filter(|script| shape(script).is_some()).collect()
}

/// Every example, test script and doc block.
pub(in crate::syntax) fn cases() -> Vec<String> {
    let root = glob::Pattern::escape(env!("CARGO_MANIFEST_DIR"));
    let read = |pattern: &str| {
        let paths = glob::glob(&format!("{root}/{pattern}")).unwrap();
        paths.map(|path| decode(fs::read(path.unwrap()).unwrap())).collect::<Vec<_>>()
    };
    let files = ["examples/**/*.gdn", "tests/**/*.gdn", "benches/**/*.gdn"].map(read).concat();
    let pages = ["docs/*.md", "README.md"].map(read).concat();
    let cases = files.iter().flat_map(|file| file.split("\n# ---\n"));
    let blocks =
        pages.iter().flat_map(|page| page.split("```")).filter_map(|part| part.strip_prefix("gardner\n"));
    cases.chain(blocks).map(str::to_owned).collect()
}

/// The same script, perhaps, with spaces taken out and `fillers` put in between its words.
fn respaced(text: &str, fillers: &[&str], one_in: u64, random: &mut Pcg64) -> String {
    let mut is_fixed = vec![false; text.len()];
    for (token, span) in tokens(text) {
        let skipped = usize::from(!matches!(token, Token::String | Token::Body));
        is_fixed[span.start as usize + skipped..span.end as usize].fill(true);
    }
    let mut changed = String::new();
    for (at, c) in text.char_indices() {
        let is_free = !is_fixed[at] && !text[..at].ends_with(['=', '<', '>', '!', '.', '/', '+', '-', '*']);
        if is_free && random.next_u64().is_multiple_of(one_in) {
            changed += fillers[random.next_u64() as usize % fillers.len()];
            if c == ' ' {
                continue;
            }
        }
        changed.push(c);
    }
    changed
}

#[test]
fn the_style() {
    let cases = include_str!("../../../tests/format/style.gdn").split("# ---\n");
    let cases: Vec<String> = cases.map(|case| format!("{case}{}\n{}", "─".repeat(20), check(case))).collect();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../../tests/format");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("style", cases.join(&format!("\n{}\n\n", "═".repeat(80)))));
}

#[test]
fn every_script_keeps_its_meaning() {
    let corpus = corpus();
    assert!(corpus.len() > 20);
    corpus.iter().for_each(|script| drop(check(script)));
}

#[test]
fn so_does_every_script_with_stray_spaces_line_ends_and_comments() {
    let (corpus, mut random, mut tried) = (corpus(), Pcg64::new(gardner_base::testing::seed().into(), 0), 0);
    let fillers = ["", "", " ", "\t", "\u{a0} ", "\n", "\n\n\n  ", " # why } \"\n", "\n#\n", ";"];
    for script in &corpus {
        // A few changes at a time, so that many of the results still parse.
        let one_in = script.len() as u64 / 4 + 1;
        for _ in 0..6 {
            let changed = respaced(script, &fillers, one_in, &mut random);
            tried += shape(&changed).map(|_| check(&changed)).iter().count();
        }
    }
    assert!(tried > corpus.len());
}

#[test]
fn spaces_between_words_make_no_difference() {
    let (corpus, mut random, mut tried) = (corpus(), Pcg64::new(gardner_base::testing::seed().into(), 1), 0);
    let has_one_style = |script: &&String| {
        !["board", "timeline", "rule", "pattern", "fmt: off"].iter().any(|word| script.contains(word))
    };
    for script in corpus.iter().filter(has_one_style) {
        let changed = respaced(script, &[" ", "   ", "\t"], 3, &mut random);
        let strings = |text: &str| text.split('"').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
        if shape(&changed) == shape(script) && strings(&changed) == strings(script) {
            assert_eq!(check(&changed), format(script));
            tried += 1;
        }
    }
    assert!(tried > 3);
}

#[test]
fn the_safeguard_sees_a_change_of_meaning() {
    let pairs = [
        ("a\n(b)", "a(b)"),
        ("a # b\nc", "a # bc"),
        ("a # why", "a"),
        ("'a b'", "'a  b'"),
        ("\"{a} b\"", "\"{a}b\""),
        ("timeline { 1 0 }", "timeline { 10 }"),
        ("rule { birth 3 # c\nsurvival 2 }", "rule { birth 3 # c survival 2\n}"),
        ("board { 1 2\n3 _ }", "board { 1 2 3\n_ }"),
        ("pattern { .O\nO. }", "pattern { .O\n O. }"),
    ];
    for (old, new) in pairs {
        let [old, new] = [old, new].map(|text| Source::new("test.gdn", text));
        assert!(!same::script(&old, &new, &Default::default()).unwrap(), "{}", old.text());
    }
}

#[test]
fn edges_of_the_file() {
    for (text, formatted) in
        [("", ""), ("\n \n", ""), ("\n\n1", "1\n"), ("1 # a \n\n\n", "1  # a\n"), ("#", "#\n")]
    {
        assert_eq!(check(text), formatted);
    }
}

#[test]
fn a_long_line_does_not_widen_its_neighbours() {
    let text = format!("'{}' # long\n{}", "x".repeat(10_000), "1 # short\n".repeat(1000));
    assert_eq!(format(&text).len(), text.len() + 1001);
}

#[test]
fn long_scripts_and_long_lines_are_done() {
    const MANY: usize = 20_000;
    let script = |item: &str, link: &str, comment: &str| {
        format!("[{}1]{}\n{}1\n", item.repeat(MANY), link.repeat(MANY), comment.repeat(MANY))
    };
    assert!(format(&script("1,", "\n.k", " # c\n")) == script("1, ", "\n  .k", "# c\n"));
}

#[test]
fn an_ampersand_touches_its_parameter_or_argument() {
    assert_eq!(check("fn f(& a,&b){g( & a,a&b,to:& b.k)}"), "fn f(&a, &b) { g(&a, a & b, to: &b.k) }\n");
    assert_eq!(check("let f=(& a)=>a"), "let f = (&a) => a\n");
}

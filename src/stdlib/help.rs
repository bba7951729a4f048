//! The manual of the built-ins, made from their declarations.

use gardner_base::Code;

use super::{LIBRARY, TOPICS};
use crate::eval::{Arg, Builtin, Context, signature};
use crate::source::{Diagnostic, Result, nearest};
use crate::syntax::habits;
use crate::value::{Target, Value};

const WIDTH: usize = 80;

const SYNTAX: &str = include_str!("keywords.md");

const INTRODUCTION: &str = "\
gardner is a small language for sliding puzzles, time-travel paradoxes and Conway's Life. Try:

  solve(board { 4 1 3 / 7 2 6 / _ 5 8 })
  explain(timeline { 100 T-50 10 A 20 T-10 })
  pattern(\"gosper gun\").evolve(100)
";

builtins!(
    /// Describes a function, a keyword or an operator: `help(solve)`, `help("for")`, `help("<<")`.
    ///
    /// Given a topic such as `"life"`, it lists that topic's functions. With no argument, it lists every function.
    #[example("help(abs)", "abs(x)\n\nThe absolute value of a number.\n\n  abs(-3)\n  # 3")]
    fn help(cx: &mut Context, topic: Option<Arg<&Value>>) -> Result<()> {
        let page = match &topic {
            None => overview(),
            Some(topic) => match topic.value {
                Value::Text(name) => page(name).map_err(|error| error.label(topic.place(), "unknown"))?,
                Value::Function(function) => match function.target {
                    Target::Builtin(index) => entry(LIBRARY.builtins[index as usize]),
                    Target::Bytecode(_) | Target::Host => cx.signature_of(function),
                },
                other => format!("This is {}; `help()` lists the functions.", other.described()),
            },
        };
        cx.print_line(page)
    }
);

pub(crate) fn topics() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static Builtin>)> {
    TOPICS.iter().map(|(topic, tables)| (*topic, tables.iter().copied().flatten()))
}

/// Every built-in's name, by topic.
pub(crate) fn overview() -> String {
    let mut page = format!("{INTRODUCTION}\n");
    for (topic, builtins) in topics() {
        let names: Vec<&str> = builtins.map(|builtin| builtin.name).collect();
        page += &format!("{topic}\n{}\n", wrapped(&names.join(" "), "  "));
    }
    page + "\n`help(solve)` describes a function, `help(\"life\")` a topic, and `help(\"for\")`\na keyword or an operator."
}

/// The help for a built-in, a keyword, an operator or a topic.
pub(crate) fn page(name: &str) -> Result<String> {
    if let Some(index) = LIBRARY.find(name) {
        return Ok(entry(LIBRARY.builtins[index as usize]));
    }
    if let Some(section) = keyword(name) {
        let block = |block: &str| match block.strip_prefix("```gardner\n") {
            Some(example) => indented(example.trim_end_matches(['`', '\n'])),
            None => wrapped(block, ""),
        };
        return Ok(section.split("\n\n").map(block).collect::<Vec<_>>().join("\n\n"));
    }
    let line =
        |builtin: &Builtin| format!("{}\n{}", usage(builtin), wrapped(&paragraphs(builtin)[0], "    "));
    match topics()
        .find(|(topic, _)| !name.is_empty() && topic.to_lowercase().starts_with(&name.to_lowercase()))
    {
        Some((_, builtins)) => Ok(builtins.map(line).collect::<Vec<_>>().join("\n")),
        None if let Some(advice) = habits::for_name(name) => {
            Ok(format!("There is no `{name}` in gardner: {advice}."))
        }
        None => Err(Diagnostic::new(Code::UnknownName, format!("there is no help on `{name}`"))
            .help("`help` alone lists every function")
            .suggest(nearest(name, LIBRARY.builtins.iter().map(|builtin| builtin.name)))),
    }
}

fn entry(builtin: &Builtin) -> String {
    format!("{}\n\n{}", usage(builtin), description(builtin, ""))
}

/// A built-in's prose and then, after a lead-in, its example.
pub(crate) fn description(builtin: &Builtin, lead_in: &str) -> String {
    let prose: Vec<String> = paragraphs(builtin).iter().map(|paragraph| wrapped(paragraph, "")).collect();
    format!("{}\n\n{lead_in}{}", prose.join("\n\n"), indented(&example(builtin)))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// The description and example of a keyword or an operator, as Markdown.
pub(crate) fn keyword(word: &str) -> Option<&'static str> {
    let mut sections = SYNTAX.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.find(|(heading, _)| heading.split(' ').any(|named| named == word)).map(|(_, text)| text.trim())
}

/// A built-in's description and example, as Markdown.
pub(crate) fn markdown(builtin: &Builtin) -> String {
    format!("{}\n\n```gardner\n{}\n```\n", paragraphs(builtin).join("\n\n"), example(builtin))
}

pub(crate) fn usage(builtin: &Builtin) -> String {
    match LIBRARY.constant(builtin.name) {
        Some(_) => builtin.name.to_owned(),
        None => signature(builtin.name, builtin.parameters),
    }
}

pub(crate) fn paragraphs(builtin: &Builtin) -> Vec<String> {
    builtin.doc.split("\n\n").map(|lines| lines.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The example, followed by its output as comments.
fn example(builtin: &Builtin) -> String {
    let (script, output) = builtin.example;
    output.lines().fold(script.to_owned(), |text, line| format!("{text}\n{}", format!("# {line}").trim_end()))
}

fn wrapped(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= WIDTH => {
                line.extend([" ", word])
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Session;
    use crate::syntax::habits::Habit;
    use crate::syntax::{KEYWORDS, Token, tokens};

    #[test]
    fn every_keyword_and_operator_has_help() {
        let operators = "+ - * / // % ^ & | ~ << >> == != < <= > >= .. ..= = += //= <<= => . [] # test fails";
        let missing: Vec<&str> =
            operators.split(' ').chain(KEYWORDS).filter(|word| keyword(word).is_none()).collect();
        assert_eq!(missing, [""; 0]);
    }

    #[test]
    fn advice_calls_only_functions_that_exist_and_hides_none() {
        let habits = [Habit::Name, Habit::Module, Habit::Keyword, Habit::Symbol, Habit::Idiom, Habit::Call];
        let code = habits
            .into_iter()
            .flat_map(Habit::rows)
            .flat_map(|(_, advice)| advice.split('`').skip(1).step_by(2));
        let called = code.flat_map(|code| {
            let functions = tokens(code).into_iter().filter(|(token, _)| *token == Token::Function);
            functions.map(|(_, span)| &code[span.range()])
        });
        let misused =
            Habit::Call.rows().flat_map(|(calls, _)| calls).filter_map(|call| call.split('(').next());
        let is_missing = |name: &&str| LIBRARY.find(name).is_none() && !["f", "area"].contains(name);
        assert_eq!(called.chain(misused).filter(is_missing).collect::<Vec<_>>(), [""; 0]);

        let foreign = Habit::Name.rows().flat_map(|(names, _)| names);
        assert_eq!(foreign.filter(|name| LIBRARY.find(name).is_some()).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn the_examples_of_keywords_print_what_they_say() {
        for example in SYNTAX.split("```").filter_map(|block| block.strip_prefix("gardner\n")) {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("shapes.gdn"), "fn area(side) { side^2 }").unwrap();
            let said: Vec<&str> = example.lines().filter_map(|line| line.strip_prefix("# ")).collect();
            let mut session = Session::new().in_folder(folder.path());
            session.run("example.gdn", example).unwrap();
            assert_eq!(session.take_output().lines().collect::<Vec<_>>(), said, "{example}");
        }
    }
}

//! The REPL's own commands, such as `:load`.

use std::ops::ControlFlow;
use std::time::Instant;

use gardner_base::Code;
use gardner_base::limits::Limit;

use super::record::Record;
use super::{LAST, Repl, external, fresh, terminal_error};
use crate::prompt;
use crate::source::{Diagnostic, Result, Source, counted, nearest, printable};
use crate::stdlib::{files, help};
use crate::value::Value;

/// Each command, what follows it, and what it does.
pub(super) const COMMANDS: [(&str, &str, &str); 11] = [
    (":edit", "[NAME]", "change the last entry, or a function, in $EDITOR and run it"),
    (":load", "FILE", "run a script, or load a board, timeline or pattern"),
    (":save", "FILE", "write the entries that succeeded, as a script"),
    (":vars", "", "list the variables"),
    (":time", "EXPR", "run an entry and say how long it took"),
    (":profile", "EXPR", "run an entry and list the lines that took the most time"),
    (":reset", "", "forget every variable"),
    (":vi", "", "edit with vi's keys"),
    (":emacs", "", "edit with Emacs's keys, as at the start"),
    (":help", "", "show this"),
    (":quit", "", "leave, as `quit` and Ctrl-D do"),
];

impl Repl<'_> {
    pub(super) fn respond(&mut self, entry: &str) -> Result<ControlFlow<()>> {
        let (word, rest) = entry.trim().split_once(char::is_whitespace).unwrap_or((entry.trim(), ""));
        let rest = rest.trim();
        if word == ":edit" {
            return self.edit(rest).map(ControlFlow::Continue);
        }
        // Restarting the budget clears whatever stopped the last entry.
        let _watch = self.interpreter.world.budget.watch();
        match (word, rest) {
            ("", _) => {}
            _ if prompt::command(entry, &self.interpreter).is_none() => self.evaluate(entry)?,
            ("quit" | "quit()" | "exit" | ":quit" | ":q", "") => return Ok(ControlFlow::Break(())),
            ("help" | ":help" | "?", "") => {
                self.say(&format!("{}\n\n{}", help::overview(), list_commands()))?
            }
            ("help" | ":help", topic) if let Some(page) = prompt::help(topic, &self.interpreter) => {
                self.say(&page?)?
            }
            (":load" | ":save" | ":time" | ":profile", "") => {
                return Err(misuse(entry, word, "something must follow this"));
            }
            (":load", path) => self.load(unquoted(path))?,
            (":save", path) => self.save(unquoted(path))?,
            (":time", code) => self.time(code)?,
            (":profile", code) => self.profile(code)?,
            (":vars", "") => self.list_variables()?,
            (":reset", "") => {
                (self.interpreter, self.record) = (fresh(self.app), Record::default());
                self.last_saved.clear();
            }
            (":vi" | ":emacs", "") => self.editor.use_vi_keys(word == ":vi"),
            _ if word.starts_with(':') => return Err(misuse(entry, word, "not understood")),
            _ => self.evaluate(entry)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn say(&self, text: &str) -> Result<()> {
        self.app.console.say(text)
    }

    fn edit(&mut self, name: &str) -> Result<()> {
        let text = if name.is_empty() { self.last_entry.clone() } else { self.definition(name)? };
        let edited = external::edit(&text)?;
        if edited.is_empty() {
            return Ok(());
        }
        self.say(&edited.lines().map(printable).collect::<Vec<_>>().join("\n"))?;
        self.editor.remember(&edited).map_err(terminal_error)?;
        // The time in the editor does not count.
        let _watch = self.interpreter.world.budget.watch();
        self.evaluate(&edited)
    }

    fn definition(&self, name: &str) -> Result<String> {
        if let Some(definition) = self.interpreter.definition(name) {
            return Ok(definition.statement.text().to_owned());
        }
        let names = self.interpreter.variables().map(|(name, _)| name);
        let functions = names.filter(|name| self.interpreter.definition(name).is_some());
        Err(Diagnostic::new(Code::UnknownName, format!("you have not defined a function `{name}`"))
            .help("`:edit` alone opens the last entry")
            .suggest(nearest(name, functions)))
    }

    fn load(&mut self, path: &str) -> Result<()> {
        let world = &self.interpreter.world;
        let quoted = Value::from(path).repr(&world.budget)?;
        if !path.to_lowercase().ends_with(".gdn") && path.contains('.') {
            return self.evaluate(&format!("load({quoted})"));
        }
        let source = world.disk()?.source(path, Limit::Text, &world.budget)?;
        self.execute(&source, source.text().trim_end().to_owned())
    }

    fn save(&mut self, path: &str) -> Result<()> {
        let script = self.record.script();
        if files::is_data(path) {
            return Err(Diagnostic::new(Code::FileFormat, "`:save` writes the entries so far, as a script")
                .help(format!("to save the last value, write `save(_, {})`", Value::from(path).quoted())));
        }
        if script.is_empty() {
            return self.say("There is nothing to save yet.");
        }
        let (disk, budget) = (self.interpreter.world.disk()?, &self.interpreter.world.budget);
        let is_ours =
            || disk.read(path, Limit::Text, budget).is_ok_and(|old| old == self.last_saved.as_bytes());
        if disk.is_file(path) && !is_ours() && !self.editor.confirm(&format!("Replace {}?", printable(path)))
        {
            return self.say("Nothing was saved.");
        }
        disk.write(path, script.as_bytes())?;
        self.last_saved.clone_from(&script);
        self.say(&format!("Saved {} to {}.", counted(script.lines().count(), "line"), printable(path)))
    }

    fn time(&mut self, code: &str) -> Result<()> {
        let start = Instant::now();
        self.evaluate(code)?;
        self.say(&format!("took {:.3?}", start.elapsed()))
    }

    fn profile(&mut self, code: &str) -> Result<()> {
        let sampler = self.interpreter.start_profile();
        let ended = self.evaluate(code);
        self.app.console.complain(&self.interpreter.finish_profile(sampler).to_string());
        ended
    }

    fn list_variables(&self) -> Result<()> {
        let variables = self.interpreter.variables().filter(|(name, _)| *name != LAST);
        let lines: Vec<String> =
            variables.map(|(name, value)| format!("{name} = {}", value.brief())).collect();
        self.say(&if lines.is_empty() { "No variables yet.".to_owned() } else { lines.join("\n") })
    }
}

fn list_commands() -> String {
    let lines =
        COMMANDS.map(|(command, argument, job)| format!("  {:15}{job}", format!("{command} {argument}")));
    format!(
        "At this prompt, `_` is the last value, Tab completes, and Ctrl-C stops a computation.\n{}",
        lines.join("\n")
    )
}

fn misuse(entry: &str, word: &str, label: &str) -> Diagnostic {
    let near = nearest(word, COMMANDS.map(|(command, ..)| command));
    let error = Diagnostic::new(Code::UnexpectedSyntax, "this is not a whole command")
        .label(Source::new("<entry>", entry.trim()).at(0..word.len()), label);
    match COMMANDS.iter().find(|(command, ..)| Some(*command) == near) {
        Some((command, argument, job)) => {
            error.help(format!("write `{}` to {job}", [*command, argument].join(" ").trim()))
        }
        None => error.help("`help` lists the commands"),
    }
}

fn unquoted(path: &str) -> &str {
    path.trim_matches(['"', '\''])
}

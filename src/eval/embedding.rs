//! Calls from a program that embeds the interpreter, and scripts that are compiled as functions for it.

use std::mem;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;
use gardner_base::Code;

use super::compile::GlobalsAtExit;
use super::resolve::{self, Purpose};
use super::{Analysis, Interpreter, machine, site, with_stack};
use crate::source::{Diagnostic, Result, Source, Span};
use crate::syntax::{self, ast};
use crate::value::{Target, Value};

/// The name of a trampoline's source.
const CALL: &str = "<call>";

/// By the name of the callee.
pub(super) type Trampolines = HashMap<CompactString, Vec<Trampoline>>;

/// A function that makes one written call, such as `evolve(p, n)`. The machine checks the arguments of a written
/// call, and its errors point into one.
pub(super) struct Trampoline {
    positional: usize,
    named: Vec<CompactString>,
    /// It takes the callee, and then the arguments.
    function: Value,
}

impl Interpreter {
    /// Makes a function whose body is a script. The script's imports run now.
    pub fn compile(&mut self, source: &Arc<Source>, parameters: &[&str]) -> Result<Value> {
        if let Some(name) = parameters.iter().find(|name| !syntax::is_name(name)) {
            return Err(Diagnostic::new(Code::Arguments, format!("a parameter cannot be called `{name}`")));
        }
        let _watch = self.world.budget.watch();
        with_stack(|| {
            let script = syntax::parse_within(source, &self.world.budget)?;
            let (source, script) = as_function(source, script, parameters);
            let mut globals = self.globals.clone();
            globals.purpose = Purpose::Run;
            let (module, diagnostics) =
                resolve::resolve_parsed(&source, script, self.library, &mut self.world, &mut globals);
            let echoes = mem::replace(&mut self.world.echoes, false);
            let ended =
                self.run_resolved(Analysis { module, globals, diagnostics }, GlobalsAtExit::Kept, None);
            self.world.echoes = echoes;
            ended
        })
    }

    /// Calls a function. The last arguments go by these names.
    pub fn call(
        &mut self,
        callee: &Value,
        arguments: impl Iterator<Item = Value>,
        positional: usize,
        named: &[&str],
    ) -> Result<Value> {
        let Value::Function(function) = callee else { return Err(callee.mismatch("a call", "a function")) };
        let name = function.name.as_deref().filter(|name| syntax::is_name(name)).unwrap_or("f");
        let fits = |it: &&Trampoline| it.positional == positional && it.named == named;
        let trampoline = match self.trampolines.get(name).and_then(|known| known.iter().find(fits)) {
            Some(known) => known.function.clone(),
            None => self.add_trampoline(name, function.target, positional, named)?,
        };
        let arguments = [callee.clone()].into_iter().chain(arguments);
        let _watch = self.world.budget.watch();
        let Interpreter { program, library, world, memory, .. } = self;
        let ended = with_stack(|| machine::call(program, &trampoline, arguments, library, world, memory));
        // Beside a script's own source, the made-up call says nothing.
        let is_script = matches!(function.target, Target::Bytecode(_));
        ended.map_err(|error| if is_script { error.without_last_label_in(CALL) } else { error })
    }

    fn add_trampoline(
        &mut self,
        name: &str,
        target: Target,
        positional: usize,
        named: &[&str],
    ) -> Result<Value> {
        let declared = match target {
            Target::Builtin(index) => self.library.builtins[index as usize].parameters,
            _ => &[],
        };
        let declared = &declared[..site::positional(declared)];
        let unnamed = (0..positional).map(|at| {
            declared.get(at).map_or_else(|| format_compact!("x{}", at + 1), |it| (*it.name).into())
        });
        let mut variables = indexmap::IndexSet::<CompactString>::new();
        for mut variable in [name.into()].into_iter().chain(unnamed).chain(named.iter().map(|&it| it.into()))
        {
            while !variables.insert(variable.clone()) {
                variable.push('_');
            }
        }
        let variables: Vec<&str> = variables.iter().map(CompactString::as_str).collect();
        let (unnamed, others) = variables[1..].split_at(positional);
        let others = named.iter().zip(others).map(|(name, variable)| format!("{name}: {variable}"));
        let arguments: Vec<String> = unnamed.iter().map(ToString::to_string).chain(others).collect();
        let source = Source::new(CALL, format!("{name}({})", arguments.join(", ")));
        let function = self.compile(&source, &variables)?;
        let named = named.iter().map(|&name| name.into()).collect();
        let trampoline = Trampoline { positional, named, function: function.clone() };
        self.trampolines.entry(name.into()).or_default().push(trampoline);
        Ok(function)
    }
}

/// A script whose value is a function with this body.
///
/// A parameter must be written somewhere. A comment below the script leaves its lines and columns as they were.
fn as_function(source: &Source, mut body: ast::Block, names: &[&str]) -> (Arc<Source>, ast::Block) {
    let mut text = format!("{}\n\n\n# parameters:", source.text());
    let start = text.len();
    let mut parameter = |name: &&str| {
        text.extend([" ", name]);
        let span = Span::from(text.len() - name.len()..text.len());
        ast::Parameter {
            binding: ast::Binding::Name(ast::Name { text: (*name).into(), span }),
            default: None,
            is_in_out: false,
        }
    };
    let parameters = names.iter().map(&mut parameter).collect();
    let span = Span::from(start..text.len());

    body.remove_tests();
    let is_import = |it: &mut ast::Statement| matches!(it.kind, ast::StatementKind::Import { .. });
    let mut statements: Vec<_> = body.statements.extract_if(.., is_import).collect();
    let body = ast::Expr { span: body.span, kind: ast::ExprKind::Block(body) };
    let kind = ast::ExprKind::Function(Box::new(ast::Function { parameters, body, span }));
    statements.push(ast::Statement { kind: ast::StatementKind::Expr(ast::Expr { kind, span }), span });
    (Source::new(source.name(), text), ast::Block { statements, span })
}

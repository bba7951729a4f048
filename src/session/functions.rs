//! Functions as a Rust program makes and calls them.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Session, Value, script};
use crate::source::Diagnostic;
use crate::stdlib::LIBRARY;
use crate::value::{self, Function};

impl Session {
    /// Calls a function with some arguments by position, and some by name. It has the limits of a run.
    ///
    /// The function is a [built-in](Value::builtin), a [Rust function](Value::function) or one from this session.
    ///
    /// ```
    /// use gardner::{Session, Value};
    ///
    /// let round = Value::builtin("round").unwrap();
    /// let rounded = Session::new().call(&round, &[1.256.into()], &[("digits", 1.into())])?;
    /// assert_eq!(rounded.as_f64(), Some(1.3));
    /// # Ok::<(), gardner::Diagnostic>(())
    /// ```
    pub fn call(
        &mut self,
        function: &Value,
        arguments: &[Value],
        named: &[(&str, Value)],
    ) -> Result<Value, Diagnostic> {
        let names: Vec<&str> = named.iter().map(|&(name, _)| name).collect();
        let values =
            arguments.iter().chain(named.iter().map(|(_, value)| value)).map(|value| value.0.clone());
        let ended = self.interpreter.call(&function.0, values, arguments.len(), &names);
        self.conclude(ended)
    }

    /// Compiles a script as a function with these parameters, to [call](Session::call) with no more parsing.
    ///
    /// It sees the session's variables. Its own are local, and its result is the value of its last statement.
    ///
    /// ```
    /// let mut session = gardner::Session::new();
    /// let area = session.compile("area.gdn", &["side"], "side * side")?;
    /// assert_eq!(session.call(&area, &[3.into()], &[])?.as_i64(), Some(9));
    /// # Ok::<(), gardner::Diagnostic>(())
    /// ```
    pub fn compile(&mut self, name: &str, parameters: &[&str], source: &str) -> Result<Value, Diagnostic> {
        self.interpreter.compile(&script(name, source), parameters).map(Value)
    }
}

impl Value {
    /// The built-in function of this name. One that changes a variable, such as `push`, is not a value.
    pub fn builtin(name: &str) -> Option<Value> {
        let index = LIBRARY.find(name).filter(|&index| !LIBRARY.builtins[index as usize].changes_place())?;
        Some(Value(Function::builtin(name, index).into()))
    }

    /// A Rust function as a value, for an argument or a result. See [`Session::register`].
    pub fn function(name: &str, function: impl FnMut(&[Value]) -> Result<Value, String> + 'static) -> Value {
        let function = RefCell::new(function);
        let call = move |arguments: &[value::Value]| {
            let arguments: Vec<Value> = arguments.iter().cloned().map(Value).collect();
            // It can reach itself only by running another session that has been given it.
            let mut function = function.try_borrow_mut().map_err(|_| "this function is already running")?;
            function(&arguments).map(|result| result.0)
        };
        Value(Function::host(name, Rc::new(call)).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compiled_code_outlives_changes_to_the_session() {
        let mut session = Session::new();
        session.run("", "let total = 0").unwrap();
        let add = session.compile("add.gdn", &["n"], "let twice = 2 * n\ntotal += twice\ntotal").unwrap();
        for (n, total) in [(1, 2), (2, 6), (3, 12)] {
            assert_eq!(session.call(&add, &[], &[("n", n.into())]).unwrap().as_i64(), Some(total));
            session.run("", &format!("let other{n} = [{n}]; fn f{n}() {{ 0 }}")).unwrap();
        }
        assert_eq!(session.run("", "[total, other1]").unwrap().to_string(), "[12, [1]]");
        assert!(session.get("twice").is_none());
        assert_eq!(session.take_output(), "[12, [1]]\n");

        let error = session.call(&add, &["x".into()], &[]).unwrap_err();
        let label = &error.labels()[0];
        assert_eq!((label.file(), label.line(), label.column()), ("add.gdn", 1, 13));
        assert!(Session::new().call(&add, &[1.into()], &[]).is_err());
    }

    #[test]
    fn a_call_is_checked_like_a_written_one() {
        let (mut session, repeat) = (Session::new(), Value::builtin("repeat").unwrap());
        let mut refusal = |function: &Value, arguments: &[Value], named: &[(&str, Value)]| {
            let error = session.call(function, arguments, named).unwrap_err();
            (error.code(), error.labels().first().map(|label| label.text().to_owned()).unwrap_or_default())
        };
        let (text, arguments) = (Value::from("a"), "gardner::type::arguments");
        assert_eq!(
            refusal(&repeat, &[text.clone(), text.clone()], &[]),
            ("gardner::type::mismatch", "n".into())
        );
        assert_eq!(refusal(&repeat, &[], &[("times", 1.into())]), (arguments, "times".into()));
        assert_eq!(refusal(&repeat, &[], &[("n: exit(), m", 1.into())]).0, arguments);
        assert_eq!(refusal(&text, &[], &[]).0, "gardner::type::mismatch");
        assert!(Value::builtin("push").is_none());
    }

    #[test]
    fn a_builtin_calls_a_rust_function() {
        let name = Value::function("name", |arguments| Ok(arguments[0].type_name().into()));
        let arguments = [vec![Value::from(1), "a".into()].into(), name];
        let names = Session::new().call(&Value::builtin("map").unwrap(), &arguments, &[]).unwrap();
        assert_eq!(names.to_string(), r#"["int", "string"]"#);
    }
}

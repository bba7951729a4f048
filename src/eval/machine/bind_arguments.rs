//! Matches a call's arguments to a function's parameters.

use super::{Call, Context};
use crate::code::Code;
use crate::eval::{Parameter, Passing, signature};
use crate::source::{Diagnostic, Location, Result, counted, nearest};
use crate::value::{List, Value};

impl Context<'_> {
    /// Leaves one value on the stack for each parameter, in their order: `Unset` for one that was not given.
    #[inline]
    pub(super) fn arrange(
        &mut self,
        call: &Call<'_>,
        name: Option<&str>,
        parameters: &[Parameter],
    ) -> Result<()> {
        let has_names = call.through.is_none() && !call.site.names.is_empty();
        if !has_names && let Some((given, left_out)) = parameters.split_at_checked(call.count) {
            let by_position =
                |parameter: &Parameter| !matches!(parameter.passing, Passing::Named | Passing::Rest);
            if given.iter().all(by_position) && !left_out.iter().any(is_required) {
                let registers = &mut self.stack[call.base + call.count..call.base + parameters.len()];
                registers.iter_mut().for_each(|register| register.set(Value::Unset));
                return Ok(());
            }
        }
        self.rearrange(call, &Callee { name, parameters })
    }

    fn rearrange(&mut self, call: &Call<'_>, callee: &Callee<'_>) -> Result<()> {
        let parameters = callee.parameters;
        let names = if call.through.is_none() { &call.site.names[..] } else { &[] };
        let positional = call.count - names.len();
        let fixed =
            parameters.iter().take_while(|p| !matches!(p.passing, Passing::Named | Passing::Rest)).count();
        let has_rest = parameters.get(fixed).is_some_and(|parameter| parameter.passing == Passing::Rest);
        if positional > fixed && !has_rest {
            return Err(callee.too_many(call, fixed));
        }

        let registers = &mut self.stack[call.base..];
        let named: Vec<Value> = registers[positional..call.count].iter_mut().map(std::mem::take).collect();
        let given = positional.min(fixed);
        let rest =
            has_rest.then(|| List::from_iter(registers[given..positional].iter_mut().map(std::mem::take)));
        registers[given..parameters.len()].fill(Value::Unset);
        if let Some(rest) = rest {
            registers[fixed] = rest.into();
        }
        for ((name, span), value) in names.iter().zip(named) {
            let place = || call.site.place.source.at(*span);
            match parameters.iter().position(|p| p.name == name.as_str() && p.passing != Passing::Rest) {
                Some(index) if index >= given => registers[index] = value,
                Some(_) => {
                    return Err(callee.refusal(format!("is given `{name}` twice"), place(), "again here"));
                }
                None => return Err(callee.unknown(name, place())),
            }
        }
        match parameters
            .iter()
            .zip(registers)
            .find(|(p, value)| is_required(p) && matches!(value, Value::Unset))
        {
            Some((missing, _)) => {
                let label = format!("given {}", counted(call.count, "argument"));
                let error = callee.refusal(
                    format!("needs a value for `{}`", missing.name),
                    call.place().clone(),
                    &label,
                );
                let is_given_an_item = call.through.is_some() && call.count == 1 && callee.name.is_none();
                Err(if is_given_an_item {
                    error.help("to unpack an item, write `([a, b]) => …`")
                } else {
                    error
                })
            }
            None => Ok(()),
        }
    }
}

fn is_required(parameter: &Parameter) -> bool {
    matches!(parameter.passing, Passing::Required | Passing::Place)
}

struct Callee<'a> {
    name: Option<&'a str>,
    parameters: &'a [Parameter],
}

impl Callee<'_> {
    #[cold]
    fn refusal(&self, complaint: String, place: Location, label: &str) -> Diagnostic {
        let subject = self.name.map_or_else(|| "this function".to_owned(), |name| format!("`{name}`"));
        Diagnostic::new(Code::Arguments, format!("{subject} {complaint}"))
            .label(place, label)
            .help(format!("it is called as `{}`", signature(self.name.unwrap_or("f"), self.parameters)))
    }

    #[cold]
    fn too_many(&self, call: &Call<'_>, most: usize) -> Diagnostic {
        let place = call.place_of(call.argument_for(most, "")).clone();
        match self.parameters.get(most) {
            Some(named) => {
                let complaint = format!("takes only {} without a name", counted(most, "argument"));
                self.refusal(complaint, place, &format!("perhaps `{}: …`", named.name))
            }
            None => {
                let complaint = format!("takes {}, and is given {}", counted(most, "argument"), call.count);
                self.refusal(complaint, place, "one too many")
            }
        }
    }

    #[cold]
    fn unknown(&self, name: &str, place: Location) -> Diagnostic {
        self.refusal(format!("has no parameter `{name}`"), place, "unknown")
            .suggest(nearest(name, self.parameters.iter().map(|parameter| &*parameter.name)))
    }
}

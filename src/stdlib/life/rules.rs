//! Making rules, and asking about them.

use gardner_base::{Budget, Code};
use gardner_life::rule::Transitions;
use gardner_life::{Counts, Pattern, Rule};

use super::reading::rule_of;
use crate::eval::{Arg, Argument, Context, FromArgument, World};
use crate::source::{Diagnostic, Result};
use crate::value::{Sequence, Text, Value};

/// A parameter that takes a rule, or its notation or name as a string.
pub(in crate::stdlib) enum RuleArgument {
    Rule(Rule),
    Written(Text),
}

impl FromArgument<'_> for RuleArgument {
    const TYPES: &'static [&'static str] = &["rule"];

    fn from_argument(argument: Argument<'_>) -> Result<Self> {
        match &*argument.value {
            Value::Rule(rule) => Ok(RuleArgument::Rule(rule.clone())),
            Value::Text(text) => Ok(RuleArgument::Written(text.clone())),
            _ => Err(argument.mismatch("a rule")),
        }
    }
}

impl RuleArgument {
    pub fn read(&self, world: &mut World) -> Result<Rule> {
        match self {
            RuleArgument::Rule(rule) => Ok(rule.clone()),
            RuleArgument::Written(text) => rule_of(text, world),
        }
    }

    /// The rule that was given, or else Conway's.
    pub fn or_life(rule: Option<RuleArgument>, world: &mut World) -> Result<Rule> {
        rule.map_or_else(|| Ok(Rule::life()), |rule| rule.read(world))
    }
}

builtins!(
    /// Makes a rule from its notation or name, from neighbour counts, or from transitions. Also gets a pattern's rule.
    ///
    /// `birth` and `survival` are counts of live neighbours. `transitions` is a list such as `["B3a", "S2e"]`.
    /// More than two `states` make a Generations rule.
    #[example(r#"print(rule("23/36"), rule(birth: [2], states: 3))"#, "B36/S23 /2/3")]
    fn rule(
        cx: &mut Context,
        x: Option<Arg<&Value>>,
        #[named] birth: Option<Arg<Value>>,
        #[named] survival: Option<Arg<Value>>,
        #[named] states: Option<Arg<u64>>,
        #[named] transitions: Option<Arg<Value>>,
    ) -> Result<Rule> {
        let by_counts = birth.is_some() || survival.is_some();
        let has_states = states.is_some();
        let states = || match states {
            Some(states) => {
                states.require((2..=256).contains(&*states), "a number from 2 to 256").map(|n| n as u32)
            }
            None => Ok(2),
        };
        match (x, transitions) {
            (Some(x), None) if !by_counts && !has_states => match x.value {
                Value::Rule(rule) => Ok(rule.clone()),
                Value::Pattern(pattern) => Ok(pattern.rule().clone()),
                Value::Text(text) => rule_of(text, cx),
                other => Err(x.blame.mismatch(other, "a string, a rule or a pattern")),
            },
            (None, Some(names)) if !by_counts => Ok(named_transitions(names)?.rule(states()?)?),
            (None, None) if by_counts || has_states => {
                let counts = Counts { birth: neighbours(birth)?, survival: neighbours(survival)? };
                Ok(Rule::totalistic(&counts, states()?)?)
            }
            _ => Err(Diagnostic::new(
                Code::Arguments,
                "`rule` needs either one argument, or counts, or `transitions`",
            )
            .help(r#"write `rule("B3/S23")` or `rule(birth: [3], survival: [2, 3])`"#)),
        }
    }

    /// The numbers of live neighbours at which a cell is born, for a totalistic rule.
    #[example(r#"birth("HighLife")"#, "[3, 6]")]
    fn birth(cx: &mut Context, r: Arg<RuleArgument>) -> Result<Vec<u32>> {
        Ok(counts(&r, cx)?.birth)
    }

    /// The numbers of live neighbours at which a cell survives, for a totalistic rule.
    #[example(r#"survival("HighLife")"#, "[2, 3]")]
    fn survival(cx: &mut Context, r: Arg<RuleArgument>) -> Result<Vec<u32>> {
        Ok(counts(&r, cx)?.survival)
    }

    /// The transitions of an isotropic rule: `B` or `S`, a neighbour count and a Hensel letter.
    ///
    /// The counts 0 and 8 have no letter. `rule(transitions:)` makes a rule from such a list.
    #[example(r#"transitions("B2ak/S01")"#, r#"["B2a", "B2k", "S0", "S1c", "S1e"]"#)]
    fn transitions(cx: &mut Context, r: Arg<RuleArgument>) -> Result<Vec<String>> {
        let rule = r.read(cx)?;
        let not_isotropic =
            || r.blame.invalid(rule.clone(), "an isotropic rule of range 1, such as `B3/S2-i34q`");
        Ok(rule.transitions().ok_or_else(not_isotropic)?.names().collect())
    }

    /// The same cells under another rule or on another grid.
    ///
    /// From a History or Super rule to a two-state rule, the odd states stay alive. Otherwise, a state that the
    /// new rule lacks is an error.
    #[example(r#"pattern("glider").under("B36/S23:T8,8").rule()"#, "B36/S23:T8,8")]
    fn under(cx: &mut Context, p: &Pattern, r: RuleArgument) -> Result<Pattern> {
        put_under(p, r.read(cx)?, &cx.budget)
    }
);

/// The same cells under a rule, with advice if they are off its grid.
pub(super) fn put_under(pattern: &Pattern, rule: Rule, budget: &Budget) -> Result<Pattern> {
    pattern.under(rule, budget).map_err(|mut fault| {
        if let (Code::OffGrid, Some(help)) = (fault.kind(), &mut fault.0.help) {
            *help += "\n`shift` the cells first, or read their text with `pattern(\"…\", rule:)`, which centres it";
        }
        fault.into()
    })
}

/// A sequence of names such as `"B3a"`.
fn named_transitions(Arg { value, blame }: Arg<Value>) -> Result<Transitions> {
    let mismatch = || blame.mismatch(&value, r#"a list of transitions such as `["B3a", "S2e"]`"#);
    let names = Sequence::new(value.clone()).ok().filter(|_| !matches!(value, Value::Text(_)));
    let mut all = Transitions::default();
    for name in names.ok_or_else(mismatch)? {
        let Value::Text(name) = name else { return Err(mismatch()) };
        all.0 |= Transitions::named(name.as_str())
            .map_err(|fault| Diagnostic::from_fault(fault, &name.place()))?
            .0;
    }
    Ok(all)
}

/// One count of neighbours, or a list or range of them.
fn neighbours(counts: Option<Arg<Value>>) -> Result<Vec<u32>> {
    let Some(Arg { value, blame }) = counts else { return Ok(Vec::new()) };
    let count = |count: Value| match count.to_i64() {
        Some(count @ 0..=8) => Ok(count as u32),
        _ if count.is_number() => Err(blame.invalid(value.clone(), "counts from 0 to 8")),
        _ => Err(blame.mismatch(&value, "a list or range of counts")),
    };
    match Sequence::new(value.clone()) {
        Ok(counts) => counts.map(count).collect(),
        Err(one) => Ok(vec![count(one)?]),
    }
}

fn counts(r: &Arg<RuleArgument>, world: &mut World) -> Result<Counts> {
    let rule = r.read(world)?;
    let not_totalistic = || r.blame.invalid(rule.clone(), "a totalistic rule, in which only counts matter");
    rule.counts().cloned().ok_or_else(not_totalistic)
}

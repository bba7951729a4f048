//! The parser that pest generates, and helpers for reading its pairs.

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/script.pest"]
pub(super) struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

pub(super) fn next<'a>(pairs: &mut impl Iterator<Item = Pair<'a>>) -> Pair<'a> {
    pairs.next().expect("the grammar requires this part")
}

/// The next pair, if it is of this rule.
pub(super) fn next_if<'a>(pairs: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    pairs.peek().filter(|pair| pair.as_rule() == rule).and_then(|_| pairs.next())
}

/// A pair's rule, with `block_or_map` replaced by the one that it turned out to be.
pub(super) fn rule_of(pair: &Pair<'_>) -> Rule {
    let has_value =
        || pair.clone().into_inner().nth(1).is_some_and(|second| second.as_rule() == Rule::first_value);
    match pair.as_rule() {
        Rule::block_or_map if has_value() => Rule::map,
        Rule::block_or_map => Rule::block,
        rule => rule,
    }
}

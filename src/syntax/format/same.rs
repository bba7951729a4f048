//! The formatter's safeguard: whether two texts are the same script, comments and all.

use std::sync::Arc;

use gardner_base::Budget;
use gardner_puzzle::notation;

use super::{is_space, words};
use crate::source::{Result, Source};
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::windows::Statements;

pub(super) fn script(old: &Arc<Source>, new: &Arc<Source>, budget: &Budget) -> Result<bool> {
    let is_visible = |c: &char| !is_space(*c);
    if !old.text().chars().filter(is_visible).eq(new.text().chars().filter(is_visible)) {
        return Ok(false);
    }
    let (mut old, mut new) = (Statements::new(old, budget), Statements::new(new, budget));
    loop {
        match (old.next().transpose()?, new.next().transpose()?) {
            (None, None) => return Ok(true),
            (Some((_, old)), Some((_, new))) if same(old.clone(), new.clone()) => {}
            _ => return Ok(false),
        }
    }
}

fn same(old: Pair<'_>, new: Pair<'_>) -> bool {
    let (rule, texts) = (old.as_rule(), [old.as_str(), new.as_str()]);
    if rule != new.as_rule() {
        return false;
    }
    let [old, new] = [old, new].map(|pair| pair.into_inner().filter(matters).collect::<Vec<_>>());
    let agree = |(old, new): (Pair<'_>, Pair<'_>)| match (rule, old.as_rule()) {
        (Rule::board_literal, Rule::plain_body) => same_board([old.as_str(), new.as_str()]),
        _ => same(old, new),
    };
    match rule {
        Rule::string | Rule::raw_string | Rule::pattern_body => texts[0] == texts[1],
        Rule::name | Rule::key | Rule::number | Rule::infix | Rule::plain_body | Rule::timeline_text => {
            by_line(texts[0]).eq(by_line(texts[1]))
        }
        _ => old.len() == new.len() && old.into_iter().zip(new).all(agree),
    }
}

/// The space around a timeline's splices comes and goes.
fn matters(pair: &Pair<'_>) -> bool {
    pair.as_rule() != Rule::timeline_text || words(pair.as_str()).next().is_some()
}

/// The words of each line that has any. A comment is separated from the word before it.
fn by_line(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = text.split('\n').map(|line| line.splitn(2, '#').flat_map(words).collect::<Vec<_>>());
    lines.filter(|line| !line.is_empty())
}

fn same_board(bodies: [&str; 2]) -> bool {
    let read = |body| notation::read_literal(body).ok().map(|(board, _)| board);
    bodies[0] == bodies[1] || read(bodies[0]).is_some_and(|board| read(bodies[1]) == Some(board))
}

//! The formatter's safeguard: whether two texts are the same script, comments and all.

use super::{is_space, words};
use crate::puzzle::notation;
use crate::syntax::{Pair, Rule};

pub(super) fn script(old: Pair<'_>, new: Pair<'_>) -> bool {
    let ink = |c: &char| !is_space(*c);
    old.as_str().chars().filter(ink).eq(new.as_str().chars().filter(ink)) && same(old, new)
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

/// The words of each line that has any. A comment is parted from the word before it.
fn by_line(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = text.split('\n').map(|line| line.splitn(2, '#').flat_map(words).collect::<Vec<_>>());
    lines.filter(|line| !line.is_empty())
}

fn same_board(bodies: [&str; 2]) -> bool {
    let read = |body| notation::read(body, Default::default()).ok().map(|(board, _)| board);
    bodies[0] == bodies[1] || read(bodies[0]).is_some_and(|board| read(bodies[1]) == Some(board))
}

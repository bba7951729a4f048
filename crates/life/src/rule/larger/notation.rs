//! Reads the four notations for rules of greater range: MCell's, Kellie Evans's, HROT and Catagolue's.

use std::ops::RangeInclusive;

use gardner_base::Fault;

use super::Larger;
use super::shape::Shape;
use crate::kernel::Intervals;
use crate::rule::syntax::{Blame, Node, Part, children, number};
use crate::rule::{bad_rule, state_count};

pub(in crate::rule) fn read(node: &Node<'_>) -> Result<Larger, Fault> {
    let first = |part| children(node, part).next();
    let states =
        first(Part::states).map_or(Ok(2), |it| state_count(number(&it).max(2)).blame(&it, "these states"))?;
    let written_shape = [Part::shape_letter, Part::custom, Part::weighted].into_iter().find_map(first);
    let shape = written_shape.as_ref().map_or(Ok(Shape::MOORE), shape)?;
    let written_range = first(Part::number).expect("every notation has a range");
    let (range, most) = (number(&written_range), shape.max_range());
    if !(1..=most).contains(&range) {
        return Err(bad_rule(format!("this rule's range must be from 1 to {most}")))
            .blame(&written_range, "this range");
    }
    shape.check_digits(range, states).blame(written_shape.as_ref().unwrap_or(node), "this neighbourhood")?;
    let middle = match first(Part::middle) {
        Some(middle) if number(&middle) > 1 => {
            let fault = bad_rule("`M1` counts the cell itself and `M0` does not; there is no other choice");
            return Err(fault).blame(&middle, "neither 0 nor 1");
        }
        Some(middle) => Some(number(&middle) == 1),
        None => first(Part::pair).or(first(Part::span)).map(|_| true),
    };

    let mut rule = Larger::new(range, states, middle, shape);
    let most = rule.greatest_count();
    let halves: Vec<Node<'_>> = [Part::intervals, Part::pair, Part::span, Part::hex]
        .into_iter()
        .flat_map(|part| children(node, part))
        .collect();
    let (one, other) = (counts(&halves[0], &rule, most)?, counts(&halves[1], &rule, most)?);
    (rule.birth, rule.survival) = if node.as_rule() == Part::larger { (other, one) } else { (one, other) };
    if first(Part::zero).is_some() {
        rule.survival = rule.survival.iter().chain([0..=0]).collect();
    }
    Ok(rule)
}

fn shape(node: &Node<'_>) -> Result<Shape, Fault> {
    if node.as_rule() == Part::shape_letter {
        return Shape::letter(node.as_str()).blame(node, "unknown");
    }
    let mut hex = children(node, Part::hex).map(|digits| digits.as_str().to_ascii_uppercase());
    let lattice =
        children(node, Part::lattice).find_map(|letter| letter.as_str().to_ascii_uppercase().parse().ok());
    let digits = hex.next().unwrap_or_default();
    Ok(match node.as_rule() {
        Part::custom => Shape::Custom { digits, lattice },
        _ => Shape::Weighted { digits, state_digits: hex.next(), lattice },
    })
}

/// The counts for birth or for survival.
fn counts(half: &Node<'_>, rule: &Larger, most: i64) -> Result<Intervals, Fault> {
    match half.as_rule() {
        Part::hex => bits(half, most),
        Part::intervals => {
            let counts: Intervals =
                children(half, Part::interval).map(|it| interval(&it, most)).collect::<Result<_, _>>()?;
            if rule.middle == Some(true) && counts.iter().count() != 1 {
                let fault =
                    bad_rule("a rule with `M1` has one range of counts for birth and one for survival")
                        .help("to list counts, leave out `M1`; the cell itself is then not counted");
                return Err(fault).blame(half, "not one range");
            }
            Ok(counts)
        }
        _ => Ok([interval(half, most)?].into_iter().collect()),
    }
}

/// One count, or a least and a greatest.
fn interval(node: &Node<'_>, most: i64) -> Result<RangeInclusive<i64>, Fault> {
    let limits: Vec<i64> = node.clone().into_inner().map(|limit| number(&limit).into()).collect();
    let (first, last) = (limits[0], limits[limits.len() - 1]);
    let message = if first > last {
        format!("the lower limit, {first}, is above the upper one, {last}")
    } else if last > most {
        format!("this neighbourhood counts at most {most}, never {last}")
    } else {
        return Ok(first..=last);
    };
    Err(bad_rule(message)).blame(node, "these limits")
}

/// A hexadecimal number with a bit for each count. The lowest bit is for the count 1.
fn bits(node: &Node<'_>, most: i64) -> Result<Intervals, Fault> {
    if node.as_str().len() as i64 != most / 4 {
        let fault =
            bad_rule(format!("at this range, birth and survival have {} hexadecimal digits each", most / 4));
        return Err(fault).blame(node, "not this many");
    }
    let digits = node.as_str().chars().rev().filter_map(|digit| digit.to_digit(16));
    let bits = digits.flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1 == 1));
    Ok((1..).zip(bits).filter(|&(_, is_set)| is_set).map(|(count, _)| count..=count).collect())
}

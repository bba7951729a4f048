//! Holds the pattern algebra, on tiles and on trees, to plain maps of cells.

use std::hash::BuildHasher;

use dashu_int::{IBig, UBig};
use foldhash::fast::FixedState;
use gardner_base::Budget;

use super::{Builder, Pattern, Storage};
use crate::flat::{Point, Rect};
use crate::step::model::{self, Cells, Dice};
use crate::{Bounds, Combine, Orientation, Rule};

fn budget() -> Budget {
    Budget::default()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn build(rule: &Rule, cells: &Cells) -> Result<Pattern, gardner_base::Fault> {
    let budget = budget();
    let mut builder = Builder::new(&budget);
    for (&(x, y), &state) in cells {
        builder.run(x, y, 1, state)?;
    }
    builder.finish(rule.clone(), Default::default())
}

/// The cells, as the runs give them.
fn listed(pattern: &Pattern) -> Cells {
    let small = |number: IBig| i64::try_from(number).unwrap();
    let runs: Vec<_> =
        pattern.runs().map(|run| (small(run.y), small(run.x), run.len as i64, run.state)).collect();
    assert!(runs.is_sorted_by(|a, b| (a.0, a.1 + a.2, a.3) != (b.0, b.1, b.3) && a < b));
    runs.into_iter().flat_map(|(y, x, len, state)| (x..x + len).map(move |x| ((x, y), state))).collect()
}

/// A pattern as it is, and as a tree.
fn forms(pattern: &Pattern) -> [Pattern; 2] {
    let tree = Storage::Tree(Box::new(pattern.to_tree(&budget()).unwrap()));
    [pattern.clone(), Pattern::new(pattern.rule().clone(), pattern.generation().clone(), tree)]
}

fn random_rect(dice: &mut Dice) -> Rect {
    let (width, height) = dice.pick(&[(1, 1), (5, 5), (64, 3), (65, 4), (3, 130), (20, 20), (140, 2)]);
    Rect::new((dice.below(40) - 30, dice.below(12) - 6), width, height)
}

/// Two sets of cells under one rule, for each of many seeds.
fn cases() -> impl Iterator<Item = (Dice, Rule, [Cells; 2])> {
    (0..40).map(Dice::new).map(|mut dice| {
        let rule = rule(dice.pick(&["B3/S23", "345/2/11"]));
        let rects = [random_rect(&mut dice), random_rect(&mut dice)];
        let cells = rects.map(|rect| dice.soup(rect, rule.states()));
        (dice, rule, cells)
    })
}

#[track_caller]
fn check(got: Result<Pattern, gardner_base::Fault>, wanted: impl IntoIterator<Item = (Point, u8)>) {
    let (got, wanted) = (got.unwrap(), wanted.into_iter().collect());
    assert_eq!(listed(&got), wanted);
    assert_eq!(got.population(), wanted.len().into());
    assert_eq!(got, build(got.rule(), &wanted).unwrap());
}

#[test]
fn moves_turns_and_crops_agree_with_plain_cells() {
    for (mut dice, rule, [cells, _]) in cases() {
        let window = random_rect(&mut dice);
        let (width, height) = (UBig::from(window.width() as u64), UBig::from(window.height() as u64));
        let bounds = Bounds { x: window.left.into(), y: window.top.into(), width, height };
        let moved = |to: fn(i64, i64) -> Point| cells.iter().map(move |(&(x, y), &state)| (to(x, y), state));
        for pattern in forms(&build(&rule, &cells).unwrap()) {
            check(pattern.shift(&70.into(), &(-3).into(), &budget()), moved(|x, y| (x + 70, y - 3)));
            check(pattern.orient(Orientation::turns(1), &budget()), moved(|x, y| (-y, x)));
            check(pattern.orient(Orientation::turns(2), &budget()), moved(|x, y| (-x, -y)));
            check(pattern.orient(Orientation::turns(3), &budget()), moved(|x, y| (y, -x)));
            check(pattern.orient(Orientation::FLIP_X, &budget()), moved(|x, y| (-x, y)));
            check(pattern.orient(Orientation::FLIP_Y, &budget()), moved(|x, y| (x, -y)));
            check(pattern.orient(Orientation::TRANSPOSE, &budget()), moved(|x, y| (y, x)));
            let inside = |&(cell, _): &(Point, u8)| window.contains(Rect::new(cell, 1, 1));
            check(pattern.crop(&bounds, &budget()), cells.clone().into_iter().filter(inside));
            for (x, y) in window.squares(1) {
                assert_eq!(pattern.cell(&x.into(), &y.into()), cells.get(&(x, y)).copied().unwrap_or(0));
            }
        }
    }
}

#[test]
fn combinations_agree_with_plain_cells() {
    for (_, rule, [first, second]) in cases() {
        let either: Cells = second.iter().chain(&first).map(|(&cell, &state)| (cell, state)).collect();
        for how in [Combine::Union, Combine::Difference, Combine::Intersection, Combine::Xor] {
            let kept = |cell: &Point| {
                how.keep(first.contains_key(cell).into(), second.contains_key(cell).into()) == 1
            };
            for pattern in forms(&build(&rule, &first).unwrap()) {
                let combined = pattern.combine(&build(&rule, &second).unwrap(), how, &budget());
                check(combined, either.clone().into_iter().filter(|(cell, _)| kept(cell)));
            }
        }
    }
}

#[test]
fn equality_hash_and_canonical_form_ignore_how_cells_are_held() {
    for (mut dice, rule, [cells, other]) in cases() {
        let [tiles, tree] = forms(&build(&rule, &cells).unwrap());
        assert_eq!(tiles, tree);
        assert_eq!(tree == build(&rule, &other).unwrap(), cells == other);
        if tiles.flat().unwrap().tile_count() > 1 {
            assert_eq!(FixedState::default().hash_one(&tiles), FixedState::default().hash_one(&tree));
        }
        let turned = tree.orient(dice.pick(&Orientation::ALL), &budget()).unwrap();
        assert_eq!(tiles.canonical(&budget()), turned.canonical(&budget()));
    }
}

#[test]
fn the_generation_matters_only_under_a_flashing_rule() {
    for (text, same) in [("B3/S23", true), ("B03/S23", false)] {
        let dot = build(&rule(text), &[((0, 0), 1)].into()).unwrap();
        assert_eq!(dot == dot.with_generation((-3).into()), same);
        assert_eq!(dot, dot.with_generation(4.into()));
    }
}

#[test]
fn cells_may_be_any_distance_apart() {
    let (budget, far) = (budget(), IBig::from(10).pow(30));
    let mut builder = Builder::new(&budget);
    builder.far_run(&far, &-&far, &3u8.into(), 1).unwrap();
    builder.run(i64::MAX, 0, 3, 1).unwrap();
    builder.word(i64::MIN, 0, 0, 0b101).unwrap();
    let pattern = builder.finish(Rule::life(), (1.into(), 0.into())).unwrap();
    assert_eq!(pattern.population(), 8u8.into());
    assert_eq!(pattern.cell(&(&far + 3), &-&far), 1);
    let starts: Vec<IBig> = pattern.runs().map(|run| run.x - 1).collect();
    assert_eq!(starts, [far, i64::MIN.into(), (i64::MIN + 2).into(), i64::MAX.into()]);
}

#[test]
fn what_cannot_be_is_refused() {
    let code = |result: Result<Pattern, gardner_base::Fault>| result.unwrap_err().code();
    let (budget, torus) = (budget(), rule("B3/S23:T5,0"));
    let edge = build(&torus, &[((2, 1 << 40), 1), ((-2, 0), 1)].into()).unwrap();
    for dx in [1, -1] {
        assert_eq!(code(edge.shift(&dx.into(), &0.into(), &budget)), "gardner::life::off_grid");
    }
    assert_eq!(code(build(&rule("345/2/5"), &[((0, 0), 4), ((1, 0), 5)].into())), "gardner::life::bad_state");
    let cell = build(&Rule::life(), &[((0, 0), 1)].into()).unwrap();
    assert_eq!(code(edge.combine(&cell, Combine::Union, &budget)), "gardner::life::different_rules");
    assert_eq!(Builder::new(&budget).run(0, 0, 1 << 50, 1).unwrap_err().code(), "gardner::limit::memory");
}

#[test]
fn history_keeps_its_odd_states_under_life() {
    let history =
        build(&rule("LifeHistory"), &(1..7).map(|state| ((state.into(), 0), state)).collect()).unwrap();
    for pattern in forms(&history) {
        check(pattern.under(Rule::life(), &budget()), [1, 3, 5].map(|x| ((x, 0), 1)));
    }
}

#[test]
fn density_is_the_share_of_each_square() {
    let pattern =
        build(&Rule::life(), &[((-1, 0), 1), ((0, 1), 1), ((2, 3), 1), ((900, 0), 1)].into()).unwrap();
    for pattern in forms(&pattern) {
        assert_eq!(
            pattern.density(&(-1).into(), &0.into(), 1, 2, 2, &budget()),
            Ok(vec![0.5, 0.0, 0.0, 0.25])
        );
    }
}

#[test]
fn evolution_and_populations_agree_with_the_model() {
    for text in ["B3/S23", "B03/S23", "345/2/4:T0,11", "B36/S23:K13*,12", "B2/S:T49,50", "B2/S:T48,46"] {
        let rule = rule(text);
        let mut cells = Dice::new(3).soup(Rect::new((-3, -5), 9, 8), rule.states());
        let start = build(&rule, &cells).unwrap().with_generation(7.into());
        let mut populations = vec![UBig::from(cells.len())];
        for generation in 7..27 {
            cells = model::step(rule.kernel(), rule.grid(), &cells, generation % 2 == 1);
            populations.push(cells.len().into());
        }
        for pattern in forms(&start) {
            let end = pattern.evolve(&20u8.into(), &budget()).unwrap();
            assert_eq!((listed(&end), end.generation()), (cells.clone(), &27.into()), "{text}");
            assert_eq!(pattern.populations(20, &budget()).unwrap(), populations);
        }
    }
}

#[test]
fn combining_in_place_agrees_with_combining() {
    for (mut dice, rule, [cells, _]) in cases().take(12) {
        let dots = (0..40).map(|number| ((number * 70 - 1400, number * 9), 1));
        let start = build(&rule, &cells.into_iter().chain(dots).collect()).unwrap();
        for mut edited in forms(&start) {
            let (mut plain, original) = (start.clone(), edited.clone());
            for step in 0..24 {
                let rect =
                    random_rect(&mut dice).shift(dice.pick(&[0, 0, -1400, 1330, 5000]), dice.pick(&[0, 351]));
                let other = build(&rule, &dice.soup(rect, rule.states())).unwrap();
                let how = dice.pick(&[Combine::Union, Combine::Union, Combine::Difference, Combine::Xor]);
                edited.combine_in_place(&other, how, &budget()).unwrap();
                plain = plain.combine(&other, how, &budget()).unwrap();
                assert!(step == 0 || edited.0.edits.is_some() || other.flat().unwrap().tile_count() > 1);
                assert_eq!(edited.population(), plain.population());
                let (x, y) = (rect.left.into(), rect.top.into());
                assert_eq!(edited.cell(&x, &y), plain.cell(&x, &y));
                for how in [Combine::Intersection, Combine::Difference] {
                    let near = other.shift(&1.into(), &0.into(), &budget()).unwrap();
                    assert_eq!(near.combine(&edited, how, &budget()), near.combine(&plain, how, &budget()));
                }
                if step % 3 == 2 {
                    assert_eq!(edited.bounds(), plain.bounds());
                }
            }
            assert_eq!((&edited, &original), (&plain, &start));
        }
    }
}

#[test]
fn a_failed_edit_changes_nothing() {
    let dots: Cells = (0..40).map(|number| ((number * 70, 0), 1)).collect();
    let (mut pattern, stopped) = (build(&Rule::life(), &dots).unwrap(), budget());
    let dot = build(&Rule::life(), &[((1, 1), 1)].into()).unwrap();
    stopped.cancel();
    assert!(pattern.combine_in_place(&dot, Combine::Union, &stopped).is_err());
    assert_eq!(listed(&pattern), dots);
}

#[test]
fn every_cell_counts_in_the_hash() {
    let frame = (0..300).map(|x| ((2 * x, 0), 1)).chain([((0, 99), 1)]);
    let hash = |cell: Point| {
        let pattern = build(&Rule::life(), &frame.clone().chain([(cell, 1)]).collect()).unwrap();
        FixedState::default().hash_one(pattern)
    };
    let hashes: std::collections::HashSet<u64> = Rect::new((0, 5), 130, 2).squares(1).map(hash).collect();
    assert_eq!(hashes.len(), 260);
}

//! Tables held to plain searches, and the cache to the things that happen to files.

use std::collections::{HashMap, VecDeque};
use std::fs;

use gardner_base::Budget;

use super::words::Word;
use super::*;
use crate::heuristic::Heuristic;
use crate::position::Position;
use crate::testing::*;

/// The fewest moves of a group's tiles that bring it and the blank home, by their cells.
fn plain_table(goal_shape: GoalShape, homes: &[usize]) -> HashMap<(Vec<usize>, usize), u16> {
    let mut table = HashMap::new();
    let mut queue = VecDeque::from([(homes.to_vec(), goal_shape.home, 0)]);
    while let Some((cells, blank, moves)) = queue.pop_front() {
        if table.contains_key(&(cells.clone(), blank)) {
            continue;
        }
        for (_, to) in goal_shape.shape.exits(blank) {
            let next = cells.iter().map(|&cell| if cell == to { blank } else { cell }).collect();
            if cells.contains(&to) {
                queue.push_back((next, to, moves + 1))
            } else {
                queue.push_front((next, to, moves))
            }
        }
        table.insert((cells, blank), moves);
    }
    table
}

#[test]
fn entries_are_those_of_a_plain_search() {
    for (width, height, home, group) in
        [(2, 4, 2, 0b1111_1001), (4, 4, 5, 0b1001_0000_0000_0010), (4, 5, 0, 0b11 << 18)]
    {
        let goal_shape = GoalShape { shape: solved(width, height).shape(), home };
        let homes: Vec<usize> = sets::members(group).collect();
        let layout = placement::Layout::new(goal_shape.shape, homes.len()).into();
        let table = table::Pdb::new(goal_shape, group, layout, &Cache(None), &on_threads(2)).unwrap();
        for ((cells, blank), moves) in plain_table(goal_shape, &homes) {
            assert_eq!(
                table.entry(cells.iter().copied(), blank, goal_shape).moves,
                moves,
                "{cells:?} {blank}"
            );
        }
    }
}

#[test]
fn no_partition_overestimates_and_slides_keep_its_reading_true() {
    for goal in [any_goal(4, 2, 6), any_goal(3, 3, 8)] {
        let model = breadth_first(&goal, 1);
        for partition in Partition::by_size(GoalShape::of(&Position::new(&goal, &goal).unwrap())) {
            let tables = AdditivePdb::new(&partition, None, &Cache(None), &Budget::default()).unwrap();
            for board in (0..300).map(|seed| scramble(&goal, seed)) {
                let mut position = Position::new(&board, &goal).unwrap();
                let heuristic = PdbHeuristic::new(&tables, &position);
                let (state, bound) = heuristic.start(&position);
                assert!(bound <= model[&board] && bound % 2 == model[&board] % 2, "{board}");
                let (_, from) = position.shape.exits(position.blank).next().unwrap();
                let mut probes = [heuristic.probe(&state, from, position.blank)];
                heuristic.look_up(&mut probes);
                position.move_blank(from);
                assert_eq!(heuristic.bound(&probes[0]), heuristic.start(&position).1, "{board}");
            }
        }
    }
}

#[test]
fn every_partition_has_each_tile_once() {
    for (width, height) in
        (2..=5).flat_map(|width| (width..=MAX_CELLS / width).map(move |height| (width, height)))
    {
        for home in 0..width * height {
            for Partition { groups, .. } in
                Partition::by_size(GoalShape { shape: solved(width, height).shape(), home })
            {
                assert!(groups.len() <= partition::MAX_GROUPS);
                let mut tiles: Vec<usize> =
                    groups.into_iter().flat_map(sets::members).chain([home]).collect();
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq(0..width * height));
            }
        }
    }
}

#[test]
fn the_cache_gives_back_only_what_it_was_given() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), on_threads(2));
    let cache = Cache(Some(folder.path().join("new")));
    let goal_shape = GoalShape { shape: solved(4, 4).shape(), home: 0 };
    let words: Vec<Word> = (0..300_000).map(|word| [word, !word]).collect();
    let load =
        |group| cache.load(goal_shape, group, words.len(), &budget).unwrap().map(|loaded| *loaded == *words);
    assert_eq!(load(6), None);
    cache.store(goal_shape, 6, &words, &budget);
    assert_eq!(load(6), Some(true));

    let path = fs::read_dir(folder.path().join("new")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&path).unwrap();
    fs::write(path.with_file_name(path.file_name().unwrap().to_str().unwrap().replace("-6-", "-c-")), &whole)
        .unwrap();
    assert_eq!((cache.has(goal_shape, 12), load(12)), (true, None), "another table under this one's name");
    let mut flipped = whole.clone();
    flipped[3_000_000] ^= 4;
    for damaged in [&flipped[..], &whole[..whole.len() / 2], &[]] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(load(6), None);
    }
    cache.store(goal_shape, 6, &words, &budget);
    assert_eq!(load(6), Some(true));

    let blocked = Cache(Some(path.join("inside a file")));
    blocked.store(goal_shape, 6, &words, &budget);
    assert!(!blocked.has(goal_shape, 6));
}

#[test]
fn the_cache_makes_room_among_its_own_files_only() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["puzzle-4x4-1-ff00-v1.table", "puzzle-5x5-0-e6-v1.table", "puzzle-4x4-notes.txt"];
    for name in names {
        fs::File::create(folder.path().join(name)).unwrap().set_len(249_000_000).unwrap();
    }
    let goal_shape = GoalShape { shape: solved(4, 4).shape(), home: 0 };
    Cache(Some(folder.path().into())).store(goal_shape, 6, &vec![[1, 2]; 100_000], &Budget::default());
    assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, true, true]);
}

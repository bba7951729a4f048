//! Macrocell files read back equal, and broken ones are blamed in the right place.

use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;

use super::read::read;
use super::write;
use crate::Rule;
use crate::step::model::Cells;
use crate::text::Piece;
use crate::tree::tests::{cells_of, clumps, tree_of};

fn round_trip(cells: &Cells, rule: &str) {
    let budget = Budget::default();
    let text = write(&tree_of(cells), &rule.parse::<Rule>().unwrap(), &77.into(), &budget).unwrap();
    let file = read(Piece::whole(&text), &budget).unwrap();
    assert_eq!((file.rule.unwrap().as_str(), file.generation), (rule, 77u8.into()));
    assert_eq!(&cells_of(&file.tree), cells);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn files_read_back_equal(two in clumps(1), many in clumps(255)) {
        round_trip(&two, "B3/S23");
        round_trip(&many, "23/3/256");
    }

    #[test]
    fn no_text_panics(text in r"(([1-5]( [0-3]){4}|[.*$]{1,9}|#[RG] ?[0-9x]?)\r?\n){0,6}") {
        if let Err(fault) = read(Piece::whole(&text), &Budget::default()) {
            prop_assert!(text.get(fault.range().unwrap()).is_some());
        }
    }
}

#[test]
fn the_south_east_quarter_starts_one_below_the_origin() {
    let cells = |text: &str| cells_of(&read(Piece::whole(text), &Budget::default()).unwrap().tree);
    assert_eq!(cells("[M2]\r\n*$\r\n4 0 0 0 1\r\n"), Cells::from([((0, 1), 1)]));
    assert_eq!(cells("[M2]\n1 2 0 0 3"), Cells::from([((-1, 0), 2), ((0, 1), 3)]));
    assert_eq!(cells("[M2]\n4000000000 0 0 0 0"), Cells::new());
}

#[test]
fn a_recording_gives_its_last_frame() {
    let text = "[M2]\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 0 0 1\n#FRAME 1 3\n";
    assert_eq!(
        cells_of(&read(Piece::whole(text), &Budget::default()).unwrap().tree),
        Cells::from([((0, 1), 1)])
    );
}

#[test]
fn faults_point_at_their_cause() {
    for (text, blamed) in [
        ("$.*$\n4 1 7 0 0", "7"),
        ("$.*$\n5 0 1 0 0", "1"),
        ("$.*$\n4 1 0 0", "4 1 0 0"),
        ("$.*$\n4 1 0 0 0 9", "9"),
        ("$.*$\n4 1 0 -1 0", "-1"),
        ("$.*$\n4 1 0 0 0\n**$", "**$"),
        ("........*$", "*"),
        ("$$$$$$$$.", "."),
        ("*o$", "o"),
        ("0 1 1 1 1", "0"),
        ("1 0 256 0 0", "256"),
        ("#G soon", "soon"),
    ] {
        let text = format!("[M2]\n{text}\n");
        let fault = read(Piece::whole(&text), &Budget::default()).unwrap_err();
        assert_eq!(&text[fault.range().unwrap()], blamed, "{text}");
    }
}

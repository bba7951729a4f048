//! Boards as people write them, and as they get them wrong.

use proptest::prelude::*;

use super::*;

const FILE: Options = Options { width: None, file: true };

/// The board on one line, or the fault's message and the text that it blames.
fn outcome(text: &str, options: Options) -> String {
    match read(text, options) {
        Ok((board, _)) => line(&board),
        Err(fault) => format!("{fault} @ {}", &text[fault.range().unwrap()]),
    }
}

#[test]
fn every_spelling_gives_the_same_board() {
    for text in [
        "1 2 3/4 0 6/7 5 8",
        "1 2 3 4 x 6 7 5 8\n",
        "1 2 3 4 9 6 7 5 8",
        "1 2 3; 4 . 6; 7 5 8;",
        "[[1,2,3],\n [4,0,6],\n [7,5,8]]",
        "01 02 03\r04 __ 06\r07 05 08",
        "1\u{a0}2\u{2003}3 # top\r\n\r\n4 X 6\r\n7 5 8",
        "1,2,3,\n4,,6,\n7,5,8,",
        ",1,2,3\n,4,,6\n,7,5,8\n,,,",
        "\"1\",\"2\",\"3\"\n\"4\",\"\",\"6\"\n\"7\",\"5\",\"8\"",
        "1.0,2.0,3.0\n4.0,,6.0\n7.0,5.0,8.0",
        "1;2;3\r\n4;;6\r\n7;5;8\r\n",
        "\t1\t2\t3\n\t4\t\t6\n\t7\t5\t8",
        "1\t\t2\t\t3\n4\t\t_\t\t6\n7\t\t5\t\t8",
        "1,\t2,\t3\n4,\t,\t6\n7,\t5,\t8",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n| 7 | 5 | 8 |\n+---+",
        "┌─┬─┬─┐\n│1│2│3│\n├─┼─┼─┤\n│4│ │6│\n│7│5│8│\n└─┴─┴─┘",
        "| 1 | 2 | 3 |\n|:--|:-:|--:|\n| 4 | | 6 |\n| 7 | 5 | 8 |",
    ] {
        for options in [Options::default(), FILE] {
            assert_eq!(outcome(text, options), "1 2 3 / 4 _ 6 / 7 5 8", "{text:?}");
        }
    }
}

#[test]
fn an_empty_cell_may_be_at_either_end_of_a_row() {
    for text in ["1,2\n,3", "1\t2\n\t3", "1;2\n;3", "|1|2|\n| |3|", "1 | 2\n  | 3", "1,2;,3", "[[1,2],[,3]]"]
    {
        assert_eq!(outcome(text, FILE), "1 2 / _ 3", "{text:?}");
    }
    for text in ["1 2\n3", "1,2\n3,", "\t1 2\n\t\t3", "|1|2|\n|3| |", "1,2,3,", "1 2 / 3"] {
        assert_eq!(outcome(text, FILE), "1 2 / 3 _", "{text:?}");
    }
    assert_eq!(outcome(",1,2,3", FILE), "_ 1 / 2 3");
}

#[test]
fn a_file_may_have_a_heading() {
    for heading in
        ["My puzzle\n", "5 puzzle, no. 2", "a,b,c", "3x2", "2 × 3", "3 2", "2 x 3", "Title\n3 2 # size"]
    {
        assert_eq!(outcome(&format!("{heading}\n1 2 3\n4 5 0\n"), FILE), "1 2 3 / 4 5 _", "{heading:?}");
    }
    assert_eq!(outcome("2\n1 2\n3 0", FILE), "1 2 / 3 _");
    assert_eq!(outcome("3 2\n1 2 3 4 5 0", FILE), "1 2 3 / 4 5 _");
    assert_eq!(outcome("2 3\n1 4\n5 6\n7 0", FILE), "2 3 / 1 4 / 5 6 / 7 _");
    assert_eq!(outcome("3x3\n1 2\n3 0", FILE), "the size line says 3×3, but the board is 2×2 @ 3x3");
}

#[test]
fn a_fault_names_the_cause_and_points_at_it() {
    for (text, wanted) in [
        ("1 2/2 0", "tile 2 appears twice, and 3 is missing @ 2"),
        ("1 _/2 x", "there are two blanks, and 3 is missing @ x"),
        ("1 2/4 0", "tile 4 is too large for a board of 4 cells, and 3 is missing @ 4"),
        ("1 2/3 3", "tile 3 appears twice, and the blank is missing @ 3"),
        ("1 2 3\n4 0\n7 5 8", "row 2 has 2 cells, but the board is 3 wide; tile 6 is missing @ 4 0"),
        ("1 2 3\n4   6\n7 5 8", "this row is one short, and spaces alone do not make a blank @ 4   6"),
        ("1 2 3", "a row of 3 cells does not fold into a square; no blank is written @ 1 2 3"),
        ("1 2 3/4 - 6/7 5 8", "`-` is not a tile @ -"),
        ("1 -2/3 0", "`-2` is not a tile @ -2"),
        ("1 2.5/3 0", "`2.5` is not a tile @ 2.5"),
        ("", "this board has no tiles @ "),
    ] {
        assert_eq!(outcome(text, FILE), wanted);
    }
}

#[test]
fn parts_are_not_cut_where_the_text_is_parsed_in_pieces() {
    let board = Board::solved(120, 110, &crate::Budget::default()).unwrap();
    let text = format!("#{}\n{}", "é 1 ".repeat(20_000), line(&board));
    let (read, places) = read(&text, Options::default()).unwrap();
    assert_eq!(read, board);
    assert_eq!(&text[places[12_344].clone()], "12345");
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn what_is_written_reads_back(board in crate::puzzle::testing::boards(1..6, 1..6)) {
        let width = (board.height() == 1).then_some(board.width());
        prop_assert_eq!(&read(&line(&board), Options { width, file: false }).unwrap().0, &board);
        prop_assert_eq!(&read(&board_file(&board), FILE).unwrap().0, &board);
        prop_assert_eq!(&read(&csv_file(&board), FILE).unwrap().0, &board);
    }

    #[test]
    fn any_text_is_a_board_or_a_fault_within_it(text in "[0-4 ,;|/x_\t\n\\[\\]#é─-]{0,16}", file: bool) {
        match read(&text, Options { width: None, file }) {
            Ok((board, places)) => prop_assert_eq!(places.len(), board.tiles().len()),
            Err(fault) => prop_assert!(text.get(fault.range().unwrap()).is_some()),
        }
    }
}

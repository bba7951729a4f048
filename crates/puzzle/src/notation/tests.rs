//! Boards as people write them, and as they get them wrong.

use proptest::prelude::*;

use super::*;

const FILE: Origin = Origin::File;

fn read(text: &str, origin: Origin) -> Result<Placed, Fault> {
    Reader { origin, width: None, budget: &Budget::default() }.one(text, &mut Vec::new())
}

/// The board on one line, or the fault's message and the text that it blames.
fn outcome(text: &str, origin: Origin) -> String {
    match read(text, origin) {
        Ok((board, _)) => line(&board),
        Err(fault) => format!("{fault} @ {}", &text[fault.range().unwrap()]),
    }
}

/// Every board of a file and the text that each warning blames, or the fault's message.
fn all(text: &str) -> String {
    let mut warnings = Vec::new();
    match (Reader { origin: FILE, width: None, budget: &Budget::default() }).all(text, &mut warnings) {
        Ok(boards) => {
            let skipped = warnings.iter().map(|warning| format!("skips {}", &text[warning.range().unwrap()]));
            boards.iter().map(|(board, _)| line(board)).chain(skipped).collect::<Vec<_>>().join(", ")
        }
        Err(fault) => fault.to_string(),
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
        for origin in [Origin::Literal, Origin::String, FILE] {
            assert_eq!(outcome(text, origin), "1 2 3 / 4 _ 6 / 7 5 8", "{text:?}");
        }
    }
}

#[test]
fn code_and_short_forms_give_the_same_board() {
    for text in [
        "start = [[8,6,7],\n  [2,5,4],\n  [3,0,1]]",
        "Start: 8 6 7\n2 5 4\n3 0 1",
        "Initial state:\n8 6 7\n2 5 4\n3 - 1",
        "start 8 6 7\n2 5 4\n3 b 1",
        "Input: grid = [[8,6,7],[2,5,4],[3,-1,1]]",
        "int start[3][3] = {\n  {8, 6, 7}, // top row\n  {2, 5, 4},\n  {3, 0, 1}\n};",
        "int[][] b = new int[][] {{8, 6, 7}, {2, 5, 4}, {3, 0, 1}};",
        "let b: [[u8; 3]; 3] = [[8, 6, 7], [2, 5, 4], [3, 0, 1]];",
        "let b = vec![vec![8, 6, 7], vec![2, 5, 4], vec![3, 0, 1]];",
        "b := [3][3]int{{8, 6, 7}, {2, 5, 4}, {3, 0, 1}}",
        "s = np.array([[8, 6, 7],\n [2, 5, 4],\n [3, None, 1]], dtype=object)",
        "[[8. 6. 7.]\n [2. 5. 4.]\n [3. 0. 1.]]",
        "((8, 6, 7), (2, 5, 4), (3, None, 1))",
        "(8, 6, 7, 2, 5, 4, 3, 0, 1)",
        "[['8', '6', '7'], ['2', '5', '4'], ['3', '*', '1']]",
        "[['8', '6', '7'], ['2', '5', '4'], ['3', ' ', '1']]",
        "{\"board\": [\n[\n8,\n6,\n7\n],\n[\n2,\n5,\n4\n],\n[\n3,\nnull,\n1\n]\n]}",
        "```python\n[8, 6, 7,\n 2, 5, 4,\n 3, 0, 1]\n```",
        "row 1: 8 6 7\nrow 2: 2 5 4\nrow 3: 3 0 1",
        "Case #1: 8 6 7 2 5 4 3 0 1",
        "start <- c(8, 6, 7, 2, 5, 4, 3, 0, 1)",
        "start([8,6,7,2,5,4,3,0,1]).",
        "8 6 7\n2 5 4\n3 □ 1",
        "08 06 07\n02 05 04\n03 -- 01",
        "867254301",
        "state = '8672543x1';",
        "867/254/3_1",
        "867 254 3b1",
        "867\n254\n3.1",
        "867-254-301",
        "8672543-1",
        "[\"867\", \"254\", \"301\"]",
        "8-6-7\n2-5-4\n3-_-1",
        "8-6-7-2-5-4-3-0-1",
        "1\n8 6 7\n2 5 4\n3 0 1",
        "1\n3\n8 6 7\n2 5 4\n3 0 1",
        "1\n867254301",
        "12 8 6 7 2 5 4 3 0 1",
        "3. 8 6 7 2 5 4 3 0 1",
        "3) 8 6 7 2 5 4 3 0 1",
    ] {
        for origin in [Origin::String, FILE] {
            assert_eq!(outcome(text, origin), "8 6 7 / 2 5 4 / 3 _ 1", "{text:?}");
        }
    }
    assert_eq!(outcome("4x6\n123\n758", FILE), "4 _ 6 / 1 2 3 / 7 5 8");
    assert_eq!(outcome("123 450", FILE), "1 2 3 / 4 5 _");
}

#[test]
fn sixteen_cells_may_be_hexadecimal() {
    for text in [
        "0x512496370ab8defc",
        "5124 9637 _AB8 DEFC",
        "5124\n9637\n0ab8\ndefc",
        "5 1 2 4\n9 6 3 7\n* A B 8\nD E F C",
    ] {
        assert_eq!(outcome(text, FILE), "5 1 2 4 / 9 6 3 7 / _ 10 11 8 / 13 14 15 12", "{text:?}");
    }
}

#[test]
fn an_empty_cell_may_be_at_either_end_of_a_row() {
    for text in ["1,2\n,3", "1\t2\n\t3", "1;2\n;3", "|1|2|\n| |3|", "1 | 2\n  | 3", "1,2;,3", "[[1,2],[,3]]"]
    {
        assert_eq!(outcome(text, FILE), "1 2 / _ 3", "{text:?}");
    }
    for text in ["1 2\n3", "1,2\n3,", "1,2\n 3,", "\t1 2\n\t\t3", "|1|2|\n|3| |", "1,2,3,", "1 2 / 3"] {
        assert_eq!(outcome(text, FILE), "1 2 / 3 _", "{text:?}");
    }
    assert_eq!(outcome(",1,2,3", FILE), "_ 1 / 2 3");
}

#[test]
fn a_file_may_have_a_heading() {
    for heading in [
        "My puzzle\n",
        "5 puzzle, no. 2",
        "a,b,c",
        "3x2",
        "2 × 3",
        "3 2",
        "2 x 3",
        "Title\n3 2 # size",
        "Size 3x2",
        "Date: 2024",
        "2024-07-08",
        "Saved 2024-07-08",
        "Saved 2025-04-13 12:34:56",
        "Puzzle 7 of 8",
        "Level (2)",
        "1\n3 2",
        "***",
    ] {
        assert_eq!(outcome(&format!("{heading}\n1 2 3\n4 5 0\n"), FILE), "1 2 3 / 4 5 _", "{heading:?}");
    }
    assert_eq!(outcome("2\n1 2\n3 0", FILE), "1 2 / 3 _");
    assert_eq!(outcome("3 2\n1 2 3 4 5 0", FILE), "1 2 3 / 4 5 _");
    assert_eq!(outcome("2 3\n1 4\n5 6\n7 0", FILE), "2 3 / 1 4 / 5 6 / 7 _");
    assert_eq!(outcome("3x3\n1 2\n3 0", FILE), "the size line says 3×3, but the board is 2×2 @ 3x3");
}

#[test]
fn a_literal_skips_only_comments_and_boxes() {
    for (body, blamed) in [
        ("1 1 2 3 4 5 6 7 8 _", "1"),
        ("please solve: 1 2 / 3 _", "please"),
        ("Mine\n1 2\n3 _", "Mine"),
        ("2\n1 2\n3 _", "2"),
        ("3x2\n1 2 3\n4 5 _", "3x2"),
        ("1: 1 2 3 _", "1:"),
        ("b = [[1, 2], [3, 0]]", "="),
        ("np.array([[1, 2], [3, 0]])", "np.array"),
    ] {
        let fault = read_literal(body).unwrap_err();
        assert_eq!((&body[fault.range().unwrap()], fault.advice()), (blamed, Some(USE_A_STRING)), "{body}");
    }
}

#[test]
fn every_number_of_a_file_is_accounted_for() {
    let (a, b) = ("1 2 3 / 4 _ 6 / 7 5 8", "4 1 3 / 7 2 6 / _ 5 8");
    for (text, skips) in [
        ("1 2 3\n4 0 6\n7 5 8\n\n4 1 3\n7 2 6\n0 5 8", ""),
        ("2\n1 2 3\n4 9 6\n7 5 8\n4 1 3\n7 2 6\n9 5 8", ""),
        ("2\n3\n1 2 3\n4 0 6\n7 5 8\n3\n4 1 3\n7 2 6\n0 5 8", ""),
        ("Start\n1,2,3\n4,,6\n7,5,8\nGoal state\n4,1,3\n7,2,6\n,5,8", ""),
        ("start = [[1,2,3],[4,0,6],[7,5,8]]\ngoal = [[4,1,3],[7,2,6],[0,5,8]]", ""),
        ("[[[1,2,3],[4,0,6],[7,5,8]], [[4,1,3],[7,2,6],[0,5,8]]]", ""),
        ("1 2 3 4 x 6 7 5 8\n4 1 3 7 2 6 x 5 8", ""),
        ("2\n123406758\n413726058", ""),
        ("Puzzle 1\n1 2 3\n4 0 6\n7 5 8\nPuzzle 2\n4 1 3\n7 2 6\n0 5 8", ""),
        ("123406758 413726058", ""),
        ("9 1 2 3 4 0 6 7 5 8\n10 4 1 3 7 2 6 0 5 8", ", skips 9, skips 10"),
        ("1) 123406758\n2) 413726058", ", skips 1), skips 2)"),
        ("1\n1 2 3\n4 0 6\n7 5 8\n2\n4 1 3\n7 2 6\n0 5 8", ", skips 1, skips 2"),
        ("3 3\n1 2 3\n4 0 6\n7 5 8\n3 3\n4 1 3\n7 2 6\n0 5 8\n0 0", ", skips 0 0"),
        ("1 2 3\n4 0 6\n7 5 8\nMoves: 2\n4 1 3\n7 2 6\n0 5 8\nMoves: 6", ", skips 2, skips 6"),
    ] {
        assert_eq!(all(text), format!("{a}, {b}{skips}"), "{text}");
    }
    for (text, message) in [
        ("4\n2 8 3\n1 0 4\n7 6 5", "the size line says 4×4, but the board is 3×3"),
        ("4 3\n2 8 3\n1 0 4\n7 6 5", "the size line says 4×3, but the board is 3×3"),
        ("Board size 4×4\n2 8 3\n1 0 4\n7 6 5", "this size is not that of the board, which is 3×3"),
        ("size 4\n2 8 3\n1 0 4\n7 6 5", "this size is not that of the board, which is 3×3"),
        ("5\n123406758\n413726058", "the count says 5, but the text holds 2 boards"),
        ("1 2 3\n4 5 0\n1 7 8", "tile 1 appears twice, and 6 is missing"),
        ("1 2 3 4 5 5 7 8 0\n4 1 3 7 2 6 0 5 8", "tile 5 appears twice, and 6 is missing"),
        ("After a tick\n1", "line 1 could be a title or a row"),
    ] {
        assert_eq!(all(text), message, "{text}");
    }
}

#[test]
fn a_doubtful_reading_gets_a_warning() {
    assert_eq!(all("1 2 3\n4 5 6\n# 7 8"), "1 2 3 / 4 5 _, skips # 7 8");
    assert_eq!(all("1 2 3\n4 5 0\n# 7 8"), "1 2 3 / 4 5 _");
    assert_eq!(all("[1][2]\n[3][0]"), "1 / 2 / 3 / _, skips 1][2]\n[3][0");
    assert_eq!(all("1\n2\n3\n0"), "1 / 2 / 3 / _, skips 1\n2\n3\n0");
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
        ("1 2 3\n4  5\n6 7 8", "this row is one short, and spaces alone do not make a blank @ 4  5"),
        (" 1 2\n3 4 5\n6 7 8", "this row is one short, and spaces alone do not make a blank @ 1 2"),
        ("easy 123456708\n123406758", "line 1 could be a title or a row @ easy 123456708"),
        ("1 2 3 4 0 5 easy\n1 2 3 0", "line 1 could be a title or a row @ 1 2 3 4 0 5 easy"),
        ("1 2 3", "a row of 3 cells does not fold into a square; no blank is written @ 1 2 3"),
        ("1 2 3/4 --- 6/7 5 8", "`---` is not a tile @ ---"),
        ("413726055", "tile 5 appears twice, and 8 is missing @ 5"),
        ("a = [[8, 6, 6],\n[2, 5, 4],\n[3, 0, 1]]", "tile 6 appears twice, and 7 is missing @ 6"),
        ("8 6 7 is the top\n2 5 4\n3 0 1", "line 1 could be a title or a row @ 8 6 7 is the top"),
        ("top 7 _ 8\n1 2 3\n4 5 6", "line 1 could be a title or a row @ top 7 _ 8"),
        ("top 867\n254\n301", "line 1 could be a title or a row @ top 867"),
        ("4\n1 2 3 4\n5 6 7 8\n9 10 11 12", "the size line says 4×4, but the board is 4×3 @ 4"),
        ("9 1 2 3 4 5 6 7 8 0", "a row of 10 cells does not fold into a square @ 9 1 2 3 4 5 6 7 8 0"),
        ("#N/A,6,7\n2,5,4\n3,0,1", "`#N/A` is not a tile @ #N/A"),
        ("1 -2/3 0", "`-2` is not a tile @ -2"),
        ("1 2.5/3 0", "`2.5` is not a tile @ 2.5"),
        ("", "this board has no tiles @ "),
    ] {
        assert_eq!(outcome(text, FILE), wanted);
    }
}

#[test]
fn a_long_file_may_have_labels_too() {
    let text = format!("{}Case #1: 1 2 3 0", "\n".repeat(1 << 20));
    assert_eq!(outcome(&text, FILE), "1 2 / 3 _");
}

#[test]
fn parts_are_not_cut_where_the_text_is_parsed_in_pieces() {
    let board = Board::solved(120, 110, &Budget::default()).unwrap();
    let text = format!("#{}\n{}", "é 1 ".repeat(20_000), line(&board));
    let (read, places) = read(&text, FILE).unwrap();
    assert_eq!(read, board);
    assert_eq!(&text[places[12_344].clone()], "12345");
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(400))]

    #[test]
    fn what_is_written_reads_back(board in crate::testing::boards(1..7, 1..13)) {
        let width = (board.height() == 1).then_some(board.width());
        let reader = Reader { origin: Origin::Literal, width, budget: &Budget::default() };
        prop_assert_eq!(&reader.one(&line(&board), &mut Vec::new()).unwrap().0, &board);
        for text in [text(&board), board_file(&board), csv_file(&board)] {
            prop_assert_eq!(all(&text), line(&board));
        }
    }

    #[test]
    fn a_judges_input_gives_each_board(
        boards in prop::collection::vec(crate::testing::boards(2..5, 2..5), 1..6),
        (has_count, has_sizes, gap) in (any::<bool>(), any::<bool>(), "\n?"),
    ) {
        // Otherwise the text is ambiguous.
        prop_assume!(has_sizes || !gap.is_empty() || boards.iter().all(|board| board.shape() == boards[0].shape()));
        let mut text = if has_count { format!("{}\n", boards.len()) } else { String::new() };
        for board in &boards {
            let size = if has_sizes { format!("{} {}\n", board.height(), board.width()) } else { String::new() };
            text += &format!("{gap}{size}{}", board_file(board));
        }
        prop_assert_eq!(all(&text), boards.iter().map(line).collect::<Vec<_>>().join(", "), "{}", text);
    }

    /// A literal has as many cells as it has words.
    #[test]
    fn a_literal_skips_no_number(board in crate::testing::boards(2..4, 2..4), extra in "[1-9]( [1-9])?[ \n]") {
        let body = extra + &board_file(&board);
        if let Ok((read, _)) = read_literal(&body) {
            prop_assert_eq!(read.tiles().len(), body.split_whitespace().count());
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_grammar(text in r"(([0-9]{1,3}|_)?[ \n,/\[\]]){0,12}([0-9]{1,3}|_)?") {
        let (mut fast, mut slow) = (Vec::new(), Vec::new());
        prop_assert!(scan::is_simple(&text));
        scan::simple_parts(&text, |rule, place| { fast.push((rule, place)); Ok(()) }).unwrap();
        scan::parts(&text, |rule, place| { slow.push((rule, place)); Ok(()) }).unwrap();
        prop_assert_eq!(fast, slow);
    }

    /// Whatever stands before the first row, the answer is the whole board or an error.
    #[test]
    fn no_row_is_dropped(board in crate::testing::boards(2..4, 3..4), lead in "(top|x1|a b)?( =|:)? ?[\\[({]? ") {
        if let Ok((read, _)) = read(&format!("{lead}{}", board_file(&board)), FILE) {
            prop_assert_eq!(read, board);
        }
    }

    #[test]
    fn any_text_is_a_board_or_a_fault_within_it(
        text in "[0-4 ,;|/x_\t\n\\[\\]#é─(){}=:ab'*.“-]{0,16}",
        file in any::<bool>(),
    ) {
        match read(&text, if file { FILE } else { Origin::Literal }) {
            Ok((board, places)) => prop_assert_eq!(places.len(), board.tiles().len()),
            Err(fault) => prop_assert!(text.get(fault.range().unwrap()).is_some()),
        }
    }
}

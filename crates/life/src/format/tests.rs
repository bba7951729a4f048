//! Tests of reading and writing patterns.

use proptest::prelude::*;

use super::*;
use crate::Builder;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn reading<T>(under: Option<&str>, read: impl FnOnce(Reader<'_>) -> T) -> T {
    let under = under.map(|rule| rule.parse::<Rule>().unwrap());
    read(Reader { under: under.as_ref(), files: &NoFiles, budget: &Budget::default() })
}

fn file(text: &str) -> Pattern {
    reading(None, |reader| reader.file(text, &mut Vec::new()))
        .unwrap_or_else(|fault| panic!("{text}: {fault}"))
}

fn literal(body: &str) -> Result<Pattern, Fault> {
    reading(None, |reader| Literal::parse(body)?.read(body, reader, &mut Vec::new()))
}

/// The population of each pattern in a file, and the text that each warning blames.
fn all(text: &str) -> (Vec<usize>, Vec<&str>) {
    let mut warnings = Vec::new();
    let patterns =
        reading(None, |reader| reader.all(text, &mut warnings)).unwrap_or_else(|it| panic!("{text}: {it}"));
    let blamed = warnings.iter().map(|warning| &text[warning.range().unwrap()]);
    (patterns.iter().map(|pattern| cells(pattern).len()).collect(), blamed.collect())
}

fn cells(pattern: &Pattern) -> Vec<(i64, i64)> {
    let small = |number: IBig| i64::try_from(number).unwrap();
    pattern
        .runs()
        .flat_map(|run| (0..run.len).map(move |i| (small(&run.x + i), small(run.y.clone()))))
        .collect()
}

#[test]
fn a_glider_is_read_however_it_is_written() {
    for text in [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "#N Glider\r\nx=3,y=3,rule=b3/s23\r\nbob$2\r\nbo$3o! found in 1970\r\nsee 3o!",
        "  x = 3, y = 3, rule = Life,\r\u{a0}bo$\r#C between\r2bo$3o\r!\rnotes",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 0, y = 0\n.A$2.A$3A!",
        "!Name: glider\n!\n.O\n..O\nOOO\n",
        "\n    .*.\n    ..X  \n    o█#\n\n",
        "#C hashes {}\n.#.\n..#\n###",
        "# # #\n#****#\n.O\n..O\nOOO",
        "# # #\nx = 3, y = 3\nbo$2bo$3o",
        "## A glider ##\n.#.\n..#\n###",
        "###\n O\n  O\nOOO",
        "#Life 1.05\n#D a glider\n#N\n#P 1 0\n*\n#P 0 1\n..*\n***",
        "#Life 1.05\n#P1 0\n*\n#P+0 1\n..*\n***",
        "Look at this!\nPut it at x = 1, y = 2.\nCode: Select all\n#N Glider\nx = 3, y = 3\nbo$2bo$3o!\nWow",
        "So: [CODE]x = 3, y = 3, rule = Life\nbo$2bo$3o[/CODE] and 3o!",
        "```rle\nbo$2bo$3o!\n```",
        "```\n.O\n..O\nOOO\n```\nNice.",
        "[[ ZOOM 8 ]]\nx = -3, y = -3, h = 1, rule = Life, v = 2\nbx$2by$2xo$2!",
        "x = 3, y = 3\n! a comment\nbo$2bo$3o\n! the end\n2o!",
        "bo$2bo$3o! from x = 1, y = 2 [code]\no!",
        "bo$2bo$3o\n!\nx = 1, y = 1\no!",
        "Put it at x = 1, y = 2!\nor x = 0, y = 0.\nx = 3, y = 3\nbo$2bo$3o!",
        "Here is a glider:\nbo$2bo$3o!",
        "Try this:\n```\n.O.\n..O\nOOO\n```\nIt moves",
        "> x = 3, y = 3\n> bo$2b\u{200b}o$\n> 3o10!",
        "x = 1, y = 2 is where it goes\n<pre>x = 3; y = 3; x0 = 1 2, name = My glider\n[[ ZOOM 8 ]]\nbo$2bo$3o!</pre>",
        "g = np.array([[0., 1., 0.],\n  [0., 0., 1.],\n  [1., 1., 1.]])",
        "! dblife\n1k1h@!\n.O\n2.O\n3O",
        "! dblife\n.O\n2.O\n3O",
        "010\n001\n111",
        "Step 0\n3 3\n0,1,0\n0,0,1\n1,1,1\n",
        "grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];",
        "3\n3\n-X-\n--X\nXXX\n# a glider",
        "3 3\n.o.\n..o\nooo",
        "-#-\n--#\n###",
        ". O .\n. . O\nO O O",
        "⬜🟩⬜\n⬜⬜🟩\n🟩🟩🟩",
        "⬛\u{fe0f}🟨⬛\n⬛⬛🟨\n🟨🟨🟨",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
        "#N Glider #C It moves. x = 3, y = 3, rule = B3/S23 bo$2bo$ 3o!",
        "#C x = 1, y = 1 o!\nbo$2bo$3o!",
        "top: 0 1 0\nmiddle: 0 0 1\nbottom: 1 1 1",
        "Generation: 0\n0;1;0\n\n0;0;1\n\n1;1;1",
        "[\"010\", \"001\", \"111\"]",
        "0,1,0,\n,,,\n\n0,0,1,\n1,1,1,",
        "[0 1 0; 0 0 1; 1 1 1]",
        "0 1 0; 0 0 1;\n1 1 1",
        "Code: Select all\n#Life 1.05\n.*\n..*\n***",
        "#C first\n#CXRLE Pos=-10,-10\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.06\n2 2\n1 0\n2\t1\n0 2\n1 2",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2\n#L .A$3A",
    ] {
        let pattern = file(text);
        assert_eq!((cells(&pattern), pattern.rule()), (GLIDER.to_vec(), &Rule::life()), "{text}");
    }
    assert_eq!(cells(&literal(" .O.\n      ..O\n      OOO ").unwrap()), GLIDER);
    assert_eq!(cells(&"Glider".parse().unwrap()), GLIDER);
}

#[test]
fn a_pattern_starts_where_golly_puts_it() {
    for (text, first) in [
        ("#CXRLE Pos=-7,4 Gen=12\nx = 1, y = 1\no!", (-7, 4)),
        ("x = 5, y = 7, rule = B3/S23:T20,20\no!", (-2, -3)),
        ("x = 5, y = 7, rule = B3/S23:T0,20\no!", (-2, -3)),
        ("x = 0, y = 0, rule = B3/S23:T20,20\no!", (-10, -10)),
        ("x = 50, y = 7, rule = B3/S23:P20,20\no!", (-10, -10)),
        ("#r 23/3:T20,20\no4b$$$o!", (-2, -2)),
        ("#MCell 4.00\n#RULE 23/3\n#BOARD 20x20\n#WRAP 1\n#L 2.A$3.2A$5.A", (0, -1)),
        ("#MCell 4.00\n#BOARD 9x8\n#L 4A$A", (-1, -1)),
    ] {
        assert_eq!(cells(&file(text))[0], first, "{text}");
    }
}

#[test]
fn under_overrides_the_header() {
    let under = |rule, text| reading(Some(rule), |reader| reader.text(text, &mut Vec::new())).unwrap();
    assert_eq!(under("HighLife", "x = 1, y = 1, rule = Lost\no!").rule().to_string(), "B36/S23");
    assert_eq!(cells(&under("Life", "x = 6, y = 1, rule = LifeHistory\nABCDEF!")), [(0, 0), (2, 0), (4, 0)]);
    assert_eq!(cells(&under("Life:T3,3", "OOO")), [(-1, 0), (0, 0), (1, 0)]);
}

#[test]
fn a_broken_file_is_blamed_on_its_part() {
    for (text, part) in [
        (" \n", ""),
        ("#C nothing more", ""),
        ("x = 3, y = 3, rule = Life\n", ""),
        ("bo$2bq$3o!", "q"),
        ("bo$2bo$3O!", "O"),
        ("bo$2bo$30!", "30"),
        ("x = 3, y = 1, rule = B39/S23\n3o!", "9"),
        ("x = 3, y = 1, rule = Lost:T9\n3o!", "Lost"),
        ("x = 3, y = 1, rule = /2/30\nApF!", "pF"),
        ("x = 3, z = 1\n3o!", "z = 1"),
        ("#CXRLE Pos=1,two\no!", "two"),
        (".O.\n..Q", "Q"),
        ("O O", " "),
        (".Q.\n..O\nOOO", "Q"),
        ("0 1\n1 0\n1 1", "0 1\n1 0\n1 1"),
        ("1 0\n0 1 0\n1 1 1", "1 0"),
        ("4,7\n5,7\n6,7", "4,7"),
        ("4 4\n.O.\n..O\nOOO", "4 4"),
        ("0 1 0\n0 0 1\n1 2 1", "1 2 1"),
        ("0 1 0 0\n0 0 2 0\n1 1 1 0", "2"),
        ("010\n01\n111", "01"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "D"),
        ("-X-\n..X", "."),
        ("[][]\n  [][]", "["),
        ("#N Glider x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "B3/S23bo$2bo$3o!"),
        ("#.#\nOOO", "#.#"),
        (".#.\n#.# top", "#.# top"),
        ("· ██·\n· · ██\n██████", "· ██·"),
        ("A:\nOOO\nThen:\nO\nO\nO", "O\nO\nO"),
        ("x = 3, y = 1, rul = B36/S23\n3o!", "rul"),
        ("x = 1, y = 1, rule = T\no!\n@RULE T\n@TABLE\nn_states:1", "1"),
        ("x = 3, y = 1, rule = B3/S233o!", "B3/S233o!"),
        ("x = 3, y = 1\n2o, o!\nx = 1, y = 1\no!", ","),
        ("0 1 0 top\n0 0 1\n1 1 1", "0 1 0 top"),
        ("top .O.\n..O\nOOO", "top .O."),
        ("#O.\n.OO\n.O.", "#O."),
        ("<!DOCTYPE html>", "<"),
        ("1,,1,1\n1,1,,1", "1,,1,1"),
        ("1,1,1,\n,1,1,1", ",1,1,1"),
        ("0 1 0    0 0 0\n0 0 1    1 0 1", "0 1 0    0 0 0"),
        (". O   O .\nO O   . O", ". O   O ."),
        ("010 000\n001 101", "010 000"),
        ("bob\nbbo\nooo", "b"),
        ("x = 3, y = 1, rul = HighLife\n3o!", "rul"),
        ("#Life 1.05\n#.#\n.*.", "#"),
        ("#Life 1.06\n1 2 3", "1 2 3"),
        ("#MCell 4.00\n#BOARD 9 by 9\n#L A", "9 by 9"),
    ] {
        let fault = reading(None, |reader| reader.file(text, &mut Vec::new())).expect_err(text);
        assert_eq!(&text[fault.range().unwrap()], part, "{text}");
    }
}

#[test]
fn spaces_are_dead_cells_where_nothing_else_is() {
    assert_eq!(cells(&file("  # #\n   #")), [(0, 0), (2, 0), (1, 1)]);
    assert_eq!(cells(&file("#-#\n##-")), [(0, 0), (2, 0), (0, 1), (1, 1)]);
}

#[test]
fn a_rule_line_counts_wherever_it_stands_unless_the_header_has_a_rule() {
    for (text, rule) in [
        ("x = 1, y = 1\n#r 23/36\no!", "B36/S23"),
        ("Rule = B36/S23\nx = 1, y = 1\no!", "B36/S23"),
        ("Rule = B36/S23\n1,1,1\n0,0,0", "B36/S23"),
        ("A replicator (B36/S23)\nOOO", "B36/S23"),
        ("!Rule: Day & Night\nOO", "B3678/S34678"),
        ("!Rule: B36/S23 HighLife\nOO", "B36/S23"),
        ("rule = \"B36/S23\"\nOO", "B36/S23"),
        ("; rule 23/36\nOO", "B36/S23"),
        ("It runs under B36/S23:T9,8.\nOO", "B36/S23:T9,8"),
        (r#"{"rule": "B36/S23", "grid": [[0,1,0],[1,1,1]]}"#, "B36/S23"),
        ("OO\n# rule: B2/S (Seeds)", "B2/S"),
        ("Rules: 2/3 of the cells die\nOO", "B3/S23"),
        ("# Rule: a cell needs three neighbours\nOO", "B3/S23"),
        (
            "#MCell 4.00\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2,2\n#L AH",
            "LifeHistory",
        ),
        ("x = 1, y = 1,\nrule = B36/S23\no!", "B36/S23"),
        ("x = 1, y = 1, rule = B36/S23 o!\n```", "B36/S23"),
        ("#r23/36\n2o\n!", "B36/S23"),
        ("o$\n#R B36/S23\no!", "B36/S23"),
        ("#R -4 -4\nx = 1, y = 1\no!\n#r 23/36", "B3/S23"),
        ("x = 1, y = 1, rule = B2/S\n#r 23/36\no!", "B2/S"),
        ("x = 1, y = 1, rule = R2,C0,S1,3,B2,N#, h = 1\no!", "R2,C0,S1,3,B2,N#"),
    ] {
        assert_eq!(file(text).rule().to_string(), rule, "{text}");
    }
}

#[test]
fn a_misspelt_rule_or_a_wrong_size_is_not_taken_for_a_title() {
    let fault =
        |heading: &str| format!("{heading}\n.O.\nOOO").parse::<Pattern>().err().map(|fault| fault.code());
    assert_eq!(fault("!Rule: Day and Nigth"), Some("gardner::life::unknown_rule"));
    assert_eq!(fault("Size: 4 x 4"), Some("gardner::life::bad_pattern"));
    assert_eq!([fault("Size: 3 x 2"), fault("Size 4")], [None, None]);
}

#[test]
fn a_definition_after_the_pattern_wins_and_is_saved_with_it() {
    let table = "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
    let pattern = file(&format!("x = 1, y = 1, rule = Life:P9,9\nA!\n@RULE Other\n@RULE Life\n{table}"));
    assert_eq!(pattern.advance(1, &Budget::default()).unwrap().state(0, 0), 2);
    let pair = file(
        "x = 2, y = 1, rule = Own\n2o!\n@RULE Own\n\n\
         @TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n1100",
    );
    for (pattern, format) in [
        (&pattern, Format::Rle),
        (&pattern, Format::Macrocell),
        (&pair, Format::Plaintext),
        (&pair, Format::Life105),
    ] {
        let again = file(&pattern.write(format, &Budget::default()).unwrap());
        assert_eq!(
            (&again, again.rule().definition(), again.comments()),
            (pattern, pattern.rule().definition(), None)
        );
    }
}

#[test]
fn a_file_gives_each_of_its_patterns() {
    for text in [
        "At the start:\n.....\n.###.\n\nAfter 1 tick:\n##\n##",
        ".....\n.OOO.\n\n.OO..\n.OO..",
        "2\n2 3\n...\n***\n2 2\n**\n**",
        "Input: grid = [[0,0,0],[1,1,1]]\nOutput: [[0,1,1],[0,1,1]]",
        "[[[0,0,0],[1,1,1]], [[0,1,1],[0,1,1]]]",
        "000\n111\n\n011\n011",
        "x = 3, y = 1\n3o!\nAnd a block:\n#N Block\nx = 2, y = 2\n2o$2o!",
        "3o!\n2o$2o!",
        "!Name: Blinker\nOOO\n!Name: Block\nOO\nOO",
        "Input: [[0,0,0],[1,1,1]]\nInput: [[1,1],[1,1]]",
        "#N One x = 3, y = 1 3o!\n#N Two x = 2, y = 2 2o$2o!",
        "Look:\n```\n...\nOOO\n```\nand [code]x = 2, y = 2\n2o$2o![/code]",
        "[M2]\n***$\n4 1 0 0 0\n[M2]\n**$**$\n4 1 0 0 0",
        "#Life 1.05\n***\n#Life 1.06\n0 0\n0 1\n1 0\n1 1",
    ] {
        assert_eq!(all(text), (vec![3, 4], vec![]), "{text}");
        let mut warnings = Vec::new();
        let first = reading(None, |reader| reader.file(text, &mut warnings));
        let message = first.err().or(warnings.pop()).unwrap();
        assert!(message.advice().unwrap().contains("all: true"), "{text}");
    }
}

#[test]
fn what_is_skipped_gets_a_warning() {
    for (text, population, blamed) in [
        ("#C first\n#CXRLE Pos=1,1\n3o!", 3, "#CXRLE Pos=1,1"),
        ("2 3 50\n...\nOOO", 3, "50"),
        ("OOO\nthe end", 3, "the end"),
        (".O.\nOOO\n\nx = 3, y = 1\n3o!", 3, ".O."),
        ("x = 3, y = 1\n3o!\n\nOOO\n.O.", 3, ".O."),
        ("Blinker:\n3o!\nBlock:\n2o$2o!", 3, "2o$2o!"),
        ("3o! 2o$2o!", 3, "2o$2o!"),
        (".O.\n   ..O\n   OOO", 5, "..O"),
        ("OXO\nOOX\nXXX", 9, "X"),
        ("```\n3o!\n```\n```python\nprint(1)\n```", 3, "print(1)"),
        ("..####\n####..\n..##..", 10, "..####"),
    ] {
        assert_eq!(all(text), (vec![population], vec![blamed]), "{text}");
    }
}

#[test]
fn golly_misreads_coordinates_beyond_32_bits() {
    let at = |x: i64| file(&format!("#CXRLE Pos={x},0\n2o!"));
    let warns = |x, format| at(x).golly_warning(format).is_some();
    assert!(warns((1 << 31) - 1, Format::Rle) && warns(-(1 << 31) - 1, Format::Life105));
    assert!(!warns((1 << 31) - 2, Format::Rle) && !warns(1 << 40, Format::Macrocell));
}

#[test]
fn every_format_keeps_a_files_comments() {
    let pattern =
        file("#N Glider\n#O R. K. Guy\n#CXRLE Pos=1,1\n#c Found in 1969.\nx = 3, y = 3\nbo$2bo$3o!\n# Go!");
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life105] {
        let again = file(&pattern.write(format, &Budget::default()).unwrap());
        assert_eq!(
            again.comments(),
            Some("#N Glider\n#O R. K. Guy\n#C Found in 1969.\n#C Go!\n"),
            "{format:?}"
        );
    }
}

#[test]
fn huge_counts_are_read_or_refused() {
    let far = format!("o{}bo!", "9".repeat(30));
    assert_eq!(file(&far).rle(&Budget::default()).unwrap().lines().last(), Some(far.as_str()));
    let budget = Budget::default().with_memory(1 << 30);
    let refused =
        Reader { under: None, files: &NoFiles, budget: &budget }.file("999999999999o!", &mut Vec::new());
    assert_eq!(refused.unwrap_err().code(), "gardner::limit::memory");
}

#[test]
fn gzip_reads_back_within_its_limit() {
    let (budget, bytes) = (Budget::default(), b"bo$2bo$".repeat(400_000));
    let packed = gzip::pack(&bytes, &budget).unwrap();
    assert!(gzip::is_packed(&packed));
    assert!(gzip::unpack(&packed, bytes.len(), &budget).unwrap() == Some(bytes.clone()));
    assert!(gzip::unpack(&packed, bytes.len() - 1, &budget).unwrap().is_none());
    let padded = [&packed[..], &packed, &[0; 512]].concat();
    assert!(gzip::unpack(&padded, 2 * bytes.len(), &budget).unwrap() == Some(bytes.repeat(2)));
    assert!(gzip::unpack(&packed[..packed.len() - 9], bytes.len(), &budget).is_err());
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let rules = ["Life", "B03/S23", "B36/S23:T901,900", "345/2/4", "/2/256:P900,0", "LifeHistory"];
    let runs = prop::collection::vec((-200..200_i64, -9..30_i64, 1..100_u64, any::<u8>()), 0..12);
    (prop::sample::select(rules.to_vec()), runs, 0..4_u8).prop_map(|(rule, runs, generation)| {
        let (rule, budget) = (rule.parse::<Rule>().unwrap(), Budget::default());
        let mut builder = Builder::new(&budget);
        for (x, y, len, state) in runs {
            builder.run(x, y, len, (u16::from(state) % rule.states()) as u8).unwrap();
        }
        builder.finish(rule, Default::default()).unwrap().with_generation(generation.into())
    })
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(256))]

    #[test]
    fn every_format_reads_back(pattern in patterns()) {
        let budget = Budget::default();
        let again = |format| file(&pattern.write(format, &budget).unwrap());
        for format in [Format::Rle, Format::Macrocell] {
            let read = again(format);
            prop_assert_eq!((&read, read.generation()), (&pattern, pattern.generation()));
        }
        if pattern.rule().states() == 2 && !pattern.is_odd_phase() {
            prop_assert_eq!(again(Format::Life105), pattern.with_generation(IBig::ZERO));
            let shape = |pattern: &Pattern| (pattern.rle_line(&budget).unwrap(), pattern.rule().clone());
            prop_assert_eq!(shape(&again(Format::Plaintext)), shape(&pattern));
        }
    }

    #[test]
    fn runs_are_read_as_a_plain_model_draws_them(
        runs in prop::collection::vec(
            ("([1-9]|[1-4][0-9]|[1-9][0-9]{2,3})?", "[bbooAC.$]|p[AF]|qA", "|| |\n|\n#C 1!\n> "),
            0..99,
        ),
        (far_x, far_y) in ("([1-9][0-9]{8,24})?", "([1-9][0-9]{8,24})?"),
    ) {
        let (budget, number) = (Budget::default(), |digits: &str| digits.parse().unwrap_or(IBig::ONE));
        let mut text = format!("x = 0, y = 0, rule = /2/50\n{far_y}${far_x}b");
        let (mut builder, mut x, mut y) = (Builder::new(&budget), number(&far_x), number(&far_y));
        for (count, symbol, gap) in &runs {
            text += &format!("{count}{gap}{symbol}");
            let states = [("b", 0), (".", 0), ("o", 1), ("A", 1), ("C", 3), ("pA", 25), ("pF", 30), ("qA", 49)];
            match states.iter().find(|(written, _)| written == symbol) {
                Some(&(_, state)) => {
                    builder.far_run(&x, &y, &number(count).try_into().unwrap(), state).unwrap();
                    x += number(count);
                }
                None => (x, y) = (IBig::ZERO, y + number(count)),
            }
        }
        prop_assert_eq!(file(&(text + "!")), builder.finish("/2/50".parse().unwrap(), Default::default()).unwrap());
    }

    #[test]
    fn a_literal_is_read_as_a_string_is(
        body in "\n( {0,3}([.O*o█]{0,5}|# a|!b) ?\r?\n){0,3}|\n( {0,3}([.#]{0,5}|#C a) ?\n){0,4}",
    ) {
        prop_assert_eq!(literal(&body), body.parse());
    }

    #[test]
    fn no_text_panics(
        start in "(|#Life 1.05|#Life 1.06|#MCell|\\[M2\\]|#CXRLE Pos=|x = 1, y = 1|x=1,y=1,rule=)",
        rest in "(#[LPRr] |#BOARD |#WRAP |[-0-9xy=, ]{1,3}|```|\\[code\\]|@RULE |[.*#bopA$!\n\r\u{a0}█]){0,16}",
    ) {
        let text = start + &rest;
        let budget = Budget::default().with_memory(1 << 29);
        if let Err(fault) = (Reader { under: None, files: &NoFiles, budget: &budget }).text(&text, &mut Vec::new()) {
            prop_assert!(fault.range().is_none_or(|range| text.get(range).is_some()));
        }
    }
}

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
    reading(None, |reader| reader.file(text)).unwrap_or_else(|fault| panic!("{text}: {fault}"))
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
        "#Life 1.06\n2 2\n1 0\n2\t1\n0 2\n1 2",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2\n#L .A$3A",
    ] {
        let pattern = file(text);
        assert_eq!((cells(&pattern), pattern.rule()), (GLIDER.to_vec(), &Rule::life()), "{text}");
    }
    assert_eq!(
        cells(&reading(None, |reader| reader.literal(" .O.\n      ..O\n      OOO ", None)).unwrap()),
        GLIDER
    );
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
    ] {
        assert_eq!(cells(&file(text))[0], first, "{text}");
    }
}

#[test]
fn under_overrides_the_header() {
    let under = |rule, text| reading(Some(rule), |reader| reader.text(text)).unwrap();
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
        ("1 0\n0 1 0\n1 1 1", "1"),
        ("x = 3, y = 1, rul = B36/S23\n3o!", "rul"),
        ("x = 1, y = 1, rule = T\no!\n@RULE T\n@TABLE\nn_states:1", "1"),
        ("x = 3, y = 1, rule = B3/S233o!", "B3/S233o!"),
        ("x = 3, y = 1\n2o, o!\nx = 1, y = 1\no!", ","),
        ("top: 0 1 0\n0 0 1\n1 1 1", "t"),
        ("#O.\n.OO\n.O.", "#O."),
        ("<!DOCTYPE html>", "<"),
        ("#Life 1.06\n1 2 3", "1 2 3"),
        ("#MCell 4.00\n#BOARD 9 by 9\n#L A", "9 by 9"),
    ] {
        let fault = reading(None, |reader| reader.file(text)).expect_err(text);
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
fn a_definition_after_the_pattern_wins_and_is_saved_with_it() {
    let table = "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
    let pattern = file(&format!("x = 1, y = 1, rule = Life:P9,9\nA!\n@RULE Other\n@RULE Life\n{table}"));
    assert_eq!(pattern.advance(1, &Budget::default()).unwrap().state(0, 0), 2);
    assert_eq!(file(&pattern.write(Format::Rle, &Budget::default()).unwrap()), pattern);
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
    let refused = Reader { under: None, files: &NoFiles, budget: &budget }.file("999999999999o!");
    assert_eq!(refused.unwrap_err().code(), "gardner::limit::memory");
}

#[test]
fn gzip_reads_back_within_its_limit() {
    let (budget, bytes) = (Budget::default(), b"bo$2bo$".repeat(400_000));
    let packed = gzip::pack(&bytes, &budget).unwrap();
    assert!(gzip::is_packed(&packed));
    assert!(gzip::unpack(&packed, bytes.len(), &budget).unwrap() == Some(bytes.clone()));
    assert!(gzip::unpack(&packed, bytes.len() - 1, &budget).unwrap().is_none());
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
            let plain = pattern.under(Rule::life(), &budget).unwrap().normalize(&budget).unwrap();
            prop_assert_eq!(again(Format::Plaintext), plain);
        }
    }

    #[test]
    fn the_quick_reader_agrees_with_the_plain_one(
        runs in "(([0-9]|[1-4][0-9]|[1-9][0-9]{2,3})?(\n| )?[bbooAC.$]|p[AF]|qA|\n){0,200}",
        end in "0?!?|\n!|\n! o\no|\n!\no|qF",
    ) {
        // Only the plain reader takes a comment between runs.
        let text = |gap| format!("x = 0, y = 0, rule = /2/50\no\n{gap}{runs}{end}");
        let read = |gap| reading(None, |reader| reader.file(&text(gap)));
        prop_assert_eq!(read("").map_err(|fault| fault.code()), read("#\n").map_err(|fault| fault.code()));
    }

    #[test]
    fn the_file_readers_agree_with_the_grammar(
        body in prop_oneof![
            "( *(#C a|! b|#CXRLE Pos=-3,1 Gen=2)\n){0,2}\
             ( *x = [1-9], y = [1-9](, rule = (23/3/30|LifeHistory|Life:T400,400))?\n)?\
             (([1-9][0-9]?)?([bo.$]|[ABp]?A)[ \n]?){1,30}\n?!( 2o)?\n? *",
            "( {0,3}([.O*o█]{0,5}|# a|!b) ?\r?\n){0,5} {0,3}[.X]{0,3}",
            "( {0,3}([.#]{0,5}|#C a) ?\n){0,5} {0,3}[.#]{0,3}",
        ],
        under in prop::option::of(prop::sample::select(vec!["HighLife", "//99:T401,400"])),
    ) {
        let drawing = Drawing::read(&body);
        prop_assume!(drawing.is_some());
        let read = |drawing| {
            let pattern = reading(under, |reader| reader.literal(&body, drawing));
            pattern.map(|pattern| (pattern.generation().clone(), pattern))
        };
        prop_assert_eq!(read(drawing.as_ref()), read(None));
    }

    #[test]
    fn the_short_cuts_for_strings_agree_with_the_full_readers(text in "[.O*\n]{0,20}|[0-3bo$]{0,12}o!") {
        let read = |text: &str| reading(Some("HighLife"), |reader| reader.text(text)).map_err(|fault| fault.code());
        prop_assert_eq!(read(&text), read(&format!("# a comment\n{text}")));
    }

    #[test]
    fn no_text_panics(
        start in "(|#Life 1.05|#Life 1.06|#MCell|\\[M2\\]|#CXRLE Pos=|x = 1, y = 1|x=1,y=1,rule=)",
        rest in "(#[LPRr] |#BOARD |#WRAP |[-0-9xy=, ]{1,3}|```|\\[code\\]|@RULE |[.*#bopA$!\n\r\u{a0}█]){0,16}",
    ) {
        let text = start + &rest;
        let budget = Budget::default().with_memory(1 << 29);
        if let Err(fault) = (Reader { under: None, files: &NoFiles, budget: &budget }).text(&text) {
            prop_assert!(fault.range().is_none_or(|range| text.get(range).is_some()));
        }
    }
}

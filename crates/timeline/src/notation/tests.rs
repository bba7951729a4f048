//! What the reader accepts, what it refuses, and that its fast path changes neither.

use proptest::prelude::*;

use super::*;
use crate::Timeline;

fn events(text: &str) -> String {
    format!("{:?}", parse(text).unwrap())
}

fn refusal(text: &str) -> (String, String) {
    let fault = parse(text).unwrap_err();
    (text[fault.range().unwrap()].to_owned(), fault.0.help.unwrap_or_default())
}

#[test]
fn events_are_read_as_people_write_them() {
    for text in [
        "100 T-50 A",
        "100,t−50,a",
        "# trip\r100\rT – 50 # back\r\nA#end",
        "\u{feff}1_00\u{a0}T-50\u{3000}A\n",
        "[\"100\", \"T-50\", \"A\"]",
        "[100,'T-50',“A”,]",
    ] {
        assert_eq!(events(text), "[100, T-50, A]", "{text}");
    }
    assert_eq!(events(" # nothing"), "[]");
    assert_eq!(events("[1,200]"), "[1, 200]");
    assert_eq!(events("1,20,3000, 400"), "[1, 20, 3000, 400]");
}

#[test]
fn calendar_years_are_read_as_people_write_them() {
    for text in
        ["from -44 T=1955 T=-3", "# Rome\nFROM − 44,t = +1_955\tT=−3", r#"["from -44", "T=1955", "T=-3"]"#]
    {
        assert_eq!(text.parse::<Timeline>().unwrap().to_string(), "from -44 T=1955 T=-3", "{text}");
    }
    assert_eq!(events("from 0 T=5"), "[T=5]");
}

#[test]
fn several_timelines_are_told_apart() {
    let found = |text: &str| {
        let Cases { timelines, doubt } =
            cases(text, &Budget::default()).map_err(|fault| fault.to_string())?;
        let all = timelines.into_iter().map(|range| text[range].parse::<Timeline>().unwrap().to_string());
        Ok(all.collect::<Vec<_>>().join(" | ") + if doubt.is_some() { "?" } else { "" })
    };
    for (text, wanted) in [
        ("2 # cases\r\n\r\n100 T-50\r\n# the second\r\n7", "100 T-50 | 7"),
        ("from 5 A\n3\n", "from 5 A | 3"),
        ("[2]\n[\"A\"]\n[]", "2 | A | "),
        ("from 5\n100  # waits\n# and then\nA\n", "from 5 100 A"),
        ("100\nA\n", "100 A"),
        ("100", "100"),
        ("2\n\n100\nA\n\nT-5\n1\n", "100 A | T-5 1"),
        ("9\nA\n\nT-5\n", "9 A | T-5"),
        ("2\nA\nT-1\n", "A | T-1?"),
        ("0\n", ""),
        ("", ""),
    ] {
        assert_eq!(found(text), Ok(wanted.to_owned()), "{text}");
    }
    assert_eq!(found("3\n1 A\n2 A\n"), Err("the count is 3, but the file has 2 timelines".to_owned()));
}

#[test]
fn a_count_above_one_timeline_is_suspected() {
    let is_suspected = |text: &str| suspected_count(text, parse(text).unwrap().len()).is_some();
    assert_eq!(["2\n1 A\nT-5\n", "# cases\n1\n1 A", "3\n1 A T-5\n"].map(is_suspected), [true; 3]);
    assert_eq!(["2\nA\nT-5\n", "2 A T-5", "1\nA", "3\n1 A\nT-5 1", "1", ""].map(is_suspected), [false; 6]);
}

#[test]
fn batches_join_up_even_inside_quotes() {
    for piece in ["T+1 ", "\"T+1\", "] {
        let text = piece.repeat(1000);
        let mut written = Vec::new();
        read(&text, &Budget::default(), |_, range| written.push(&text[range])).unwrap();
        assert_eq!(written, ["T+1"; 1000]);
    }
}

#[test]
fn errors_are_blamed_with_a_suggestion() {
    for (text, blamed, suggestion) in [
        ("100 T5", "T5", "`T+5`"),
        ("100 -5", "-5", "`T-5`"),
        ("A 1,000,000 5", "1,000,000", "`1000000`"),
        ("T-1,000", "T-1,000", "`T-1000`"),
        ("1 000 T-5", "1 000", "`1000`"),
        ("T-2\u{202f}050\u{202f}000", "T-2\u{202f}050\u{202f}000", "`T-2050000`"),
        ("100T-5", "100T-5", "space"),
        ("1'000", "1'000", "an event is"),
        ("1.5", "1.5", "an event is"),
        ("(n)", "(n)", "an event is"),
        ("[1, 2", "[", ""),
        ("[1, 2]\n[3]", "[", "all: true"),
        ("10 from 1985", "from 1985", "`T=1955`"),
        ("from 1 A\nfrom 2 A", "from 2", "all: true"),
        ("from: 1985", "from:", "`from 1985`"),
        ("from 1,985", "from 1,985", "`from 1985`"),
        ("from 44 BC", "BC", "`-44`"),
        ("from 1985 A", "from 1985", "Timeline"),
        ("T=-1000000000000000001", "T=-1000000000000000001", ""),
        ("1 1000000000000000001", "1000000000000000001", ""),
    ] {
        let (got, help) = refusal(text);
        assert!(got == blamed && help.contains(suggestion), "{text}: {got}, {help}");
    }
}

#[test]
fn a_note_is_a_comment_on_the_same_line() {
    assert_eq!(note(", ## meets himself \n5"), Some("meets himself"));
    assert_eq!([" 5 # later", "\n# below", " #", " } # outside"].map(note), [None; 4]);
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(3000))]

    #[test]
    fn the_fast_path_agrees_with_the_grammar(
        text in r"((A|from|T[+=-]|T=?[+-]?[0-9]{1,3}|[0-9]{1,4}|[019]{18,20}|[,#a_\[\]])[ \n\t]{0,2}){0,7}",
        padding in 0..40usize,
    ) {
        // The grammar reads the first batch, and then the fast path takes over.
        let text = "t+1 ".repeat(padding) + &text;
        let (mut fast, mut slow) = (Vec::new(), Vec::new());
        let fast_end = read(&text, &Budget::default(), |event, range| fast.push((event, range))).map(drop);
        let mut reader = Reader::new(&text, Written::AsData).unwrap();
        let mut take = |item, range| {
            if let Item::Event(event) = item {
                slow.push((event, range));
            }
            Ok(())
        };
        let slow_end = std::iter::repeat_with(|| reader.batch(&mut take)).find(|more| *more != Ok(true));
        prop_assert_eq!((fast, fast_end), (slow, slow_end.unwrap().map(drop)));
    }
}

#[test]
fn a_literal_has_holes_and_no_lower_case_alternator() {
    let items = read_literal("from ( ) ( ) T-(  ) T=( ) A").unwrap();
    let hole = |form, negated| Item::Hole { form, negated };
    let wanted = [
        (hole(Form::FirstYear, false), 0..8),
        (hole(Form::Live, false), 9..12),
        (hole(Form::Jump, true), 13..19),
        (hole(Form::JumpTo, false), 20..25),
        (Item::Event(Event::ALTERNATOR), 26..27),
    ];
    assert_eq!(items, wanted);
    assert_eq!(read_literal("1 a").unwrap_err().range(), Some(2..3));
}

//! Tests of rule files.

use proptest::prelude::*;

use super::tests::{blamed, rule};
use super::*;

/// Files by name and text, in the order that they are found. They are in a folder called `here`.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl RuleFiles for Files<'_> {
    fn find(&self, file_name: &str, skip: usize) -> Result<Lookup, Fault> {
        Ok(match self.0.iter().filter(|(name, _)| *name == file_name).nth(skip) {
            Some(&(_, text)) => Lookup::Found { path: format!("here/{file_name}"), text: text.to_owned() },
            None => Lookup::Missing(Some(format!("no {file_name} in here"))),
        })
    }
}

fn from_file(text: &str) -> Result<Rule, Fault> {
    Rule::from_file(text, &NoFiles, &Budget::default())
}

#[test]
fn a_name_finds_its_file_or_says_where_it_looked() {
    let (files, budget) = (Files(&[("B3S23x.rule", include_str!("WireWorld.rule"))]), Budget::default());
    let found = Rule::parse("B3S23x:P9,9", &files, &budget).unwrap();
    assert_eq!((found.to_string().as_str(), found), ("B3S23x:P9,9", rule("WireWorld:P9,9")));
    let missing = Rule::parse("Codd", &files, &budget).unwrap_err();
    assert!(missing.0.help.unwrap().contains("no Codd.rule in here"));
    let broken = Rule::parse("Bad", &Files(&[("Bad.rule", "@TABLE")]), &budget).unwrap_err();
    assert_eq!(broken.0.text.unwrap().0, "here/Bad.rule");
}

#[test]
fn a_file_of_colours_decorates_the_built_in_rule() {
    let files =
        Files(&[("WireWorld.rule", "@RULE WireWorld\n@COLORS\n0 0 0 250 0 0 red\n3 1 2 3 wire\n9 1 1 1")]);
    let found = Rule::parse("WireWorld", &files, &Budget::default()).unwrap();
    assert_eq!(found, rule("WireWorld"));
    assert_eq!(
        [0, 1, 2, 3].map(|state| found.colour(state)),
        [None, Some([0; 3]), Some([125, 0, 0]), Some([1, 2, 3])]
    );
}

fn table(lines: &str) -> String {
    format!(
        "@RULE T\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n{lines}\n@COLORS\n1 2 3 4"
    )
}

#[test]
fn a_table_binds_variables_and_takes_the_first_fit() {
    let text = table("var a={2,3}\nvar b={a}\n202121 # first\na,0,b,1,b,a\n1,0,b,1,b,b");
    let rule = from_file(&text).unwrap();
    let Kernel::Table(table) = rule.kernel() else { panic!("{rule:?}") };
    let next = |[centre, n, e, s, w]: [u8; 5]| table.next(&[0, n, 0, w, centre, e, 0, s, 0]);
    let cases = [[2, 0, 2, 1, 2], [2, 2, 1, 2, 0], [1, 0, 3, 1, 3], [1, 0, 2, 1, 3], [3, 0, 2, 1, 2]];
    assert_eq!(cases.map(next), [1, 1, 3, 1, 3]);
}

#[test]
fn a_tree_asks_about_north_first_and_the_centre_last() {
    // Each cell takes the state of the one to its north.
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    let text = format!("@RULE Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}");
    assert_eq!(from_file(&text).unwrap(), rule("MAPAAD//w"));
}

#[test]
fn a_broken_rule_file_is_blamed_on_its_part() {
    let tree = |nodes| format!("@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n{nodes}");
    for (text, part) in [
        ("x = 3".to_owned(), "x = 3"),
        ("@RULE T\n@COLORS".to_owned(), "T"),
        (table("0,1,0,0,0,4"), "4"),
        (table("0,q,0,0,0,1"), "q"),
        (table("0,1,0,1"), "0,1,0,1"),
        (table("var a={1,2}\n0,1,0,0,0,a"), "a"),
        (table("000001"), "@TABLE"),
        (table("").replace("rotate4", "rotate8"), "rotate8"),
        (tree("1 0 1\n2 0 7"), "7"),
        (tree("1 0 1\n3 0 0"), "0"),
        (tree("1 0 1"), "5"),
    ] {
        assert_eq!(blamed(&text, from_file(&text)), part);
    }
}

#[test]
fn a_file_of_colours_does_not_hide_a_later_file() {
    let (colours, wires) = ("@RULE Wires\n@COLORS\n1 7 8 9", include_str!("WireWorld.rule"));
    let files =
        Files(&[("Wires.rule", colours), ("Wires.rule", "@RULE Wires\n@ICONS"), ("Wires.rule", wires)]);
    let budget = Budget::default();
    for found in [Rule::parse("Wires", &files, &budget), Rule::from_file(colours, &files, &budget)] {
        assert_eq!(found.map(|it| (it.colour(1), it)).unwrap(), (Some([7, 8, 9]), rule("WireWorld")));
    }
    let broken = Files(&[("Wires.rule", colours), ("Wires.rule", "@RULE Wires\n@TABLE")]);
    assert_eq!(Rule::parse("Wires", &broken, &budget).unwrap_err().0.text.unwrap().1, broken.0[1].1);
}

#[test]
fn a_rule_without_colours_takes_those_of_its_family() {
    let (coloured, shared) = (table(""), "@RULE A-b-shared\n@COLORS\n1 7 8 9");
    let plain = coloured.replace("@COLORS", "@NAMES");
    let files = Files(&[("A-b-1.rule", &plain), ("A-b-2.rule", &coloured), ("A-b-shared.rule", shared)]);
    let colour = |name| Rule::parse(name, &files, &Budget::default()).unwrap().colour(1);
    assert_eq!(["A-b-1", "A-b-2"].map(colour), [Some([7, 8, 9]), Some([2, 3, 4])]);
}

#[test]
fn tables_that_golly_reads_alike_are_equal() {
    for (written, meant) in [
        ("var a={2,1}\nvar b={1,2}\n0,a,0,b,0,a", "0,2,0,1,0,2\n0,2,0,2,0,2\n0,1,0,1,0,1"),
        ("var b={1,2}\nvar a={1,2}\n0,b,b,a,a,b", "0,1,1,1,1,1\n0,1,1,2,2,1\n0,2,2,2,2,2"),
        ("0,1,0,0,0,2\nSymmetries: none\n1,0,0,0,0,0", "symmetries:none\n010002\n100000"),
        ("0,1,0,0,0,2 grow: here\n020003; there\n0,3,0,0,0,1;", "010002\n020003\n030001"),
    ] {
        assert_eq!(from_file(&table(written)).unwrap(), from_file(&table(meant)).unwrap(), "{written}");
    }
}

#[test]
fn a_table_of_two_states_may_have_birth_on_0() {
    let text = table("000001\n111110").replace("n_states:4", "n_states:2");
    assert_eq!(from_file(&text).unwrap(), rule("B0/S0123V"));
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(256))]

    #[test]
    fn a_damaged_rule_file_never_panics(
        at in 150..680_usize,
        cut in 0..9_usize,
        filling in "[0-9a,{}=:@\n é]{0,4}",
    ) {
        let mut text = include_str!("WireWorld.rule").to_owned();
        text.replace_range(at..at + cut, &filling);
        if let Err(fault) = from_file(&text) {
            prop_assert!(text.get(fault.range().unwrap()).is_some());
        }
    }
}

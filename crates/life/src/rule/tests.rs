//! Tests of rule notation.

use proptest::prelude::*;

use super::*;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

pub(super) fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|fault| panic!("{text}: {fault}"))
}

/// The text that a fault points at.
pub(super) fn blamed<T: fmt::Debug>(text: &str, result: Result<T, Fault>) -> &str {
    &text[result.expect_err(text).range().expect(text)]
}

#[test]
fn rules_are_spelled_in_one_form_that_golly_reads() {
    for (written, spelled) in [
        ("b3s23", "B3/S23"),
        ("S23/B36", "B36/S23"),
        ("3/S23", "B3/S23"),
        ("23/B3", "B3/S23"),
        (" B33 / S32 ", "B3/S23"),
        ("B234", "B234/S"),
        ("/", "B/S"),
        ("Day & Night", "B3678/S34678"),
        ("birth 3 # born\n survival 2..=3;", "B3/S23"),
        ("birth 2; survival none; states 3", "/2/3"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B4-qjrtwz/S1-c", "B4aceikny/S1e"),
        ("B3aceikj_S2a2c", "B3-nqry/S2ac"),
        ("B3/S2\u{2013}i34q", "B3/S2-i34q"),
        ("b2s34h", "B2/S34H"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("1/2/3v", "1/2/3V"),
        ("w30", "W30"),
        ("mapcPHtQg==", "MAPcPHtQg"),
        ("MAPcPHtQg/3", "MAPcPHtQg/3"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,s33-57,b34-45:t5", "R5,C0,M0,S33..57,B34..45,NM:T10,10"),
        ("Life:t20", "B3/S23:T20,20"),
        ("Life:T0,0", "B3/S23"),
        ("Life:T20-25,18", "B3/S23:T20-5,18"),
        ("Life:K20,18", "B3/S23:K20,18*"),
        ("Life:K20*+3,18", "B3/S23:K20*+1,18"),
        ("Life:K21*+1,18", "B3/S23:K21*,18"),
        ("wireworld:S9", "WireWorld:S9"),
        ("b3s23history", "LifeHistory"),
        ("Life-History:T9,9", "LifeHistory:T9,9"),
        ("HighLife Super", "B36/S23Super"),
        ("B3Super", "B3/SSuper"),
        ("b2s34hhistory", "B2/S34HHistory"),
        ("B3/S2-i34qInvestigator", "B3/S2-i34qInvestigator"),
        ("MAPAPHtQgHistory", "MAPAPHtQgHistory"),
        ("Conway--History", "B3/S2-ei3History"),
        ("Conway++", "B3/S234c"),
        ("Conway--", "B3/S2-ei3"),
        ("life-without-death", "B3/S012345678"),
        ("jvn29", "JvN29"),
        ("R2,C2,S3,1-2,7,8,B5,4,NM", "R2,C0,S1-3,7-8,B4-5"),
        ("r2,c2,s1,b3,nx", "R2,C0,S1,B3,NX"),
        ("R3,C2,S,B4,N#:T9,9", "R3,C0,S,B4,N#:T9,9"),
        ("R2,C2,S1,B3,NL:T3,3", "R2,C0,S1,B3,NL:T8,8"),
        ("R1,C3,S1,B2,nw1a2111011,012l", "R1,C3,S1,B2,NW1A2111011,012L"),
        ("R3,C2,M0,S24..31,B24..28,NG", "R3,C0,M0,S24..31,B24..28,NG"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s7t10", "R2,C4,M1,S7..10,B7..8,NM"),
        ("r2b0000c0s0003e0z", "R2,C0,S0,6-10,B7-8"),
        ("R2,C0,M1,S0..3,B3..3,NM", "R2,C0,M1,S1..3,B3..3,NM"),
        ("R2,C0,M1,S0..0,B3..25,NM", "R2,C0,S,B3-24"),
        ("R2,C0,M1,S3..5,B0..2,NM:T9,9", "R2,C0,M0,S2..4,B0..2,NM:T9,9"),
        ("R1,C0,M1,S0..3,B3..3,NW121202121", "R1,C0,M0,S0..3,B3..3,NW121202121"),
        ("MAPAAAAAIAAAAAAAAAAAAAAAASuper", "MAPAAAAAIAAAAAAAAAAAAAAAASuper"),
    ] {
        assert_eq!(rule(written).to_string(), spelled, "{written}");
        assert_eq!(rule(written), rule(spelled), "{written}");
    }
}

#[test]
fn rules_that_do_the_same_are_equal() {
    for life in [LIFE_AS_MAP, "23/3/2", "1,3,3,3,4", "R1,C0,M0,S2..3,B3..3,NC", "B3/S2aceikn3"] {
        assert_eq!(rule(life), Rule::life(), "{life}");
        assert_eq!(rule(life).counts(), Rule::life().counts());
    }
    assert_eq!(rule("R2,C0,M1,S6..11,B6..8,NM"), rule("R2,C0,M0,S5..10,B6..8,NM"));
    for other in ["AntiLife", "B3/S23:T9,9", "23/3/3", "B3/S23H"] {
        assert_ne!(rule(other), Rule::life(), "{other}");
    }
}

#[test]
fn birth_on_0_is_emulated() {
    let phases = |text| match rule(text).kernel() {
        Kernel::Moore(moore) => moore.phases,
        other => panic!("{other:?}"),
    };
    assert_eq!(phases("AntiLife"), phases("Life"));
    assert_eq!(phases("B0124-k/S1c25"), [phases("B34k5678/S01-c34678")[0], phases("B367c/S4-k678")[0]]);
    assert!(rule("R2,C2,S2-3,B0,3:T12,12").flashes() && !rule("R2,C3,S2-3,B0,3:T12,12").flashes());
    assert!(rule("B03/S23").flashes() && !rule("AntiLife").flashes());
}

#[test]
fn hensel_letters_share_out_every_arrangement() {
    let born = |text: &str| match rule(text).kernel() {
        Kernel::Moore(moore) => (0..512).filter(|&square| moore.phases[0].get(square)).count(),
        other => panic!("{other:?}"),
    };
    for count in 1..8 {
        let letters = ('a'..='z').filter(|&letter| hensel::letter_bit(count, letter).is_ok());
        let each: usize = letters.map(|letter| born(&format!("B{count}{letter}/S"))).sum();
        assert_eq!(each, born(&format!("B{count}/S")), "{count}");
    }
}

#[test]
fn a_bad_rule_is_blamed_on_its_part() {
    for (text, part) in [
        ("B39/S23", "9"),
        ("B7/SH", "7"),
        ("B1a/S", "a"),
        ("B3/B2", "B2"),
        ("B3/S23?", "?"),
        ("23/3/257", "257"),
        ("23/03/3", "23/03/3"),
        ("birth 3; survival 23", "23"),
        ("birth 99999999999", "99999999999"),
        ("birth 3; birth 2", "birth"),
        ("W111", "W111"),
        ("MAPabc", "MAPabc"),
        ("R501,C0,M1,S1..2,B1..2,NM", "501"),
        ("R1,C0,M0,S2..9,B3..3,NM", "2..9"),
        ("R2,C0,M0,S2..9,B3..3,NM:S9", "S9"),
        ("Life:T9+1,9+1", "T9+1,9+1"),
        ("Life:K0*,9", "K0*,9"),
        ("HihgLife:T9", "HihgLife"),
        ("Life++", "Life++"),
        ("Life-", "Life-"),
        ("-Life", "-Life"),
        ("LostHistory", "LostHistory"),
        ("B03/S23Super", "B03/S23Super"),
        ("23/3/4History", "23/3/4History"),
        ("R2,C2,S1,B3,NQ", "Q"),
        ("R2,C2,S1,B3,N@12", "@12"),
        ("R2,C2,S1,25,B3", "25"),
        ("R2,C2,M1,S1,5,B3", "1,5"),
        ("R51,C2,S1,B3,NG", "51"),
        ("R2,C3,S1,B0", "R2,C3,S1,B0"),
    ] {
        assert_eq!(blamed(text, text.parse::<Rule>()), part);
    }
}

#[test]
fn every_alias_is_a_rule_with_a_name_of_its_own() {
    for (name, spelling) in aliases::ALIASES {
        assert_eq!(rule(name).to_string(), *spelling, "{name}");
    }
}

#[test]
fn history_and_super_rules_know_their_base() {
    assert_eq!(rule("B36/S23Super:T9,9").base(), Some(rule("HighLife:T9,9")));
    assert_eq!(rule("LifeInvestigator").base(), None);
    let hexagonal = rule("MAPAAAAAIAAAAAAAAAAAAAAAAHistory").base().unwrap();
    assert_eq!(rule(&hexagonal.to_string()), hexagonal);
    assert_ne!(rule("MAPAAAAAIAAAAAAAAAAAAAAAA"), hexagonal);
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(256))]

    #[test]
    fn what_parses_reads_back_equal(
        text in "([BSbsgRW]?[0-9aceinqz-]{0,4}[/,]?){1,3}[HV]?(:[PTKCS][0-9*+,-]{0,7})?|\\PC{0,12}"
    ) {
        match text.parse::<Rule>() {
            Ok(parsed) => {
                prop_assert_eq!(rule(&parsed.to_string()).to_string(), parsed.to_string());
                prop_assert_eq!(rule(&parsed.to_string()), parsed);
            }
            Err(fault) => prop_assert!(text.get(fault.range().unwrap()).is_some()),
        }
    }

    #[test]
    fn the_short_cut_agrees_with_the_grammar(text in "B([0-9]?-?[aceikz]{0,2}){0,3}/S([1-7]-?[ce]{0,2}|[089]){0,4}") {
        let full = Notation::read(&text).and_then(|it| it.compile(&text, &NoFiles, &Budget::default()));
        let spelled = |rule: Rule| (rule.to_string(), rule);
        if let Some(short) = notation::compile_common(&text) {
            prop_assert_eq!(Some(spelled(short)), full.ok().map(spelled));
        }
    }

    #[test]
    fn transitions_make_a_rule_and_read_back(bits in any::<u128>()) {
        let transitions = Transitions(bits & Transitions::ALL.0);
        prop_assert_eq!(transitions.rule(2).unwrap().transitions(), Some(transitions));
        let named = transitions.names().fold(0, |all, name| all | Transitions::named(&name).unwrap().0);
        prop_assert_eq!(named, transitions.0);
    }

    #[test]
    fn a_rule_of_greater_range_reads_back_equal(
        text in "R[12],C[023],(M[01],)?S([0-9](-[5-9])?,){1,2}B([0-9](-[5-9])?,){1,2}\
                 N([MNC2BD+X*#HA3LG]|@[0-9a-f]{2}L?|W[0-9a-f]{9}(,[0-3]{2})?)(:T9)?"
    ) {
        if let Ok(parsed) = text.parse::<Rule>() {
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }
}

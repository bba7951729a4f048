//! Property tests of the whole language, most of which feed it nonsense.

mod bytecode;
mod model;

use std::time::Duration;

use gardner_base::Budget;
use proptest::prelude::*;

use super::{Builtin, Intrinsic};
use crate::Session;

/// The source of a value of any general type.
fn values() -> impl Strategy<Value = String> {
    let text = prop::collection::vec(any::<char>(), 0..6).prop_map(|text| {
        format!("\"{}\"", text.into_iter().flat_map(char::escape_unicode).collect::<String>())
    });
    let float = any::<f64>().prop_filter("finite", |x| x.is_finite()).prop_map(|x| format!("{x:e}"));
    let word = prop::sample::select(
        &["none", "true", "2..=5", "'if'", "'a b'", "solved(2, 3)", "rule('23/36')"][..],
    );
    prop_oneof![text, float, any::<i128>().prop_map(|n| n.to_string()), word.prop_map(str::to_owned)]
        .prop_recursive(3, 16, 4, |inner| {
            let entry = (inner.clone(), inner.clone()).prop_map(|(key, value)| format!("({key}): {value}"));
            prop_oneof![
                prop::collection::vec(inner, 0..4).prop_map(|items| format!("[{}]", items.join(", "))),
                prop::collection::vec(entry, 0..4).prop_map(|entries| format!("{{{}}}", entries.join(", "))),
            ]
        })
}

const SCRAPS: &str = "( ) [ ] { } , ; : . .. ..= = += == < + - * // ^ => \" ' \\ # \n \n x x f 0 1 2.5 é let fn if else for in \
    while break return try not and assert board timeline rule pattern under T A _ $ ! len push map";

const ARGUMENTS: &str = "none true 0 1 -1 3 2^63 -2^63 2^63-1 10^30 0.5 1e300 '' 'é1' 'B3/S23' [] [[]] [1,2] [[0,1]] ['a',1] \
    {} {a:1} 0..3 5..0 0..10^30 len x=>x solved(2) solved(1,3) timeline{} timeline{9,T-5,A} rule{B2/S} pattern{} pattern{OOO}";

const NUMBERS: &str = "0 1 -1 7 2^53+1 2^63-1 -2^63 2^63 0.0 -0.0 1.0 0.5 -0.5 2.5 -2.5 \
    0.49999999999999994 2.0^53 1e18 1e300 55296 'a' {a:1} 'añb' [1,2] 0..3 none";

/// Runs a script, which may fail but not panic, and draws its error.
fn survive(script: &str) {
    let budget = Budget::default().with_timeout(Duration::from_millis(20));
    if let Err(error) = Session::new().sandboxed().with_budget(budget).run("fuzz.gdn", script) {
        assert!(error.render().contains(error.code()) && error.to_json().contains(error.code()), "{script}");
    }
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(400))]

    #[test]
    fn repr_reads_back_equal(source in values()) {
        let written = Session::new().run("value.gdn", &format!("repr({source})")).unwrap();
        assert_eq!(crate::transcript("back.gdn", &format!("({written}) == ({source})")), "true\n");
    }

    #[test]
    fn no_text_panics(scraps in prop::collection::vec(prop::sample::select(SCRAPS.split(' ').collect::<Vec<_>>()), 0..12)) {
        survive(&format!("let x = [1]; fn f(x) {{ x }}\n{}", scraps.join(" ")));
        survive(&scraps.concat());
        crate::syntax::tokens(&scraps.concat());
    }

    #[test]
    fn no_call_panics(
        builtin in any::<prop::sample::Index>(),
        arguments in prop::collection::vec(prop::sample::select(ARGUMENTS.split_whitespace().collect::<Vec<_>>()), 1..4),
    ) {
        let builtin = builtin.get(&crate::stdlib::LIBRARY.builtins);
        let others = arguments[1..].iter().take(builtin.parameters.len().saturating_sub(1));
        survive(&format!("let x = {}; x.{}({})", arguments[0], builtin.name, others.copied().collect::<Vec<_>>().join(", ")));
    }
}

#[test]
fn endless_recursion_through_a_built_in_meets_a_limit() {
    let error = Session::new().run("deep.gdn", "fn down(n) { [n].map(down) }\ndown(0)").unwrap_err();
    assert_eq!(error.code(), "gardner::limit::call_depth");
}

/// A call by another name cannot be compiled to an intrinsic.
#[test]
fn intrinsics_agree_with_their_built_ins() {
    let values = NUMBERS.split(' ').collect::<Vec<_>>().join(", ");
    let calls = |builtin: &Builtin| match builtin.intrinsic? {
        Intrinsic::Length | Intrinsic::Unary(_) => Some(&["(a)"][..]),
        Intrinsic::Pair(_) => Some(&["(a, b)"][..]),
        Intrinsic::Get | Intrinsic::Fold(_) => Some(&["(a, b)", "(a, b, 1)"][..]),
        Intrinsic::Push | Intrinsic::Add | Intrinsic::Pop => None,
    };
    for builtin in &crate::stdlib::LIBRARY.builtins {
        for arguments in calls(builtin).unwrap_or_default() {
            let script = format!(
                "let [f, values] = [{0}, [{values}]]
                 fn seen(result) {{ repr(result.get('value', result.get('code'))) }}
                 product(values, values).filter(([a, b]) => seen(try {0}{arguments}) != seen(try f{arguments}))",
                builtin.name
            );
            assert_eq!(crate::transcript("call.gdn", &script), "[]\n", "{}{arguments}", builtin.name);
        }
    }
}

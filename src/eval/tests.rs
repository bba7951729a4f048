//! Holds the compiler and the machine to a plain model, and feeds the whole language nonsense.

use std::time::Duration;

use proptest::prelude::*;

use crate::{Budget, Session};

/// The variables of a generated program: a global, a local and a local that a closure shares.
type State = [i128; 3];
const NAMES: [&str; 3] = ["a", "b", "c"];

/// An expression as source, and what it does.
#[derive(Clone)]
struct Term(String, std::rc::Rc<dyn Fn(&mut State) -> i128>);

impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn term(source: String, run: impl Fn(&mut State) -> i128 + 'static) -> Term {
    Term(source, std::rc::Rc::new(run))
}

/// Combines terms in one of the ways that the compiler treats specially. Many change a variable midway.
fn combine(form: u8, v: usize, Term(x, run_x): Term, Term(y, run_y): Term) -> Term {
    let name = NAMES[v];
    match form {
        0 => term(format!("({x} - {y} + {name})"), move |s| run_x(s) - run_y(s) + s[v]),
        1 => term(format!("({name} * 3 % 1000 + {x})"), move |s| (s[v] * 3).rem_euclid(1000) + run_x(s)),
        2 => term(format!("({x} // -7 + {y} % -7)"), move |s| {
            (-run_x(s)).div_euclid(7) - (-run_y(s)).rem_euclid(7)
        }),
        3 => term(format!("(if {name} < {x} or {y} == 0 {{ 1 }} else {{ {name} }})"), move |s| {
            let before = s[v];
            if before < run_x(s) || run_y(s) == 0 { 1 } else { s[v] }
        }),
        4 => term(format!("(if true {{ {name} += {x}; {y} }})"), move |s| {
            let before = s[v];
            s[v] = before + run_x(s);
            run_y(s)
        }),
        5 => term(format!("(if true {{ {name} = {x} - {name} - {y}; {name} }})"), move |s| {
            s[v] = run_x(s) - s[v] - run_y(s);
            s[v]
        }),
        6 => term(format!("[{name}, {x}, {name}, {y}].sum()"), move |s| s[v] + run_x(s) + s[v] + run_y(s)),
        7 => term(format!("(try if true {{ let t = {x}; fail(t) }}).message.int()"), move |s| run_x(s)),
        8 => term(format!("minus(q: {x}, p: {y})"), move |s| -run_x(s) + run_y(s)),
        9 => term(format!("(if true {{ let m = {{k: [{x}]}}; m.k[0] -= {y}; m.k.pop() }})"), move |s| {
            run_x(s) - run_y(s)
        }),
        10 => term(
            format!("(if true {{ let t = 0; for i in 0..3 {{ if i == 1 {{ continue }}; t += {x} }}; t }})"),
            move |s| run_x(s) + run_x(s),
        ),
        _ => term(format!("bump({x})"), move |s| {
            let by = run_x(s);
            (s[0], s[2]) = (s[0] + 1, s[2] + by);
            by
        }),
    }
}

fn terms() -> impl Strategy<Value = Term> {
    let number = prop_oneof![-9..10i64, any::<i64>()].prop_map(|n| term(format!("({n})"), move |_| n.into()));
    let variable = (0..3usize).prop_map(|v| term(NAMES[v].to_owned(), move |state| state[v]));
    prop_oneof![number, variable].prop_recursive(4, 24, 2, |inner| {
        (0..12u8, 0..3usize, inner.clone(), inner).prop_map(|(form, v, x, y)| combine(form, v, x, y))
    })
}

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

/// Runs a script, which may fail but not panic, and draws its error.
fn survive(script: &str) {
    let budget = Budget::default().with_timeout(Duration::from_millis(20));
    if let Err(error) = Session::new().sandboxed().with_budget(budget).run("fuzz.gdn", script) {
        assert!(error.render().contains(error.code()) && error.to_json().contains(error.code()), "{script}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn programs_do_what_the_model_does(Term(source, run) in terms()) {
        let mut state = [1, 2, 3];
        let result = run(&mut state);
        let script = format!(
            "fn minus(p, q) {{ p - q }}\nlet a = 1\n\
             fn main() {{ let b = 2; let c = 3; fn bump(n) {{ a += 1; c += n; n }}; [{source}, a, b, c] }}\nmain()\n\
             let [a, b, c] = [1, 2, 3]; fn bump(n) {{ a += 1; c += n; n }}; [{source}, a, b, c]"
        );
        assert_eq!(crate::transcript("model.gdn", &script), format!("{:?}\n", [result, state[0], state[1], state[2]]).repeat(2));
    }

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

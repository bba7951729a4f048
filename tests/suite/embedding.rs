//! The API for host programs.

use std::fs::File;

use gardner::{Budget, Session, Value};

use crate::support::Folder;

#[test]
fn values_from_the_host_keep_their_types() {
    let mut session = Session::new();
    let trip = gardner::timeline::parse("5 T-2 A").unwrap();
    let items: Vec<Value> = vec![true.into(), 7.into(), 0.5.into(), f64::NAN.into(), "a".into(), trip.into()];
    session.set("x", Value::record([("items", Value::from(items))]));
    let seen = session.run("a.gdn", "repr(x)").unwrap();
    assert_eq!(seen.as_str(), Some(r#"{items: [true, 7, 0.5, none, "a", timeline { 5 T-2 A }]}"#));
}

#[test]
fn a_registered_function_keeps_state_and_its_error_can_be_caught() {
    let (mut session, mut total) = (Session::new(), 0);
    session.register("tally_up", move |arguments| {
        total += arguments.first().and_then(Value::as_i64).ok_or("not a number")?;
        Ok(total.into())
    });
    session.run("a.gdn", "[1, 2, 3].map(tally_up)\n(try tally_up('x')).message").unwrap();
    assert_eq!(session.take_output(), "[1, 3, 6]\nnot a number\n");
}

#[test]
fn output_is_streamed_except_into_a_transcript() {
    let folder = Folder::with(&[]);
    let log = File::create(folder.0.path().join("log")).unwrap();
    let mut session = Session::new().in_folder(folder.0.path()).with_output(log);
    session.run("a.gdn", "print(1)\nassert read('log') == \"1\\n\"").unwrap();
    assert_eq!((session.transcript("b.gdn", "2"), folder.read("log")), ("2\n".into(), "1\n".into()));
}

#[test]
fn a_transcript_leaves_earlier_output_in_the_session() {
    let mut session = Session::new();
    session.run("setup.gdn", "print(1); eprint(2)").unwrap();
    assert_eq!(session.run_tests("a.gdn", "3")[0].transcript(), "3\n");
    assert_eq!(session.transcript("b.gdn", "4"), "4\n");
    assert_eq!(session.take_output() + &session.take_error_output(), "1\n2\n");
}

#[test]
fn an_early_cancel_stops_one_run() {
    let budget = Budget::default();
    let mut session = Session::new().with_budget(budget.clone());
    budget.cancel();
    assert_eq!(session.run("a.gdn", "while true { }").unwrap_err().code(), "gardner::limit::interrupted");
    assert!(session.run("a.gdn", "for i in 0..10 { }").is_ok());
}

#[test]
fn run_tests_gives_every_outcome() {
    let results = gardner::run_tests("a.gdn", "0\ntest 'bad' { 1; assert false }\ntest 'good' { 2 }");
    let outcomes: Vec<_> =
        results.iter().map(|test| (test.name(), test.passed(), test.transcript().lines().next())).collect();
    assert_eq!(
        outcomes,
        [(None, true, Some("0")), (Some("bad"), false, Some("1")), (Some("good"), true, Some("2"))]
    );
}

#[test]
fn a_function_runs_only_in_its_own_session() {
    let (mut first, mut second) = (Session::new(), Session::new());
    first.register("seven", |_| Ok(7.into()));
    let functions = first.run("first.gdn", "let n = 1\n[x => x + n, abs, seven]").unwrap();
    second.set("given", functions.clone());
    second.register("fetch", move |_| Ok(functions.clone()));
    for call in ["given[0](1)", "fetch()[0](1)", "[1].map(given[0])", "parallel_map(0..9, given[0])"] {
        let error = second.run("second.gdn", &format!("fn own(x) {{ x }}\n{call}")).unwrap_err();
        assert_eq!(error.message(), "this function belongs to another session", "{call}");
    }
    assert_eq!(
        second.run("second.gdn", "help(given[0]); given[1](-2) + given[2]()").unwrap().as_i64(),
        Some(9)
    );
    first.set("back", second.get("given").unwrap());
    assert_eq!(first.run("first.gdn", "back[0](1)").unwrap().as_i64(), Some(2));
}

#[test]
fn records_from_an_earlier_run_gain_different_fields() {
    let mut session = Session::new();
    session.run("1", "let ps = [{n: 1}, {n: 2}]").unwrap();
    session.run("2", r#"ps[0].a = "A"; ps[1].b = "B""#).unwrap();
    assert_eq!(session.run("3", "ps.map(p => p.a)").unwrap_err().code(), "gardner::value::missing_key");
}

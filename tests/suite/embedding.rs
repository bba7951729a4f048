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

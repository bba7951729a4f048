//! What the compiler makes, and what that copies when it runs.

use crate::eval::bytecode::{Bytecode, Op, Operand, Register};
use crate::eval::{Interpreter, World};
use crate::host::Capture;
use crate::source::Source;
use crate::value::Value;

fn after_running(script: &str) -> Interpreter {
    let mut interpreter = Interpreter::new(&crate::stdlib::LIBRARY, World::new(Capture::default()));
    interpreter.run_last(&Source::new("test.gdn", script)).unwrap();
    interpreter
}

#[test]
fn disassembly() {
    let scripts = [
        "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }",
        "fn total(rows) { let sum = 0; for i in 0..len(rows) { sum += rows[i].x }; sum }",
        "fn counter(step) { let n = 0; () => { n += step; n } }",
        "fn grow(xs, f) { let ys = f(xs); let zs = try f(ys); [ys, zs] }",
        "fn grow(s, f, a) { s.xs = f(s.xs); s.xs = s.xs + a + a; s }",
        "fn put(&xs, x) { xs.push(x) }; let rows = [[]]; put(&rows[0], 1)",
    ];
    let shown = scripts
        .map(|script| format!("{script}\n\n{}\n", after_running(script).program.chunks[0].disassemble()));
    let shown = shown.join("\n");
    insta::assert_snapshot!(shown);
}

#[test]
fn the_verifier_refuses_unsound_code() {
    let chunk = &after_running("let xs = [1]; fn f(k) { xs[k] = k }; xs[0] = 2").program.chunks[0];
    let (first, far) = (Register::FIRST, Register::nth(99));
    let inside = chunk.code.prototypes[0].entry.address;
    for op in [
        Op::Copy { to: first, from: far },
        Op::Clear { first, count: 99 },
        Op::Constant { to: first, constant: far },
        Op::Jump { target: 99 },
        Op::Jump { target: inside },
        Op::Assign { value: chunk.code.paths[1].root, path: 1 },
        Op::Echo { value: chunk.code.paths[0].root },
    ] {
        let mut code = chunk.code.clone();
        let last = code.ops.len() - 2;
        code.ops[last] = op;
        assert_eq!(code.verify(chunk.constants.len()), Err(last as u32), "{op:?}");
    }
    let endless = Bytecode {
        ops: vec![Op::Echo { value: Operand::variable(first) }],
        registers: 1,
        ..Bytecode::default()
    };
    assert_eq!(endless.verify(0), Err(0));
}

/// The bytes that a statement copies when it is repeated, with its variables at the top level and in a function.
fn bytes_copied(statement: &str) -> [u64; 2] {
    let functions = "fn with(xs, x) { xs.push(x); xs }; fn put(&xs, x) { xs.push(x) }; fn id(x) { x }";
    let body = format!(
        "let xs = list(0..99); let s = {{xs: list(0..99), n: 1}}; let g = [list(0..99)]; let t = 'x'.repeat(999)
         let m = to_map((0..99).map(i => [i, list(0..99)]))
         for i in 0..50 {{ {statement} }}
         print(len([xs, s, g, t, m]))"
    );
    [body.clone(), format!("fn main() {{ {body} }}; main()")]
        .map(|script| after_running(&format!("{functions}\n{script}")).memory.copies.bytes.values().sum())
}

#[test]
fn a_value_that_replaces_itself_is_not_copied() {
    let long_body = format!("let ys = with(xs, i); {} xs = ys", "if i > 9 { s.n += 1 };".repeat(300));
    for statement in [
        "xs = with(xs, i)",
        "xs = with(xs, len(xs))",
        "xs = with(xs, if i > 3 { xs[0] } else { 0 })",
        "xs = xs.with(1).with(2)",
        "xs = xs + [i] + [len(xs)]",
        "s.xs = with(s.xs, s.n + len(s.xs))",
        "s.xs = s.xs.with(1).with(s.n)",
        "g[i - i] = with(g[0], i)",
        "m[0] = with(m.get(0, []), i)",
        "let _ = try if true { m[0] = m.get(0, []) + [id(i)] }",
        "let _ = try if true { t = t + id('a') + t[0] }",
        "(() => { t += id('a'); s.xs = s.xs + [1] + [2] })()",
        "let row = g[0]; g[0][1] = row[0]",
        "put(&s.xs, i); g[0].put(len(g[0]))",
        "let f = put; xs.f(i)",
        "let f = with; xs = xs.f(i)",
        "let f = with; let ys = xs.f(id(i)); xs = ys.f(len(ys))",
        "let ys = xs; if i < 0 { print(ys) }; ys = i + 1; xs[0] = ys + i",
        "let ys = xs; if i < 0 { print(ys) }; ys = g[0]; xs[0] = ys[0]",
        "for [key, _] in m { if key > 0 { m.remove(key); break } }",
        &long_body,
    ] {
        assert_eq!(bytes_copied(statement), [0, 0], "{statement}");
    }
    assert_eq!(bytes_copied("let ys = xs; ys[0] = i; s.n += ys[0]"), [50 * 99 * 16; 2]);
}

#[test]
fn a_long_slice_is_left_to_the_slow_path_where_the_budget_is_checked() {
    for whole in [Value::from(vec![true; 10_000]), Value::from("x".repeat(10_000))] {
        let is_quick = |start| whole.quick_slice(&Value::Int(start), &Value::Unset).is_some();
        assert_eq!([1, 9_900].map(is_quick), [false, true]);
    }
}

#[test]
fn a_receiver_that_may_be_lent_is_read_before_the_arguments() {
    let script = "let top = [1]
        fn change() { top = [9]; 2 }
        fn apply(f) { let xs = [1]; let given = xs.f(if true { xs = [9]; 2 }); [given, xs, xs.f(3), xs] }
        let f = [(xs, x) => xs + [x]][0]
        print(apply(f), top.f(change()), apply((&xs, x) => xs.push(x)))";
    let expected = "[[1, 2], [9], [9, 3], [9]] [1, 2] [none, [9, 2], none, [9, 2, 3]]\n";
    assert_eq!(crate::transcript("order.gdn", script), expected);
}

//! Makes random programs by filling the holes in templates.
//!
//! A hole is `$` and a letter for its kind. Now and then an expression's hole gets another kind, so that variables
//! change type and operations fail. The same variables are globals, locals and captured in turn.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// Each part can run as a script of its own.
const PROGRAM: &[&str] = &[
    "fn caught(r) { if r.ok { r.value } else { 0 } }
     fn with(list, item) { list.push(item); list }
     fn put(&list, item) { list.push(item); item }
     fn swap(&p, &q) { [p, q] = [q, p] }",
    "$D",
    "let h = p => p",
    "fn f(p, q = a) { $S; $S; $I }",
    "$S",
    "$S",
    "test 'undone' { $S; $U; $P }",
    "$S",
    "fn locals() {\n$D\n$S\n$S\n$S\n$S\n$P\n}",
    "fn captured() {\n$D\nfn f(p, q = b) { $S; $S; $I }\nlet h = f\n$S\n$S\n$S\n$P\n}",
    "locals(); captured()",
    "rs = parallel_map(0..3, n => { $D; $S; {n: [n, a, xs]} })",
    "$R",
    "$R; $P",
    "$D",
    "print((try if true { $V }).ok, (try if true { $V }).ok, (try if true { $V }).ok)",
    "$R",
    "$U\n$U\n$R\n$P",
];

/// How many parts come before the first statement that prints.
pub(super) const DEFINITIONS: usize = 4;

const DECLARATIONS: &str = "let [a, b, x] = [3, 9223372036854775805, 0.5]; let xs = [1, 2, 3]; let ys = xs; \
    let g = [xs, [4, 5]]; let r = {k: xs, n: 7}; let m = {(1): 1}; let s = 'añb'; let t = set(xs); let v = none; \
    let rs = [{n: 1}, {n: 2}]";

/// For each kind of hole: the forms for when the program is deep enough, and the others. ` ¦ ` separates forms.
const KINDS: &[(char, &str, &str)] = &[
    (
        'I',
        "a ¦ a ¦ b ¦ b ¦ 0 ¦ 1 ¦ 2 ¦ (-3) ¦ 7 ¦ r.n ¦ 9223372036854775807 ¦ (-9223372036854775808) ¦ 4294967296",
        "($I + $I) ¦ ($I - $I) ¦ ($I * $I) ¦ (3 * $I) ¦ ($I + $I + $I) ¦ ($I // $I) ¦ ($I % $I) ¦ ($I // 4) \
         ¦ ($I % 8) ¦ ($I % 7) ¦ ($I & $I) ¦ ($I | $I) ¦ ($I << 2) ¦ ($I << 62) ¦ ($I >> 3) ¦ ($I ^ 2) \
         ¦ (-$I) ¦ (~$I) ¦ xor($I, $I) \
         ¦ abs($I) ¦ min($I, $I) ¦ max($I, $I, $I) ¦ $I.min($I, $I) ¦ floor($F) ¦ len($L) ¦ len($T) ¦ $L[$K] ¦ xs[$K] \
         ¦ g[$K][$K] ¦ r.k[$K] ¦ m.get($Y, 0) ¦ m[$Y] ¦ xs.pop() ¦ ys.pop(0) ¦ g[$K].pop() ¦ $C ¦ $C ¦ h($I) \
         ¦ (if $B { $I } else { $I }) ¦ (if true { $U; $I }) ¦ caught(try $I) ¦ (p => { $U; p + $I })($I) \
         ¦ put(&xs, $I) ¦ g[$K].put($I) ¦ put(&r.k, $I) ¦ ((q, &p) => { $U; p += q; p })($I, &a)",
    ),
    (
        'F',
        "x ¦ 0.25 ¦ 2.0 ¦ 1e300",
        "($F + $F) ¦ ($F * $I) ¦ ($I - $F) ¦ ($I / $F) ¦ (-$F) ¦ abs($F) ¦ max($F, $I)",
    ),
    (
        'T',
        "s ¦ s ¦ 'a' ¦ 'é' ¦ '' ¦ 'abc'",
        "($T + $T) ¦ ($T + $T + $T) ¦ $T[$K] ¦ \"<{$I}>\" ¦ (if true { $U; $T })",
    ),
    (
        'L',
        "xs ¦ xs ¦ ys ¦ r.k ¦ [] ¦ [5, 6]",
        "[$I] ¦ [$I, $I] ¦ ($L + $L) ¦ ($L + $L + $L) ¦ g[$K] ¦ with($L, $I) ¦ $L.map(p => p + $I) \
         ¦ (0..2).map(p => { $U; $I }) ¦ (if true { $U; $L })",
    ),
    (
        'B',
        "true ¦ false ¦ (a < b) ¦ (a % 2 == 0) ¦ (v == none)",
        "($I < $I) ¦ ($I >= $I) ¦ ($I == $I) ¦ ($I <= $F) ¦ ($F > $F) ¦ ($A != $A) ¦ ($T == $T) ¦ ($T < $T) ¦ ($L < $L) \
         ¦ ($I in $L) ¦ ($Y not in m) ¦ ($Y in t) ¦ (not $B) ¦ ($B and $B) ¦ ($B or $B or $B) ¦ (try $A).ok",
    ),
    (
        'A',
        "v ¦ v ¦ none ¦ r ¦ g ¦ t",
        "$I ¦ $F ¦ $T ¦ $L ¦ $B ¦ {k: $L, n: $I} ¦ {n: $I, k: $L} ¦ {($Y): $A} ¦ [$A, $A]",
    ),
    // An index, and a key.
    ('K', "0 ¦ 0 ¦ 1 ¦ -1 ¦ a % 2", "$I % 2 ¦ $I % 3 - 1"),
    ('Y', "1 ¦ 1 ¦ 2 ¦ 1.0 ¦ a ¦ b ¦ 'k' ¦ xs", "$I ¦ $T ¦ $L"),
    // A statement that may fail, and one that is guarded.
    (
        'U',
        "a += 1 ¦ b += 1 ¦ xs.push(a) ¦ ys = xs ¦ s += 'z' ¦ r.n += 1 ¦ [a, b] = [b, a]",
        "a = $I ¦ b = $I ¦ a += $I ¦ b *= $I ¦ a //= $I ¦ a %= $I ¦ b -= $I ¦ a = a + $I + $I ¦ x = $F ¦ x *= $F \
         ¦ v = $A ¦ xs = $L ¦ ys = $L ¦ xs += $L ¦ xs = xs + $L + $L ¦ xs = with(xs, $I) ¦ xs = xs.with($I) ¦ s += $T \
         ¦ s += 'xyz'[$K] ¦ s += s \
         ¦ s = s + $T + $T ¦ s = $T + s ¦ xs[$K] = $I ¦ ys[$K] += $I ¦ g[$K][$K] = $I ¦ g[$K][$K] -= $I ¦ g[$K] = $L \
         ¦ g[$K] += $L ¦ g[$K].push($I) ¦ g.push($L) ¦ xs.push($I) ¦ ys.insert(0, $I) ¦ r.n = $I ¦ r.n *= $I \
         ¦ r.k = r.k + $L ¦ r.k[$K] = $I ¦ r.k.push($I) ¦ r.more = $A ¦ r = {n: $I, k: $L} ¦ m[$Y] = $I ¦ m[$Y] += $I \
         ¦ t.add($Y) ¦ t = t | set($L) | set($L) ¦ t -= set($L) ¦ [xs[$K], ys[$K]] = [$I, $I] ¦ [a, r.n] = $L \
         ¦ [xs[0], xs[-1]] = [xs[-1], xs[0]] ¦ h = p => { $U; p } ¦ print($A) ¦ assert $B ¦ if $B { $U } else { $U } \
         ¦ if true { let old = xs; $U; print(old) } ¦ if true { let a = $I; let [xs, s] = [$L, $T]; $U; print(a, xs, s) } \
         ¦ if true { let row = g[$K]; row.push($I); $U; g[$K] = row } ¦ if true { let [p, q] = $L; $U; a = p - q } \
         ¦ for i in 0..3 { $S; if $B { continue }; a += i } ¦ for i in $L { $U; if $B { break }; b += i } \
         ¦ for i in b..=b + 2 { a = i } ¦ for [p, q] in m { $U; v = [p, q] } ¦ for c in $T { s = c + s } \
         ¦ if true { let n = 0; while n < 3 and $B { n += 1; let _ = try if true { $U; if $B { break } } } } \
         ¦ if true { let fs = []; for i in 0..2 { fs.push(() => { i += $I; i }) }; print(fs[0](), fs[1](), fs[0]()) } \
         ¦ if true { fn down(n) { if n == 0 { return $I }; $U; down(n - 1) + n }; a = down(2) } \
         ¦ a = (() => { for i in $L { let _ = try if $B { return i } }; $I })() \
         ¦ xs = with(xs, len(xs) + $I) ¦ r.k = with(r.k, $I) ¦ r.k = r.k.with(r.n).with($I) + $L ¦ r.k = r.k + $L + $L \
         ¦ g[$K] = with(g[$K], $I) ¦ m[$Y] = m.get($Y, 0) + $I ¦ r.n = r.n + $I + $I ¦ b = b + $I + $I \
         ¦ for i in xs { if $B { $U; break } } ¦ if true { let row = $L; let _ = try $I + row[$K]; print(row[0]) } \
         ¦ swap(&a, &b) ¦ swap(&g[$K], &r.k) ¦ swap(&xs[$K], &xs[0]) ¦ swap(&m[$Y], &ys[$K]) \
         ¦ ((&xs) => { $U; swap(&xs, &ys); $U })(&g[$K]) ¦ ((&a) => { (() => { $U; a += 1 })(); $U })(&r.n) \
         ¦ if true { let w = if $B { put } else { with }; print(ys.w(1)) }",
    ),
    // One expression runs on several kinds of value, though its handler is chosen for the first.
    (
        'V',
        "print(0)",
        "for [p, q, w] in [[$N, $N, $N], [$N, $N, $N], [x, $F, $F], [$N, $N, $N]] { print(caught(try $O)) } \
         ¦ for [p, q, w] in [[$F, $F, $F], [$I, $I, $I], [$N, $N, $N], [$T, $T, $T]] { print(caught(try $O)) } \
         ¦ for [p, q, w] in [[$W, 0, $K], [$W, 1, 1], [$W, $K, $Y], [$W, 0, 0]] { print(caught(try $X)) }",
    ),
    ('N', "a ¦ b ¦ 1 ¦ (-3) ¦ 7 ¦ 4294967296 ¦ x ¦ 1e300", "$I ¦ $I ¦ $F"),
    (
        'O',
        "(p % 4) ¦ (p // 4) ¦ (p / q) ¦ (p - q) ¦ (p * 2.0) ¦ (p < q) ¦ (p >= 1) ¦ (p != q)",
        "(p * q + w) ¦ (w - p * q) ¦ ((p + q) % w) ¦ (w % (p - q)) ¦ ((p - q) * w) ¦ (p * q * w) ¦ (p + q - 1) \
         ¦ (p * p - w) ¦ (if true { let n = p + q; n - n }) ¦ (if true { let n = p * q; n + w })",
    ),
    (
        'W',
        "xs ¦ g ¦ r ¦ rs ¦ m ¦ s",
        "[true, false] ¦ ['a', none] ¦ {n: 1, k: xs} ¦ {k: [true], n: true} ¦ with(with(with([1, 0], 1), 1), 0) \
         ¦ [with(with(with([1, 0], 1), 1), 0), xs] ¦ with(with(with([true, false], true), true), true) ¦ g ¦ rs",
    ),
    (
        'X',
        "p[q] ¦ p.n ¦ (if p[q] { 1 } else { 2 }) ¦ (if p.n { 1 } else { 2 })",
        "p[q][w] ¦ p[q].n ¦ p.k[q] ¦ (p[q] == w) ¦ (p[q] != 'a') ¦ (p.n == 1) ¦ (p[q] == none) ¦ (() => p[q][w])() \
         ¦ (if true { p[q] += 1; p }) ¦ (if true { p[q][w] = q; p }) ¦ (if true { p.k.push(q); p })",
    ),
    // Records that share their keys gain different fields, which one place then reads.
    (
        'R',
        "rs[0].u = 1; rs[1].w = 2 ¦ print(rs.map(p => caught(try p.u)))",
        "rs[1].u = 3; $R ¦ rs[0].w = 4; $R ¦ rs[-1].w = 5; rs[0].u = 6; print(rs.map(p => caught(try p.w)))",
    ),
    (
        'S',
        "print((try if true { $U }).ok)",
        "print((try if true { $U; $U }).ok) ¦ print((try (() => { $U })()).ok)",
    ),
];

struct Generator {
    random: Pcg64,
    /// `f` is not called from inside itself, which would never end.
    is_in_f: bool,
}

pub(super) fn program(seed: u64) -> Vec<String> {
    let mut generator =
        Generator { random: Pcg64::new(seed.into(), gardner_base::testing::seed().into()), is_in_f: false };
    let mut line = |line: &str| {
        generator.is_in_f = line.starts_with("fn f(");
        generator.fill(line, 4) + "\n"
    };
    PROGRAM.iter().map(|part| part.lines().map(&mut line).collect()).collect()
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u64() as usize % bound
    }

    fn fill(&mut self, template: &str, depth: usize) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &self.hole(piece.chars().next().unwrap(), depth);
            text += &piece[1..];
        }
        text
    }

    fn hole(&mut self, kind: char, depth: usize) -> String {
        let template = match kind {
            'D' => DECLARATIONS,
            'P' => "print(a, b, x, xs, ys, g, r, m, s, t, v, rs)",
            'C' if self.is_in_f => "a",
            'C' => ["f($I)", "f($I, $I)", "$I.f()"][self.below(3)],
            'I' | 'F' | 'T' | 'L' | 'B' if self.below(60) == 0 => "($A)",
            _ => {
                let &(_, simple, compound) = KINDS.iter().find(|(known, ..)| *known == kind).unwrap();
                let is_simple = depth == 0 || self.below(if kind == 'U' { 8 } else { 3 }) == 0;
                let forms: Vec<&str> = if is_simple { simple } else { compound }.split(" ¦ ").collect();
                forms[self.below(forms.len())]
            }
        };
        self.fill(template, depth.saturating_sub(1))
    }
}

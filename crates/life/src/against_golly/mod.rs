//! Runs seeded random rules, grids and soups here and in Golly's `bgolly`, and compares every cell.
//!
//! Debian's Golly 3 lacks some families. Those are held to the `.txt` files here, which Golly 5.1 computed.

mod dice;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use gardner_base::{Budget, Fault};

use self::dice::Dice;
use crate::format::{Format, Reader};
use crate::grid::Grid;
use crate::{Lookup, NoFiles, Pattern, Rule, RuleFiles};

/// Cases for each family, unless `GARDNER_GOLLY_CASES` asks for another number.
const CASES: u64 = 25;
const MAX_STEPS: u32 = 60;

/// Recorded cases are short, so that their files stay small.
const RECORDED_CASES: u64 = 60;
const MAX_RECORDED_STEPS: u32 = 4;

/// Makes a rule's text. It may leave rule files in the folder.
type MakeRule<'a> = &'a dyn Fn(&mut Dice, &Path) -> String;

impl RuleFiles for &Path {
    fn find(&self, file_name: &str, skip: usize) -> Result<Lookup, Fault> {
        let text = fs::read_to_string(self.join(file_name)).ok().filter(|_| skip == 0);
        Ok(text.map_or(Lookup::Missing(None), |text| Lookup::Found { path: file_name.to_owned(), text }))
    }
}

fn bgolly() -> PathBuf {
    env::var_os("BGOLLY").map_or_else(|| "bgolly".into(), PathBuf::from)
}

fn skip(what: &str) {
    // The test harness would swallow `eprintln!`.
    let _ = writeln!(io::stderr(), "skipped: Golly is not installed, so nothing was compared with {what}");
}

/// A soup, and how far to run it with one of Golly's algorithms.
struct Case<'a> {
    algorithm: &'a str,
    folder: &'a Path,
    /// The rule as it was made, which need not be how it prints.
    written: String,
    soup: Pattern,
    steps: u32,
}

impl<'a> Case<'a> {
    fn new(algorithm: &'a str, folder: &'a Path, make: MakeRule<'_>, seed: u64, max_steps: u32) -> Case<'a> {
        let (mut dice, budget) = (Dice::new(seed), Budget::default());
        let written = make(&mut dice, folder);
        let soup = dice.soup(Rule::parse(&written, &folder, &budget).unwrap(), &budget);
        Case { algorithm, folder, written, soup, steps: 1 + dice.below(max_steps) }
    }

    /// Only macrocell output tells where the cells are, and only the hashing algorithms write it.
    fn is_placed(&self) -> bool {
        !matches!(self.algorithm, "QuickLife" | "Larger than Life")
    }

    fn ours(&self) -> String {
        self.line(&self.soup.advance(self.steps.into(), &Budget::default()).unwrap())
    }

    fn theirs(&self) -> String {
        let (Case { algorithm, folder, written, soup, steps }, budget) = (self, Budget::default());
        let rule = soup.rule().to_string();
        let file = soup.write(Format::Rle, &budget).unwrap().replace(&rule, written);
        fs::write(folder.join("in.rle"), &file).unwrap();
        let (out, end) = (if self.is_placed() { "out.mc" } else { "out.rle" }, soup.generation() + steps);
        let _ = fs::remove_file(folder.join(out));
        let arguments = ["-a", algorithm, "-s", "./", "-m", &end.to_string(), "-o", out, "in.rle"];
        let run = Command::new(bgolly()).args(arguments).current_dir(folder).output().unwrap();
        let text = fs::read_to_string(folder.join(out)).unwrap_or_else(|_| panic!("{file}\n{run:?}"));
        assert!(text.contains(&format!(" {rule}\n")), "{written} is not spelled {rule} in\n{text}");
        self.line(
            &Reader { under: None, files: folder, budget: &budget }.file(&text, &mut Vec::new()).unwrap(),
        )
    }

    /// The rule, the steps, and the place and cells of an outcome.
    fn line(&self, end: &Pattern) -> String {
        let budget = Budget::default();
        let corner = end.bounds().filter(|_| self.is_placed()).unwrap_or_default();
        let unbounded = end.under(end.rule().on(Grid::PLANE), &budget).unwrap();
        let cells = unbounded.normalize(&budget).unwrap().rle_line(&budget).unwrap();
        format!("{} {} {},{} {cells}", self.written, self.steps, corner.x, corner.y)
    }
}

/// Compares soups under the rules that `make` gives.
fn compare(algorithm: &str, make: impl Fn(&mut Dice, &Path) -> String) {
    if Command::new(bgolly()).output().is_err() {
        return skip(algorithm);
    }
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..env::var("GARDNER_GOLLY_CASES").map_or(CASES, |cases| cases.parse().unwrap()) {
        let case = Case::new(algorithm, folder.path(), &make, seed, MAX_STEPS);
        let (ours, Case { written, steps, .. }) = (case.ours(), &case);
        assert!(ours == case.theirs(), "seed {seed} differs after {steps} steps under {written}");
    }
}

/// Compares soups with a file of Golly 5's results, and with Golly itself if `BGOLLY` names one.
fn compare_with_record(name: &str, algorithm: &str, make: impl Fn(&mut Dice, &Path) -> String) {
    let (folder, path) = (tempfile::tempdir().unwrap(), format!("src/against_golly/{name}.txt"));
    let case = |seed| Case::new(algorithm, folder.path(), &make, seed, MAX_RECORDED_STEPS);
    if env::var_os("GARDNER_GOLLY_RECORD").is_some() {
        fs::write(&path, (0..RECORDED_CASES).map(|seed| case(seed).theirs() + "\n").collect::<String>())
            .unwrap();
    }
    let record = fs::read_to_string(&path).unwrap();
    let mut lines = record.lines();
    (0..RECORDED_CASES).for_each(|seed| assert_eq!(Some(&*case(seed).ours()), lines.next(), "seed {seed}"));
    if env::var_os("BGOLLY").is_some() {
        compare(algorithm, make);
    }
}

#[test]
fn totalistic_rules() {
    compare("HashLife", |dice, _| {
        let (letter, counts) = dice.neighbourhood();
        format!("B{}/S{}{}{letter}{}", dice.some(counts), dice.some("0"), dice.some(counts), dice.grid())
    });
}

#[test]
fn isotropic_rules() {
    compare("HashLife", |dice, _| {
        format!("B{}/S{}{}", dice.with_letters(), dice.with_letters(), dice.grid())
    });
}

#[test]
fn birth_on_0() {
    compare("QuickLife", |dice, _| {
        let (letter, counts) = dice.neighbourhood();
        format!("B0{}/S{}{letter}{}", dice.some(counts), dice.some(counts), dice.grid())
    });
}

#[test]
fn map_and_wolfram_rules() {
    compare("QuickLife", |dice, _| match dice.below(4) {
        0 => format!("W{}{}", 2 * dice.below(128), dice.grid()),
        _ => format!("MAP{}{}", dice.base64(), dice.grid()),
    });
}

#[test]
fn generations_rules() {
    compare("Generations", |dice, _| {
        let (states, (letter, counts)) = (dice.pick(&[3, 4, 5, 9, 30, 256]), dice.neighbourhood());
        match dice.below(4) {
            1 => format!("{}/{states}{}", dice.quiescent_map(), dice.grid()),
            0 => format!("{}/{}/{states}{}", dice.with_letters(), dice.with_letters(), dice.grid()),
            _ => format!("{}/{}/{states}{letter}{}", dice.some(counts), dice.some(counts), dice.grid()),
        }
    });
}

#[test]
fn larger_than_life_rules() {
    compare("Larger than Life", |dice, _| {
        let (range, states, shape) =
            (1 + dice.below(6), dice.pick(&[0, 0, 3, 7]), dice.pick(&['M', 'N', 'C']));
        let half = range * (range + 1);
        // Golly 3 and Golly 5 disagree on counts of 0.
        let mut limits = || {
            let least = 1 + dice.below(half);
            format!("{least}..{}", least + dice.below(half))
        };
        let (survival, birth, middle) = (limits(), limits(), dice.below(2));
        let size = format!("{},{}", 12 + dice.below(70), 12 + dice.below(70));
        let grid = dice.pick(&[":T*", ":P*", ""]).replace('*', &size);
        format!("R{range},C{states},M{middle},S{survival},B{birth},N{shape}{grid}")
    });
}

#[test]
fn hrot_rules() {
    compare_with_record("hrot", "Larger than Life", |dice, _| {
        let (range, states, letter) =
            (2 + dice.below(2), dice.pick(&[2, 2, 4]), dice.pick(b"MNC2BD+X*#HA3LG@WW"));
        let (cells, lattice) = ((2 * range + 1).pow(2), dice.pick(&["", "H", "L"]));
        let shape = match (letter, dice.below(2)) {
            (b'@', _) => format!("@{}{lattice}", dice.digits(cells / 4, "37BDEF")),
            (b'W', 0) => format!("W{}{lattice}", dice.digits(cells, "01239A")),
            (b'W', _) => {
                format!("W{},0{}{lattice}", dice.digits(cells, "0123"), dice.digits(states - 1, "123"))
            }
            _ => char::from(letter).to_string(),
        };
        let size = format!("{},{}", 12 + dice.below(70), 12 + dice.below(70));
        let grid = dice.pick(&[":T*", ":P*", "", ""]).replace('*', &size);
        let on_0 = if states == 2 { dice.pick(&["", "0,"]) } else { "" };
        format!(
            "R{range},C{states},S0,{}-6,B{on_0}{},5-6,N{shape}{grid}",
            2 + dice.below(4),
            2 + dice.below(2)
        )
    });
}

#[test]
fn history_super_and_investigator_rules() {
    compare_with_record("overlays", "Super", |dice, _| {
        let (suffix, (letter, counts)) =
            (dice.pick(&["History", "Super", "Investigator"]), dice.neighbourhood());
        let base = match dice.below(5) {
            2 => dice.quiescent_map(),
            0 => format!("B{}/S{}", dice.with_letters(), dice.with_letters()),
            1 => format!("B0{}/S{}8", dice.some("12345678"), dice.some("01234567")),
            _ => format!("B{}/S{}{letter}", dice.some(counts), dice.some(counts)),
        };
        format!("{base}{suffix}{}", dice.grid())
    });
}

#[test]
fn von_neumann_automata() {
    compare("JvN", |dice, _| format!("{}{}", dice.pick(&["JvN29", "Nobili32", "Hutton32"]), dice.grid()));
}

#[test]
fn rule_tables() {
    compare("RuleLoader", |dice, folder| {
        fs::write(folder.join("Random.rule"), dice.table()).unwrap();
        format!("Random{}", dice.grid())
    });
}

/// The rule files that come with Golly, which include trees. Those built in here must equal theirs.
#[test]
fn supplied_rule_files() {
    let golly = env::var_os("GOLLY_DIR").map_or_else(|| "/usr/share/golly".into(), PathBuf::from);
    let Ok(files) = fs::read_dir(golly.join("Rules")) else { return skip("its rule files") };
    let files = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = files.filter_map(|file| Some(file.strip_suffix(".rule")?.into())).collect();
    names.sort();
    let text = |name: &str| {
        String::from_utf8_lossy(&fs::read(golly.join(format!("Rules/{name}.rule"))).unwrap()).into_owned()
    };
    for name in ["LifeHistory", "WireWorld"] {
        assert_eq!(Rule::from_file(&text(name), &NoFiles, &Budget::default()), name.parse());
    }
    compare("RuleLoader", |dice, folder| {
        let name = &names[dice.below(names.len() as u32) as usize];
        let renamed = text(name).replacen(name, "Supplied", 1);
        fs::write(folder.join("Supplied.rule"), renamed).unwrap();
        format!("Supplied{}", dice.grid())
    });
}

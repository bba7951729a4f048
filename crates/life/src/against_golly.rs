//! Runs seeded random rules, grids and soups here and in Golly's `bgolly`, and compares every cell.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use gardner_base::{Budget, Fault};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::format::{Format, Reader};
use super::{Builder, Lookup, Pattern, Rule, RuleFiles};

/// Cases for each family, unless `GARDNER_GOLLY_CASES` asks for another number.
const CASES: u64 = 25;

struct Dice(Pcg64);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// About a third of these characters.
    fn some(&mut self, characters: &str) -> String {
        characters.chars().filter(|_| self.below(3) == 0).collect()
    }

    fn digits(&mut self, count: u32, choices: &str) -> String {
        (0..count).map(|_| char::from(self.pick(choices.as_bytes()))).collect()
    }

    fn with_letters(&mut self) -> String {
        let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
        let mut counts = String::new();
        for (count, letters) in (1..).zip(letters) {
            let (chosen, sign) = (self.some(letters), self.pick(&["", "", "-"]));
            if !chosen.is_empty() {
                counts += &format!("{count}{sign}{chosen}");
            }
        }
        counts
    }

    fn neighbourhood(&mut self) -> (&'static str, &'static str) {
        self.pick(&[("", "12345678"), ("", "2345678"), ("H", "123456"), ("V", "1234")])
    }

    fn base64(&mut self) -> String {
        let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        (0..self.pick(&[6, 22, 86])).map(|_| char::from(self.pick(digits))).collect()
    }

    /// A grid of any kind that has room for a soup, or none.
    fn grid(&mut self) -> String {
        let (width, height, shift) = (12 + self.below(70), 12 + self.below(70), self.below(19) as i32 - 9);
        let even = width & !1;
        match self.below(16) {
            0 => format!(":P{width},{height}"),
            1 => format!(":T{width},{height}"),
            2 => format!(":T{width}{shift:+},{height}"),
            3 => format!(":T{width},{height}{shift:+}"),
            4 => format!(":{}0,{height}", self.pick(&['T', 'P'])),
            5 => format!(":{}{width},0", self.pick(&['T', 'P'])),
            6 => format!(":K{width}*,{height}"),
            7 => format!(":K{width},{height}*"),
            8 => format!(":K{even}*+1,{height}"),
            9 => format!(":K{height},{even}*+1"),
            10 => format!(":C{width},{height}"),
            11 => format!(":S{width}"),
            _ => String::new(),
        }
    }

    fn soup(&mut self, rule: Rule, budget: &Budget) -> Pattern {
        let mut builder = Builder::new(budget);
        for (x, y) in (0..144).map(|cell| (cell % 12, cell / 12)) {
            let any = self.below(rule.states().into()) as u8;
            builder.run(x, y, 1, self.pick(&[0, 1, any])).unwrap();
        }
        builder.finish(rule, ((-6).into(), (-6).into())).unwrap().with_generation(self.below(3).into())
    }

    fn table(&mut self) -> String {
        let (neighbourhood, cells, symmetries) = self.pick(&[
            ("Moore", 9, "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute"),
            ("vonNeumann", 5, "none rotate4 reflect_horizontal rotate4reflect permute"),
            ("hexagonal", 7, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
            ("oneDimensional", 3, "none reflect permute"),
        ]);
        let symmetry = self.pick(&symmetries.split(' ').collect::<Vec<_>>());
        let states = 3 + self.below(2);
        let mut text = format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\n");
        text += &format!("symmetries:{symmetry}\nvar low={{0,1}}\nvar high={{1,2}}\n");
        text.extend((0..cells).map(|cell| format!("var any{cell}={{low,2}}\n")));
        text += &format!("{}0\n", "0,".repeat(cells));
        for _ in 0..12 {
            let word = |cell| {
                self.pick(&["0", "1", "2", "low", "high", "*", "*", "*"]).replace('*', &format!("any{cell}"))
            };
            let inputs: Vec<String> = (0..cells).map(word).collect();
            let repeated = &inputs[self.below(cells as u32) as usize];
            text += &format!("{},{}\n", inputs.join(","), self.pick(&["0", "1", "2", repeated]));
        }
        text
    }
}

impl RuleFiles for &Path {
    fn find(&self, file_name: &str) -> Result<Lookup, Fault> {
        let found = |text| Lookup::Found { path: file_name.to_owned(), text };
        Ok(fs::read_to_string(self.join(file_name)).map_or(Lookup::Missing(None), found))
    }
}

/// The program to compare with. Super and HROT rules need Golly 4 or later.
fn bgolly() -> PathBuf {
    env::var_os("BGOLLY").map_or_else(|| "bgolly".into(), PathBuf::from)
}

fn skip(what: &str) {
    // The test harness would swallow `eprintln!`.
    let _ = writeln!(
        io::stderr(),
        "skipped: no suitable Golly is installed, so nothing was compared with {what}"
    );
}

/// Compares soups under the rules that `make` gives. It may leave rule files in the folder.
fn compare(algorithm: &str, make: impl Fn(&mut Dice, &Path) -> String) {
    let Ok(usage) = Command::new(bgolly()).output() else { return skip(algorithm) };
    let is_old = String::from_utf8_lossy(&usage.stdout).starts_with("This is bgolly 3");
    if is_old && matches!(algorithm, "Super" | "HROT") {
        return skip(algorithm);
    }
    let algorithm = if algorithm == "HROT" { "Larger than Life" } else { algorithm };
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    let folder = folder.path();
    let reader = Reader { under: None, files: &folder, budget: &budget };
    for seed in 0..env::var("GARDNER_GOLLY_CASES").map_or(CASES, |cases| cases.parse().unwrap()) {
        let mut dice = Dice(Pcg64::seed_from_u64(seed));
        let written = make(&mut dice, folder);
        let rule = Rule::parse(&written, &folder, &budget).unwrap();
        let (soup, steps) = (dice.soup(rule.clone(), &budget), 1 + dice.below(60));
        let file = soup.write(Format::Rle, &budget).unwrap().replace(&rule.to_string(), &written);
        fs::write(folder.join("in.rle"), &file).unwrap();

        // Only macrocell output tells where the cells are, and only the hashing algorithms write it.
        let placed = !matches!(algorithm, "QuickLife" | "Larger than Life");
        let (out, end) = (if placed { "out.mc" } else { "out.rle" }, soup.generation() + steps);
        let _ = fs::remove_file(folder.join(out));
        let arguments = ["-a", algorithm, "-s", "./", "-m", &end.to_string(), "-o", out, "in.rle"];
        let run = Command::new(bgolly()).args(arguments).current_dir(folder).output().unwrap();
        let theirs = fs::read_to_string(folder.join(out)).unwrap_or_else(|_| panic!("{file}\n{run:?}"));
        assert!(theirs.contains(&format!(" {rule}\n")), "{written} is not spelled {rule} in\n{theirs}");

        let (ours, theirs) =
            (soup.evolve(&steps.into(), &budget).unwrap(), reader.file(&theirs, &mut Vec::new()).unwrap());
        let cells = |pattern: Pattern| {
            let unbounded = pattern.under(rule.on(super::grid::Grid::PLANE), &budget).unwrap();
            if placed { unbounded } else { unbounded.normalize(&budget).unwrap() }.runs().collect::<Vec<_>>()
        };
        assert!(cells(ours) == cells(theirs), "seed {seed} differs after {steps} steps of\n{file}");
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
        let mut limits = || {
            let least = dice.below(half + 1);
            format!("{least}..{}", least + dice.below(half))
        };
        let (survival, birth, middle) = (limits(), limits(), dice.below(2));
        let size = format!("{},{}", 12 + dice.below(70), 12 + dice.below(70));
        let grid =
            dice.pick(&[":T*", ":P*", ""][..if birth.starts_with('0') { 2 } else { 3 }]).replace('*', &size);
        format!("R{range},C{states},M{middle},S{survival},B{birth},N{shape}{grid}")
    });
}

#[test]
fn hrot_rules() {
    compare("HROT", |dice, _| {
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
        // On a bounded grid gardner keeps the true cells under B0, as Golly 3 does.
        let on_0 = if grid.is_empty() && states == 2 { dice.pick(&["", "0,"]) } else { "" };
        format!(
            "R{range},C{states},S0,{}-6,B{on_0}{},5-6,N{shape}{grid}",
            2 + dice.below(4),
            2 + dice.below(2)
        )
    });
}

#[test]
fn history_super_and_investigator_rules() {
    compare("Super", |dice, _| {
        let (suffix, (letter, counts)) =
            (dice.pick(&["History", "Super", "Investigator"]), dice.neighbourhood());
        let base = match dice.below(4) {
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
        assert_eq!(Rule::from_file(&text(name), &Budget::default()), name.parse());
    }
    compare("RuleLoader", |dice, folder| {
        let name = &names[dice.below(names.len() as u32) as usize];
        let renamed = text(name).replacen(name, "Supplied", 1);
        fs::write(folder.join("Supplied.rule"), renamed).unwrap();
        format!("Supplied{}", dice.grid())
    });
}

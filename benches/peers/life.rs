//! Life, beside Golly's `bgolly`, which is given the algorithm and step that suit each pattern.

use std::path::PathBuf;
use std::{env, io};

use crate::command::{Command, scratch};
use crate::row::Row;

const QUICKLIFE: &str = "QuickLife";
const HASHLIFE: &str = "HashLife";

pub fn rows() -> Vec<Row> {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM:T512,512";
    vec![
        soup("soup", 2048, "B3/S23", Run::new(1024, QUICKLIFE)),
        soup("large-soup", 6476, "B3/S23", Run::new(1024, QUICKLIFE)),
        soup("torus", 2048, "B3/S23:T2048,2048", Run::new(256, QUICKLIFE).step(1)),
        soup("isotropic", 2048, "B3/S2-i34q", Run::new(1024, QUICKLIFE)),
        soup("generations", 512, "345/2/4", Run::new(256, "Generations").step(16)),
        soup("larger", 512, bosco, Run::new(1024, "Larger than Life")),
        soup("settling", 512, "B3/S23", Run::new(1 << 30, HASHLIFE)),
        collected("lidka", "Life/Methuselahs/lidka-predecessor.rle", Run::new(1 << 15, QUICKLIFE)),
        collected("turing", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", Run::new(1 << 30, HASHLIFE)),
        collected("metapixel", "HashLife/metapixel-galaxy.mc.gz", Run::new(1 << 30, HASHLIFE)),
        collected("table", "WireWorld/primes.mc", Run::new(1 << 20, "RuleLoader")),
        tiny(),
    ]
}

/// How far to run a pattern, and how bgolly is to do it.
pub struct Run {
    pub generations: u64,
    pub algorithm: &'static str,
    step: u64,
}

impl Run {
    pub fn new(generations: u64, algorithm: &'static str) -> Run {
        Run { generations, algorithm, step: generations }
    }

    fn step(self, step: u64) -> Run {
        Run { step, ..self }
    }

    pub fn peer_arguments(&self, file: &str) -> Vec<String> {
        let (end, step, rules) = (self.generations.to_string(), self.step.to_string(), rules());
        let folder = rules.to_string_lossy();
        ["-a", self.algorithm, "-s", &folder, "-M", "4000", "-i", &step, "-m", &end, file]
            .map(String::from)
            .into()
    }

    /// gardner's command and bgolly's. Both load the file, run it and print the population.
    pub fn commands(&self, file: &str) -> [Command; 2] {
        let ours = Command::gardner(&format!("load({file:?}).evolve({}).population()", self.generations));
        let arguments = self.peer_arguments(file);
        let peer = Command::new("bgolly", &arguments.iter().map(String::as_str).collect::<Vec<_>>());
        let last_number =
            |output: &str| output.split_whitespace().last().unwrap_or_default().replace(',', "");
        [ours.variable("GARDNER_RULES", rules()), peer.answer(last_number)]
    }

    fn row(self, name: &'static str, pattern: &str, file: &str) -> Row {
        let ([ours, peer], generations) = (self.commands(file), self.generations);
        let job = match generations.ilog2() {
            power @ 15.. => format!("{pattern}, 2^{power} generations"),
            _ => format!("{pattern}, {generations} generations"),
        };
        Row::new(name, job, ours).beside(peer)
    }
}

/// The folder that holds Golly's `Patterns` and `Rules`.
pub fn golly() -> PathBuf {
    env::var_os("GOLLY_DIR").map_or_else(|| "/usr/share/golly".into(), PathBuf::from)
}

fn rules() -> PathBuf {
    golly().join("Rules/")
}

fn soup(name: &'static str, side: u32, rule: &str, run: Run) -> Row {
    let file = format!("{name}.rle");
    let make = Command::gardner(&format!("save(soup({side}, {side}, rule: {rule:?}), {file:?})"));
    let row = run.row(name, &format!("a {side}² soup in `{rule}`"), &file);
    row.prepare(move || if scratch().join(&file).exists() { Ok(()) } else { make.run().map(drop) })
}

/// A pattern of Golly's collection.
fn collected(name: &'static str, file: &str, run: Run) -> Row {
    let path = golly().join("Patterns").join(file);
    let row =
        run.row(name, &format!("`{}`", file.rsplit('/').next().unwrap_or(file)), &path.to_string_lossy());
    let missing =
        |path: &PathBuf| io::Error::new(io::ErrorKind::NotFound, format!("{} is missing", path.display()));
    row.prepare(move || if path.exists() { Ok(()) } else { Err(missing(&path)) })
}

/// What most scripts do. The pentadecathlon has period 15, so it is back 66,666 times.
fn tiny() -> Row {
    let script = r#"let start = pattern("2bo4bo$2ob4ob2o$2bo4bo!"); let p = start; let returns = 0
                    for _ in 0..1_000_000 {
                        p = evolve(p)
                        if population(p) == 12 and p == start { returns += 1 }
                    }
                    returns"#;
    let job = "a million turns of `evolve`, `population` and `==` on a pentadecathlon";
    Row::new("tiny", job, Command::gardner(script)).expect(66_666)
}

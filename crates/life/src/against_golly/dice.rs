//! Seeded random rules, grids and soups.

use gardner_base::Budget;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{Builder, Pattern, Rule};

pub(super) struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg64::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// About a third of these characters.
    pub fn some(&mut self, characters: &str) -> String {
        characters.chars().filter(|_| self.below(3) == 0).collect()
    }

    pub fn digits(&mut self, count: u32, choices: &str) -> String {
        (0..count).map(|_| char::from(self.pick(choices.as_bytes()))).collect()
    }

    pub fn with_letters(&mut self) -> String {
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

    pub fn neighbourhood(&mut self) -> (&'static str, &'static str) {
        self.pick(&[("", "12345678"), ("", "2345678"), ("H", "123456"), ("V", "1234")])
    }

    pub fn base64(&mut self) -> String {
        let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let most: String = (1..self.pick(&[6, 22, 86])).map(|_| char::from(self.pick(digits))).collect();
        // The last digit has four spare bits, which Golly 5 clears.
        most + &self.digits(1, "AQgw")
    }

    /// A MAP rule without birth on 0.
    pub fn quiescent_map(&mut self) -> String {
        format!("MAP{}{}", self.digits(1, "AFKPUZe"), &self.base64()[1..])
    }

    /// A grid of any kind that has room for a soup, or none.
    pub fn grid(&mut self) -> String {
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

    pub fn soup(&mut self, rule: Rule, budget: &Budget) -> Pattern {
        let mut builder = Builder::new(budget);
        for (x, y) in (0..144).map(|cell| (cell % 12, cell / 12)) {
            let any = self.below(rule.states().into()) as u8;
            builder.run(x, y, 1, self.pick(&[0, 1, any])).unwrap();
        }
        builder.finish(rule, ((-6).into(), (-6).into())).unwrap().with_generation(self.below(3).into())
    }

    pub fn table(&mut self) -> String {
        let (neighbourhood, cells, symmetries) = self.pick(&[
            ("Moore", 9, "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute"),
            ("vonNeumann", 5, "none rotate4 reflect_horizontal rotate4reflect permute"),
            ("hexagonal", 7, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
            ("oneDimensional", 3, "none reflect permute"),
        ]);
        let [overruled, symmetry] = [(); 2].map(|()| self.pick(&symmetries.split(' ').collect::<Vec<_>>()));
        let states = 3 + self.below(2);
        let mut text = format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\n");
        text += &format!("symmetries:{overruled}\nvar low={{0,1}}\nvar high={{2,1}}\n");
        text.extend((0..cells).map(|cell| format!("var any{cell}={{low,2}}\n")));
        text += &format!("{}0\n", "0,".repeat(cells));
        for _ in 0..12 {
            let word = |cell| {
                self.pick(&["0", "1", "2", "low", "high", "*", "*", "*"]).replace('*', &format!("any{cell}"))
            };
            let inputs: Vec<String> = (0..cells).map(word).collect();
            let repeated = &inputs[self.below(cells as u32) as usize];
            text += &format!("{},{} and so on\n", inputs.join(","), self.pick(&["0", "1", "2", repeated]));
        }
        text + &format!("symmetries:{symmetry}\n")
    }
}

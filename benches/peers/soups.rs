//! Soup searches, which have no packaged peer. The answer is Catagolue's order of the commonest objects.

use crate::command::Command;
use crate::row::Row;

pub fn rows() -> Vec<Row> {
    let script = r#"let haul = soup_search("k_bench", 0..20_000)
                    print(haul.census.keys().take(6).map(name).join(" "))"#;
    let job = "`soup_search` through 20,000 soups in `B3/S23`";
    vec![Row::new("search", job, Command::gardner(script)).expect("block blinker beehive glider loaf boat")]
}

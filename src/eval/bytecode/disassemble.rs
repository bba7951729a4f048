//! Bytecode as text, for snapshots of what the compiler makes.

use std::fmt::Write;

use super::{Chunk, Step};

impl Chunk {
    /// A line for each op, with its path, and then the constants.
    pub fn disassemble(&self) -> String {
        let (code, mut text) = (&self.code, String::new());
        for ((address, op), owner) in (0..).zip(&code.ops).zip(code.owners()) {
            let fields = format!("{op:?}")
                .replace("(Binary { operator:", "")
                .replace("(Branch { comparison:", "")
                .replace(" })", " }")
                .replace("constant: r", "constant: ");
            let indent = if owner.is_some() { "    " } else { "" };
            write!(text, "{address:3} {indent}{}", fields.replace(" {", "").replace(" }", "")).unwrap();
            if let Some(path) = code.path_at(address) {
                let step = |step: &Step| match *step {
                    Step::Key(key) => format!("[{key:?}]"),
                    Step::Field(field) => format!(".{}", code.field_names[field as usize]),
                };
                write!(text, " = {:?}{}", path.root, path.steps.iter().map(step).collect::<String>())
                    .unwrap();
            }
            text.push('\n');
        }
        let constants: Vec<String> = self.constants.iter().map(|constant| constant.brief()).collect();
        text + "constants: " + &constants.join(", ")
    }
}

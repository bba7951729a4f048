//! The `@COLORS` section of a rule file.

use crate::text::Piece;

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// The colours that a rule file gives to its states.
#[derive(Debug)]
pub(super) struct Palette(Vec<Option<Rgb>>);

impl Palette {
    /// Reads lines of `state r g b`, or of two colours for a gradient over the live states.
    ///
    /// Like Golly, it ignores text after the numbers, and any line that it cannot use.
    pub fn read<'a>(lines: impl Iterator<Item = Piece<'a>>, states: u16) -> Option<Palette> {
        let mut colours = vec![None; usize::from(states)];
        for line in lines {
            let numbers: Vec<u8> = line.words().map_while(|word| word.parse::<u8>().ok()).take(6).collect();
            match numbers[..] {
                [r, g, b, r2, g2, b2] => {
                    let steps = i32::from(states - 2).max(1);
                    for (step, colour) in (0..).zip(&mut colours[1..]) {
                        let mix = |from: u8, to: u8| {
                            i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps
                        };
                        *colour = Some([mix(r, r2), mix(g, g2), mix(b, b2)].map(|part| part as u8));
                    }
                }
                [state, r, g, b, ..] if u16::from(state) < states => {
                    colours[usize::from(state)] = Some([r, g, b])
                }
                _ => {}
            }
        }
        colours.iter().any(Option::is_some).then_some(Palette(colours))
    }

    pub fn get(&self, state: u8) -> Option<Rgb> {
        self.0.get(usize::from(state)).copied().flatten()
    }
}

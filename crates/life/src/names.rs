//! The common names of well-known patterns of Conway's Life, as in the Life Lexicon and LifeWiki.

use gardner_base::wording::{DASHES, nearest};
use gardner_base::{Code, Fault};

use super::text::{Piece, plain};

struct Known {
    /// The usual name first.
    names: &'static [&'static str],
    /// Empty for a pattern that does not repeat.
    apgcode: &'static str,
    rle: &'static str,
}

const fn known(names: &'static [&'static str], apgcode: &'static str, rle: &'static str) -> Known {
    Known { names, apgcode, rle }
}

#[rustfmt::skip]
const KNOWN: &[Known] = &[
    known(&["block"], "xs4_33", "2o$2o!"),
    known(&["beehive"], "xs6_696", "b2o$o2bo$b2o!"),
    known(&["loaf"], "xs7_2596", "b2o$o2bo$bobo$2bo!"),
    known(&["boat"], "xs5_253", "2o$obo$bo!"),
    known(&["ship"], "xs6_356", "2o$obo$b2o!"),
    known(&["tub"], "xs4_252", "bo$obo$bo!"),
    known(&["pond"], "xs8_6996", "b2o$o2bo$o2bo$b2o!"),
    known(&["long boat"], "xs7_25ac", "2o$obo$bobo$2bo!"),
    known(&["eater 1", "eater", "fishhook"], "xs7_178c", "2o$obo$2bo$2b2o!"),
    known(&["barge"], "xs6_25a4", "bo$obo$bobo$2bo!"),
    known(&["long barge"], "xs8_25ak8", "bo$obo$bobo$2bobo$3bo!"),
    known(&["long ship"], "xs8_35ac", "2o$obo$bobo$2b2o!"),
    known(&["mango"], "xs8_69ic", "b2o$o2bo$bo2bo$2b2o!"),
    known(&["snake"], "xs6_bd", "2obo$ob2o!"),
    known(&["aircraft carrier"], "xs6_39c", "2o$o2bo$2b2o!"),
    known(&["boat-tie"], "xs10_g8o652z01", "bo$obo$b2o$3b2o$3bobo$4bo!"),
    known(&["ship-tie"], "xs12_g8o653z11", "2o$obo$b2o$3b2o$3bobo$4b2o!"),
    known(&["half-bakery"], "xs14_g88m952z121", "4b2o$3bo2bo$3bobo$b2obo$o2bo$obo$bo!"),
    known(&["hat"], "xs9_4aar", "2bo$bobo$bobo$2ob2o!"),
    known(&["loop"], "xs10_69ar", "b2o$o2bo$bobo$2ob2o!"),
    known(&["paperclip"], "xs14_69bqic", "2b2o$bo2bo$bob2o$2obo$o2bo$b2o!"),
    known(&["shillelagh"], "xs8_3pm", "2o$o2b2o$b2obo!"),
    known(&["integral sign"], "xs9_31ego", "3b2o$2bobo$2bo$obo$2o!"),
    known(&["big s"], "xs14_g88b96z123", "4b2o$3bo2bo$3bob2o$2obo$o2bo$b2o!"),
    known(&["bi-block"], "xs8_rr", "2ob2o$2ob2o!"),
    known(&["snark"], "xs52_032aczzy266y131e8z8u1egu2sggoz0122643w66",
        "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2\
         o$2b2o7$12b2o$12bo$13b3o$15bo!"),
    known(&["blinker"], "xp2_7", "3o!"),
    known(&["toad"], "xp2_7e", "b3o$3o!"),
    known(&["beacon"], "xp2_318c", "2o$2o$2b2o$2b2o!"),
    known(&["pulsar"], "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b\
         3o!"),
    known(&["pentadecathlon"], "xp15_4r4z4r4", "2bo4bo$2ob4ob2o$2bo4bo!"),
    known(&["clock"], "xp2_2a54", "2bo$obo$bobo$bo!"),
    known(&["traffic light"], "xp2_s01110szw222", "2b3o2$o5bo$o5bo$o5bo2$2b3o!"),
    known(&["figure eight"], "xp8_gk2gb3z11", "3o$3o$3o$3b3o$3b3o$3b3o!"),
    known(&["tumbler"], "xp14_j9d0d9j", "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    known(&["glider"], "xq4_153", "bo$2bo$3o!"),
    known(&["lwss", "lightweight spaceship"], "xq4_6frc", "bo2bo$o$o3bo$4o!"),
    known(&["mwss", "middleweight spaceship"], "xq4_27dee6", "3bo$bo3bo$o$o4bo$5o!"),
    known(&["hwss", "heavyweight spaceship"], "xq4_27deee6", "3b2o$bo4bo$o$o5bo$6o!"),
    known(&["copperhead"], "xq10_o5995ozes88sezw33",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    known(&["loafer"], "xq7_3nw17862z6952", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    known(&["r-pentomino"], "", "b2o$2o$bo!"),
    known(&["b-heptomino"], "", "ob2o$3o$bo!"),
    known(&["pi-heptomino"], "", "3o$obo$obo!"),
    known(&["queen bee"], "", "3bo$2bobo$bo3bo$2b3o$2o3b2o!"),
    known(&["switch engine"], "", "bobo$o$bo2bo$3b3o!"),
    known(&["century"], "", "2b2o$3o$bo!"),
    known(&["thunderbird"], "", "3o2$bo$bo$bo!"),
    known(&["stairstep hexomino"], "", "2b2o$b2o$2o!"),
    known(&["herschel"], "", "o$3o$obo$2bo!"),
    known(&["rabbits"], "", "o3b3o$3o2bo$bo!"),
    known(&["acorn"], "", "bo$3bo$2o2b3o!"),
    known(&["diehard"], "", "6bo$2o$bo3b3o!"),
    known(&["lidka", "lidka 13 cells"], "", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"),
    known(&["gosper gun", "gosper glider gun", "glider gun"], "",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b\
         2o!"),
    known(&["simkin gun", "simkin glider gun"], "",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),
    known(&["blinker puffer"], "", "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"),
    known(&["ten-cell switch engine"], "", "6bo$4bob2o$4bobo$4bo$2bo$obo!"),
];

/// More of the commonest objects of Catagolue's census, from LifeWiki's lists, and the usual parts of engineered
/// patterns, from the Life Lexicon. Each line has an apgcode and a name.
const COMMON: &str = include_str!("common_objects.txt");

fn common() -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMON.lines().filter_map(|line| line.split_once(' '))
}

/// No object with a name has a longer period.
pub(super) const MAX_PERIOD: u64 = 46;

/// No name is longer, so no longer text needs to be compared with them.
const MAX_NAME: usize = 40;
/// A longer text is not taken for a path.
const MAX_PATH: usize = 260;

/// The RLE of the pattern with this name, whatever its case, spaces and hyphens.
pub(super) fn rle_of(name: &str) -> Option<&'static str> {
    let matches = matcher(name)?;
    KNOWN.iter().find(|known| known.names.iter().any(|name| matches(name))).map(|known| known.rle)
}

/// The apgcode of a common object that has no RLE here.
pub(super) fn apgcode_of(name: &str) -> Option<&'static str> {
    let matches = matcher(name)?;
    common().find(|(_, name)| matches(name)).map(|(apgcode, _)| apgcode)
}

/// A test of whether a known name is the one that was typed.
fn matcher(typed: &str) -> Option<impl Fn(&str) -> bool> {
    let wanted = Some(typed).filter(|name| could_be_name(name)).map(plain)?;
    Some(move |name: &str| name.chars().filter(char::is_ascii_alphanumeric).eq(wanted.chars()))
}

/// The usual name of the object with this apgcode.
pub fn name_of(apgcode: &str) -> Option<&'static str> {
    let known = KNOWN.iter().map(|known| (known.apgcode, known.names[0]));
    known.chain(common()).find(|&(code, _)| code == apgcode && !apgcode.is_empty()).map(|(_, name)| name)
}

/// The usual name and the RLE of each pattern that has no apgcode.
pub(super) fn aperiodic() -> impl Iterator<Item = (&'static str, &'static str)> {
    KNOWN.iter().filter(|known| known.apgcode.is_empty()).map(|known| (known.names[0], known.rle))
}

/// The fault for a text that is no pattern, if it seems to be meant as a name.
pub(super) fn unknown(text: &str) -> Option<Fault> {
    let is_word = text.chars().filter(|&c| c.is_alphabetic() && !"boOX".contains(c)).count() > 1;
    if !could_be_name(text) || !is_word {
        return None;
    }
    let help = match nearest(
        text,
        KNOWN.iter().flat_map(|known| known.names).copied().chain(common().map(|(_, name)| name)),
    ) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "only famous patterns have names, such as `glider`, `acorn` and `gosper gun`".into(),
    };
    let message = format!("there is no pattern called `{}`", text.trim());
    Some(Fault::new(Code::BadPattern, message).mark(0..text.len(), "this name").help(help))
}

/// The fault for a literal's body that is a pattern's name.
pub(super) fn in_braces(body: Piece<'_>) -> Option<Fault> {
    rle_of(&body).or_else(|| apgcode_of(&body))?;
    let fault = Fault::new(Code::BadPattern, "braces hold a pattern's cells, not its name");
    Some(fault.mark(body.range(), "a name").help(format!("write `pattern(\"{}\")`", body.as_str())))
}

/// The extensions that mark a file as a pattern. Its content then chooses the reader.
pub const PATTERN_EXTENSIONS: [&str; 7] = ["rle", "mc", "cells", "lif", "life", "mcl", "l"];

/// The fault for a text that is the path of a pattern's file.
pub(super) fn file(text: Piece<'_>) -> Option<Fault> {
    let lower =
        Some(text).filter(|text| text.len() <= MAX_PATH && !text.contains(char::is_control))?.to_lowercase();
    let (_, extension) = lower.trim_end_matches(".gz").rsplit_once('.')?;
    (PATTERN_EXTENSIONS.contains(&extension) || extension == "txt").then(|| {
        Fault::new(Code::BadPattern, "this is a file's name, not a pattern")
            .mark(text.range(), "a path")
            .help(format!("read the file with `load({:?})`", text.as_str()))
    })
}

fn could_be_name(text: &str) -> bool {
    text.len() <= MAX_NAME
        && text
            .trim()
            .chars()
            .all(|c| c.is_alphanumeric() || " \u{a0}_-'’".contains(c) || DASHES.contains(&c))
}

#[cfg(test)]
mod tests {
    use gardner_base::Budget;

    use super::{KNOWN, common};
    use crate::Pattern;

    #[test]
    fn each_name_gives_the_object_with_its_apgcode_and_back() {
        let known = KNOWN
            .iter()
            .filter(|known| !known.apgcode.is_empty())
            .map(|known| (known.apgcode, known.names[0]));
        for (apgcode, name) in known.chain(common()) {
            let pattern: Pattern = name.parse().unwrap();
            assert_eq!(pattern.apgcode(&Budget::default()).unwrap(), apgcode, "{name}");
            assert_eq!(pattern.name(&Budget::default()).unwrap(), Some(name));
        }
    }
}

//! `map` on every core.

use super::life::Loaded;
use super::random::{self, Generator};
use crate::eval::{Callback, Context, Setup, World};
use crate::source::Result;
use crate::value::{List, Sequence};

/// What each item finds in the world: a random stream of its own, and the rule files that the script had loaded.
struct ItemState {
    streams: u64,
    rules: Loaded,
}

impl Setup for ItemState {
    fn before_item(&self, world: &mut World, index: usize) {
        *world.kept() = Generator::stream(self.streams, index);
        *world.kept() = self.rules.clone();
    }
}

builtins!(
    /// Like `map`, but it uses every core. The function may read variables from outside it, but not change them.
    ///
    /// Results, printed lines and the first error come in the order of the items. Each item has its own random
    /// stream, derived from the seed, so the number of threads never changes a result.
    #[example(r#"parallel_map([10, 100], n => pattern("r-pentomino").evolve(n).population())"#, "[11, 121]")]
    fn parallel_map(cx: &mut Context, xs: Sequence, f: Callback) -> Result<List> {
        let mut items = xs.into_vec(&cx.budget)?;
        let state = ItemState { streams: cx.kept::<Generator>().word(), rules: cx.kept::<Loaded>().clone() };
        let restore = random::checkpoint(cx);
        let mapped = cx.parallel_map(&mut items, &f, &state);
        restore(cx);
        *cx.kept() = state.rules;
        mapped.map(|()| items.into())
    }
);

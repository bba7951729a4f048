//! The progress bar for long work.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gardner_base::Progress;
use indicatif::{ProgressBar, ProgressStyle};

use crate::host::lock;

/// Work that takes less than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

/// Reports that are further apart than this belong to different pieces of work.
const SILENCE: Duration = Duration::from_secs(1);

const STEPS: f64 = 1000.0;

#[derive(Default)]
pub(super) struct Bar(Mutex<Option<Work>>);

struct Work {
    started: Instant,
    heard: Instant,
    fraction: f64,
    drawn: Option<ProgressBar>,
}

impl Bar {
    pub fn report(&self, progress: Progress<'_>) {
        let (mut current, now) = (lock(&self.0), Instant::now());
        let fraction = progress.fraction().unwrap_or(0.0);
        current
            .take_if(|work| work.drawn.is_none() && (now - work.heard > SILENCE || fraction < work.fraction));
        let work = current.get_or_insert_with(|| Work { started: now, heard: now, fraction, drawn: None });
        (work.heard, work.fraction) = (now, fraction);
        if now - work.started < PATIENCE {
            return;
        }
        let bar = work.drawn.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
        if bar.message() != progress.task() {
            let template = match progress.fraction() {
                Some(_) => "{msg} {bar:30} {percent}%  {elapsed}",
                None => "{spinner} {msg}  {elapsed}",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.set_message(progress.task().to_owned());
        }
        bar.set_position((fraction * STEPS) as u64);
    }

    /// Takes the bar down, before anything else is written.
    pub fn clear(&self) {
        lock(&self.0).take();
    }

    /// Takes the bar down if its work has gone quiet.
    pub fn expire(&self) {
        lock(&self.0).take_if(|work| work.heard.elapsed() > 3 * SILENCE);
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.drawn.iter().for_each(ProgressBar::finish_and_clear);
    }
}

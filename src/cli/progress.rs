//! The progress bar for long work.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gardner_base::Progress;
use indicatif::{ProgressBar, ProgressStyle};

/// Work that takes less than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

/// Reports that are further apart than this belong to different pieces of work.
const SILENCE: Duration = Duration::from_secs(1);

const STEPS: f64 = 1000.0;

#[derive(Default)]
pub(super) struct Bar(Mutex<Option<Work>>);

struct Work {
    task: String,
    started: Instant,
    heard: Instant,
    fraction: f64,
    drawn: Option<ProgressBar>,
}

impl Bar {
    pub fn report(&self, progress: Progress<'_>) {
        let (mut current, now) = (self.lock(), Instant::now());
        let fraction = progress.fraction().unwrap_or(0.0);
        current
            .take_if(|work| work.drawn.is_none() && (now - work.heard > SILENCE || fraction < work.fraction));
        let work = current.get_or_insert_with(|| Work {
            task: String::new(),
            started: now,
            heard: now,
            fraction,
            drawn: None,
        });
        (work.heard, work.fraction) = (now, fraction);
        if now - work.started < PATIENCE {
            return;
        }
        let bar = work.drawn.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
        if work.task != progress.task() {
            progress.task().clone_into(&mut work.task);
            let template = match progress.fraction() {
                Some(_) => "{msg} {bar:30} {percent}%  {elapsed}",
                None => "{spinner} {msg}  {elapsed}",
            };
            bar.set_style(
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            bar.set_message(work.task.clone());
        }
        bar.set_position((fraction * STEPS) as u64);
    }

    /// Takes the bar down, before anything else is written.
    pub fn clear(&self) {
        self.lock().take();
    }

    /// Takes the bar down if its work has gone quiet.
    pub fn expire(&self) {
        self.lock().take_if(|work| work.heard.elapsed() > 3 * SILENCE);
    }

    fn lock(&self) -> MutexGuard<'_, Option<Work>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.drawn.iter().for_each(ProgressBar::finish_and_clear);
    }
}

//! Tells the page what a run does, while it is under way.

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gardner::frontend::{self, Frontend, Picture};
use gardner::{Budget, Diagnostic, TestResult};
use gardner_base::Code;
use gardner_base::clock::Instant;
use gardner_picture::animation::Animation;

use crate::offsets::Offsets;
use crate::player::Players;
use crate::protocol::{self, Event, Options, Place, Report, Script};
use crate::worker::send;

/// After this many images and animations in one run, the rest are printed as text.
const MOST_PICTURES: usize = 300;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Page {
    pub players: RefCell<Players>,
    /// The name and the offsets of the editor's text when it last ran. Diagnostics link to that.
    script: RefCell<(String, Offsets)>,
    options: RefCell<Options>,
    pictures: Cell<usize>,
}

impl Page {
    /// Makes way for a new script.
    pub fn open(&self, Script { name, text }: &Script) {
        self.players.borrow_mut().clear();
        self.script.replace((name.clone(), Offsets::of(text)));
    }

    /// Prepares for a script or an entry.
    pub fn begin(&self, options: Options) {
        self.options.replace(options);
        self.pictures.set(0);
    }

    fn report(&self, diagnostic: &Diagnostic) -> Report {
        let mut diagnostic = diagnostic.clone();
        if diagnostic.code() == Code::MemoryLimit.as_str() {
            diagnostic = frontend::with_help(diagnostic, "in the browser, a script can use about 1 GiB");
        }
        let (name, offsets) = &*self.script.borrow();
        let places = diagnostic.labels().iter().filter(|label| label.file() == name).map(|label| Place {
            span: offsets.span(frontend::range(label)),
            line: label.line(),
            label: label.message().into(),
        });
        Report { drawn: frontend::draw(&diagnostic, self.options.borrow().columns), places: places.collect() }
    }

    fn send_picture(&self, event: Event) {
        self.pictures.update(|pictures| pictures + 1);
        send(event);
    }
}

impl Frontend for Page {
    fn print(&self, text: &str) {
        send(Event::Stdout { text: text.into() });
    }

    fn eprint(&self, text: &str) {
        send(Event::Stderr { text: text.into() });
    }

    fn warn(&self, warning: &Diagnostic) {
        send(Event::Diagnostic(self.report(warning)));
    }

    fn input(&self) -> Vec<u8> {
        take(&mut self.options.borrow_mut().input).into()
    }

    fn wants_pictures(&self) -> bool {
        self.pictures.get() < MOST_PICTURES
    }

    fn picture(&self, Picture { svg, text, has_own_colours }: Picture<'_>) {
        self.send_picture(Event::Picture(protocol::Picture { svg, text: text.into(), has_own_colours }));
    }

    /// The page asks for the frames later.
    fn play(&self, animation: &mut dyn Animation) -> bool {
        let plays = self.wants_pictures();
        if plays {
            self.send_picture(Event::Animation(self.players.borrow_mut().add(animation.boxed())));
        }
        plays
    }

    fn test_started(&self, name: &str) {
        send(Event::TestStarted { name: name.into() });
    }

    fn test_ended(&self, result: &TestResult) {
        send(Event::Test(protocol::TestResult {
            name: result.name().map(String::from),
            failure: result.failure().map(String::from),
            output: frontend::output(result),
            report: result.error().map(|error| self.report(error)),
        }));
    }
}

/// A budget under which long work reports its progress a few times a second.
pub fn budget() -> Budget {
    let last_report = Mutex::new(Instant::now());
    // A time limit makes busy code read the clock, which is the worker's chance to send output that it has held back.
    Budget::default().with_timeout(Duration::from_secs(1 << 30)).with_progress(move |progress| {
        let mut last_report = last_report.lock().unwrap_or_else(PoisonError::into_inner);
        if last_report.elapsed() >= PROGRESS_INTERVAL {
            *last_report = Instant::now();
            send(Event::Progress { task: progress.task().into(), fraction: progress.fraction() });
        }
    })
}

//! What a terminal shows while the engine works. Pipes hear only of long waits.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use testpilot_report::{Event, Step};
use testpilot_workspace::text::{clean_line, count};

/// One line for each step as it is first reached, above a spinner that says what is happening now.
pub struct Steps {
    /// None if stderr is no terminal.
    spinner: Option<ProgressBar>,
    reached: Mutex<Vec<Step>>,
}

impl Steps {
    pub fn start() -> Self {
        let spinner = super::stderr_look().width.map(|_| bar(0, "  {spinner:.cyan} {wide_msg}"));
        Self { spinner, reached: Mutex::default() }
    }

    pub fn show(&self, event: Event) {
        let Some(spinner) = &self.spinner else { return tell_wait(&event, &ProgressBar::hidden()) };
        match event {
            Event::Step { step, round } => {
                let mut reached = self.reached.lock().unwrap_or_else(PoisonError::into_inner);
                if !reached.contains(&step) {
                    reached.push(step);
                    spinner.suspend(|| super::whisper(&format!("  {}", describe(step))));
                }
                spinner.set_message(if round > 1 { format!("round {round}") } else { String::new() });
            }
            Event::Case { title, .. } => spinner.set_message(clean_line(&title.to_string())),
            Event::Model { message, .. } => spinner.set_message(clean_line(&message.to_string())),
            Event::Tried { candidates } => {
                spinner.set_message(format!("{} tried", count(candidates as usize, "repair")));
            }
        }
    }
}

pub fn files_bar(files: usize) -> ProgressBar {
    // Short of the full width, or the `^C` that a terminal echoes wraps the line and the bar is left behind.
    bar(files, "{bar:30.cyan/dim} {pos}/{len} files, {elapsed} {msg}")
}

/// Counts a wait for a provider down on the bar. Without one, a long wait is told every ten seconds.
pub fn tell_wait(event: &Event, bar: &ProgressBar) {
    match event {
        Event::Model { message, seconds_left: Some(left) } if bar.is_hidden() && left % 10 == 0 => {
            super::say(&message.to_string())
        }
        Event::Model { message, seconds_left } => {
            bar.set_message(seconds_left.map_or(String::new(), |_| message.to_string()))
        }
        _ => {}
    }
}

fn bar(length: usize, template: &str) -> ProgressBar {
    let look = super::stderr_look();
    if !look.decorated || look.width.is_none() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

fn describe(step: Step) -> &'static str {
    match step {
        Step::Read => "Reading the program",
        Step::Gather => "Gathering cases",
        Step::Run => "Running the cases",
        Step::Diagnose => "Working out what is wrong",
        Step::Repair => "Trying repairs",
        Step::Confirm => "Confirming the result",
        Step::Explore => "Trying what no case reached",
    }
}

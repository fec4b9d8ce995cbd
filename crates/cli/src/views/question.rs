//! A question, its rival repairs and its likely answers.

use testpilot_report::Question;

use super::diff;
use super::page::{BOLD, CYAN, Page, YELLOW};

/// Choices have letters, because a typed number is a value.
pub fn letters() -> impl Iterator<Item = char> {
    'a'..='p'
}

pub fn draw(page: &mut Page, question: &Question, with_rivals: bool) {
    page.newline();
    page.item(0, (YELLOW.bold(), "? "), &question.text.to_string());
    for (number, rival) in (1..).zip(&question.rivals).filter(|_| with_rivals) {
        page.item(2, (BOLD, &format!("Repair {number} gives ")), &rival.result.to_string());
        diff::draw(page, 4, &rival.diff);
    }
    for (letter, choice) in letters().zip(&question.choices) {
        draw_choice(page, letter, &choice.label.to_string());
    }
}

pub fn draw_choice(page: &mut Page, letter: char, label: &str) {
    page.item(2, (CYAN.bold(), &format!("{letter}) ")), label);
}

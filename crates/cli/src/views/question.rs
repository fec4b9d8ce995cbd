//! A question, its rival repairs and its likely answers.

use testpilot_report::{Message, Question, msg};

use super::diff;
use super::page::{BOLD, CYAN, Page, YELLOW};

/// Choices have letters, because a typed number is a value.
pub fn letters() -> impl Iterator<Item = char> {
    'a'..='p'
}

pub fn draw(page: &mut Page, question: &Question, with_rivals: bool) {
    page.newline();
    page.item(0, (YELLOW.bold(), "? "), &question.text);
    if with_rivals {
        for (number, rival) in (1u32..).zip(&question.rivals) {
            page.item(2, (BOLD, &msg!("command-repair-gives", number).to_string()), &rival.result);
            diff::draw(page, 4, &rival.diff);
        }
    }
    for (letter, choice) in letters().zip(&question.choices) {
        draw_choice(page, letter, &choice.label);
    }
}

pub fn draw_choice(page: &mut Page, letter: char, label: &Message) {
    page.item(2, (CYAN.bold(), &format!("{letter}) ")), label);
}

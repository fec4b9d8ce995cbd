//! A question, its rival repairs and its likely answers.

use testpilot_report::{Drawing, Message, Question, ScreenPart, ScreenPartKind, msg};

use super::page::{BOLD, CYAN, DIM, PLAIN, Page, YELLOW};
use super::{diff, drawing};

/// Choices have letters, because a typed number is a value.
pub fn letters() -> impl Iterator<Item = char> {
    'a'..='p'
}

pub fn draw(page: &mut Page, question: &Question, with_rivals: bool) {
    page.newline();
    page.item(0, (YELLOW.bold(), "? "), question.run.as_ref().map_or(&question.text, |run| &run.text));
    if let Some(run) = &question.run {
        draw_screen(page, &run.screen);
        match &run.drawing {
            Some(picture) => draw_picture(page, picture),
            None if run.screen.is_empty() => page.dimmed(4, msg!("command-printed-nothing")),
            None => {}
        }
    }
    if with_rivals {
        for (number, rival) in (1u32..).zip(&question.rivals) {
            page.item(2, (BOLD, &msg!("command-repair-gives", number).to_string()), &rival.result);
            diff::draw(page, 4, &rival.diff);
        }
    }
    for (letter, choice) in letters().zip(&question.choices) {
        draw_choice(page, letter, &choice.label);
        if let Some(picture) = &choice.drawing {
            draw_picture(page, picture);
        }
    }
}

fn draw_screen(page: &mut Page, screen: &[ScreenPart]) {
    let mut spans = Vec::new();
    for part in screen {
        let style = if part.kind == ScreenPartKind::Typed { CYAN.bold().underline() } else { PLAIN };
        spans.extend(part.text.split_inclusive('\n').map(|text| (style, text)));
    }
    for line in spans.split_inclusive(|(_, text)| text.ends_with('\n')) {
        let line = line.iter().map(|(style, text)| (*style, text.trim_end_matches(['\r', '\n'])));
        page.line(2, &[(DIM, "| ")].into_iter().chain(line).collect::<Vec<_>>());
    }
}

fn draw_picture(page: &mut Page, picture: &Drawing) {
    for line in drawing::lines(picture) {
        page.line(6, &[(PLAIN, &line)]);
    }
}

pub fn draw_choice(page: &mut Page, letter: char, label: &Message) {
    page.item(2, (CYAN.bold(), &format!("{letter}) ")), label);
}

//! Asking one question on a terminal.

use testpilot_report::{Answer, Choice, Question, Reply, Subject};

use super::Conversation;
use crate::terminal;
use crate::views::page::DIM;
use crate::views::question::{self, letters};

pub enum Response {
    Answer(Answer),
    Skip,
    Quit,
}

pub fn ask(question: &Question, (number, total): (usize, usize), with_rivals: bool, with: &Conversation) -> Response {
    let subject = &question.subject;
    let other = letters().nth(question.choices.len()).filter(|_| !matches!(subject, Subject::Case { .. }));
    let is_call = matches!(subject, Subject::Call { .. });
    let how =
        format!("Type a letter{}. Enter skips; q stops asking.", if is_call { ", or the right value" } else { "" });
    terminal::talk(|page| {
        question::draw(page, question, with_rivals);
        if let Some(letter) = other {
            question::draw_choice(page, letter, "Something else");
        }
        page.line(2, &[(DIM, &how)]);
    });
    loop {
        let Some(typed) = with.prompt(&format!("Answer {number} of {total}> ")) else { return Response::Quit };
        let word = typed.trim().to_lowercase();
        if let Some(choice) = chosen(question, &word) {
            return Response::Answer(Answer { subject: subject.clone(), reply: choice.reply.clone() });
        }
        let text = match word.as_str() {
            "" => return Response::Skip,
            "q" | "quit" => return Response::Quit,
            _ if other.is_some_and(|letter| word == letter.to_string() || word == "n" || word == "no") => {
                let text = match subject {
                    Subject::Call { .. } => with.prompt("It should give> "),
                    Subject::Purpose { .. } => with.prompt("In one sentence, it should> "),
                    _ => read_output(question, with),
                };
                match text {
                    Some(text) if text.trim().is_empty() => continue,
                    Some(text) => text,
                    None => return Response::Quit,
                }
            }
            _ if is_call => typed,
            _ => {
                terminal::hint(&how);
                continue;
            }
        };
        match testpilot_engine::parse_correction(subject.clone(), &text, question.printed.as_deref()) {
            Ok(answer) => return Response::Answer(answer),
            Err(problem) => terminal::complain(&problem),
        }
    }
}

/// By its letter, or by "yes" or "no" if just one choice says that.
fn chosen<'a>(question: &'a Question, word: &str) -> Option<&'a Choice> {
    let choices = &question.choices;
    let is_yes_or_no = choices.iter().any(|choice| choice.is_yes);
    let mut matching = letters().zip(choices).filter(|(letter, choice)| match word {
        "y" | "yes" => choice.is_yes,
        "n" | "no" => is_yes_or_no && !choice.is_yes && choice.reply != Reply::NotMatter,
        _ => word == letter.to_string(),
    });
    match (matching.next(), matching.next()) {
        (Some((_, only)), None) => Some(only),
        _ => None,
    }
}

fn read_output(question: &Question, with: &Conversation) -> Option<String> {
    let what = match question.printed {
        Some(_) => "Type the right value, the lines that were wrong, or all that it should print",
        None => "Type all that it should print",
    };
    terminal::say(&format!("{what}, without the prompts. End with a line that holds only a full stop."));
    let mut output = String::new();
    loop {
        match with.prompt("| ")? {
            end if end.trim() == "." => return Some(output),
            line => output += &(line + "\n"),
        }
    }
}

//! The words that answer a prompt. Those of every language are taken, whichever one the prompt is in.

use testpilot_engine::plain_punctuation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedWord {
    Nothing,
    Yes,
    No,
    Quit,
    Letter(char),
    Other,
}

impl TypedWord {
    pub fn read(typed: &str) -> Self {
        // A Chinese keyboard may type `ｂ` for `b`.
        let word = plain_punctuation(typed).trim().to_lowercase();
        match word.as_str() {
            "" => Self::Nothing,
            "y" | "yes" | "对" | "是" | "好" | "看" | "要" => Self::Yes,
            "n" | "no" | "不对" | "不是" | "不" | "否" | "不看" | "不要" => Self::No,
            "q" | "quit" | "退出" => Self::Quit,
            _ => word.parse().map_or(Self::Other, Self::Letter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_read_in_either_language_and_width() {
        let words = [" Yes ", "看", "不对", "退出", "ｂ", "\u{3000}", "42"].map(TypedWord::read);
        use TypedWord::{Letter, No, Nothing, Other, Quit, Yes};
        assert_eq!(words, [Yes, Yes, No, Quit, Letter('b'), Nothing, Other]);
    }
}
